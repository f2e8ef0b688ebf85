"""A class whose marks are decided by a worker that plays by chance."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from spades_arena.stats.tallies import win_chance
from spades_web.actions.goals import play_for_marks
from spades_web.actions.ladders import change_ladder
from spades_web.actions.leases import claim
from spades_web.models.bots import Version
from spades_web.models.jobs import ready
from spades_web.models.matches import Match
from tests.web.cast import report

STRENGTHS = {"weak": 1000, "novice": 1300, "textbook": 1500, "middle": 1500, "strong": 2000}


def pass_the_deadline(ladder):
    """Everything so far was uploaded in time."""
    Version.objects.update(uploaded_at=timezone.now() - timedelta(hours=2))
    change_ladder(ladder, {"deadline": timezone.now() - timedelta(hours=1)})


def by_strength(match, rng):
    a, b = (STRENGTHS[side.bot.name] for side in match.leaders)
    return "".join("ba"[rng.random() < win_chance(a - b)] for _ in range(2 * match.pairs))


def play_marks(winners=by_strength, **details):
    """Until the scheduler sets no more. Returns the matches."""
    rng, matches = Random(1), []
    while play_for_marks() or (lease := claim(ready(Match).filter(kind="marking"), "w1")):
        report(lease, winners(lease.job, rng), **details)
        matches.append(lease.job)
    return matches
