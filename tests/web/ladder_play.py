"""A worker that plays a ladder's matches by chance, from each bot's true strength."""

from random import Random

from spades_arena.stats.tallies import win_chance
from spades_web.actions.leases import claim
from spades_web.actions.matchmaker import make_matches
from spades_web.actions.ratings import refit_changed
from spades_web.models.jobs import ready
from spades_web.models.matches import Match
from tests.web.cast import report

STRENGTHS = {"random": 900, "novice": 1300, "textbook": 1500, "search": 1750, "champion": 2000}


def next_matches(workers=0, house_only=False):
    refit_changed()
    make_matches(workers, house_only=house_only)
    return list(ready(Match))


def play_on(most=1000, seconds=lambda match: 0.05 * match.pairs, cpu=lambda match: None):
    """One worker, until the ladders rest or it has played `most` matches."""
    rng, matches = Random(1), []
    while len(matches) < most and (lease := claim(next_matches(), "w1")):
        match = lease.job
        a, b = (STRENGTHS.get(side.bot.name, 1600) for side in (match.leaders[0], match.leaders[1]))
        winners = "".join("ba"[rng.random() < win_chance(a - b)] for _ in range(2 * match.pairs))
        report(lease, winners, seconds=seconds(match), cpu=cpu(match))
        matches.append(match)
    return matches
