"""Each match has one whole result or none, and each fixture counts its matches once."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Q, Sum

from spades_arena.bots.house.catalogue import OWNER
from spades_arena.teams import TEAMS, other_team

from ...models.jobs import JobStatus
from ...models.matches import Match
from ...models.tournaments import Fixture


def check_matches() -> Iterator[str]:
    for match in Match.objects.defer("digest", "isolation").order_by("pk").iterator():
        has_result = match.games or match.tally.games or match.faults_a or match.faults_b
        # A match that staff cancelled after its end keeps its games, which count for nothing.
        if match.status == JobStatus.FINISHED or (
            match.status == JobStatus.CANCELLED and has_result
        ):
            yield from _check_result(match)
        elif has_result or match.replay:
            yield f"{match} is {match.status}, but has a result."


def _check_result(match: Match) -> Iterator[str]:
    if [game["game"] for game in match.games] != list(range(1, match.game_count + 1)):
        yield f"{match} should have each of {match.game_count} games once, and does not."
    winners = Counter(game["winner"] for game in match.games)
    if (match.wins, match.draws, match.losses) != (winners["a"], winners[None], winners["b"]):
        yield f"{match} has a record that is not the sum of its games."
    for team, counted in zip(TEAMS, (match.faults_a, match.faults_b), strict=True):
        lost = (game for game in match.games if game["winner"] == other_team(team))
        forfeited = [game for game in lost if game["fault"]]
        if len(forfeited) != counted:
            yield f"{match} charges team {team} with {counted} faults, but shows {len(forfeited)}."
        # A house bot keeps the rules and the usual clock, so its fault can only be the arena's.
        by_the_house = (g for g in forfeited if str(match.at_fault(g)).startswith(f"{OWNER}/"))
        kinds = {game["fault"]["kind"] for game in by_the_house}
        wrongful = kinds - ({"timeout"} if match.has_tight_clock else set())
        if wrongful and match.status == JobStatus.FINISHED:
            yield (
                f"{match} blames a house bot ({', '.join(sorted(wrongful))}), so the machine was "
                "at fault. Staff can have it played again from its page."
            )


def check_fixtures() -> Iterator[str]:
    finished = Q(matches__status=JobStatus.FINISHED)
    counts = ("wins", "draws", "losses")
    sums = {f"sum_{name}": Sum(f"matches__{name}", filter=finished, default=0) for name in counts}
    for fixture in Fixture.objects.filter(decided=True).annotate(**sums).order_by("pk"):
        if any(getattr(fixture, name) != getattr(fixture, f"sum_{name}") for name in counts):
            yield f"{fixture} has a record that is not the sum of its matches."
