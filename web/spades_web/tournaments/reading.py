"""Reading a tournament: its ties, its table, its progress and its results."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Prefetch
from django.http import HttpResponse

from spades_arena.pairings.schedule import EntrantScore, Schedule
from spades_arena.ratings.fit import fit
from spades_arena.ratings.tallies import Tally

from ..bots.models import Version
from ..contests.results import Row, csv_response, house_cells, result_row, with_absent_members
from ..matches.models import Match
from ..work.models import UNFINISHED, Status
from .models import Entrant, Stage, Tie, Tournament
from .seeding import choose_field


@dataclass(frozen=True)
class Place:
    entrant: Entrant
    standing: EntrantScore


class Reading:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def field(self) -> dict[int, Entrant]:
        """By seed. Empty before the start."""
        seeded = self.tournament.entrants.exclude(seed=None).order_by("seed")
        return {e.seed or 0: e for e in seeded.select_related("bot__owner", "version__bot__owner")}

    @cached_property
    def entrants(self) -> list[Entrant]:
        """Before the start, the field as it would be if the deadline were now."""
        return list(self.field.values()) or choose_field(self.tournament)

    @cached_property
    def draw(self) -> Schedule | None:
        return self.tournament.draw(len(self.field)) if self.field else None

    @cached_property
    def ties(self) -> list[Tie]:
        matches = Match.objects.only("tie", "status", "replay").order_by("pk")
        ties = self.tournament.ties.order_by("round", "slot")
        return list(ties.prefetch_related(Prefetch("matches", matches)))

    @cached_property
    def table(self) -> list[Place]:
        """A disqualified bot comes last, whatever it had won."""
        results = [tie.result for tie in self.ties if tie.decided]
        rows = self.draw.standings(results) if self.draw else []
        rows.sort(key=lambda row: self.field[row.seed].bot.disqualified)
        return [Place(self.field[row.seed], replace(row, rank=n)) for n, row in enumerate(rows, 1)]

    @cached_property
    def progress(self) -> dict[str, int]:
        """A knockout may need one tie fewer than the most."""
        is_over = self.tournament.stage == Stage.FINISHED
        round = max((tie.round for tie in self.ties), default=0)
        decided = sum(tie.decided and tie.second is not None for tie in self.ties)
        return {
            "round": round,
            "rounds": round if is_over or not self.draw else self.draw.most_rounds,
            "ties_decided": decided,
            "ties": decided if is_over or not self.draw else self.draw.most_fixtures,
            "matches_waiting": self.tournament.matches.filter(status__in=UNFINISHED).count(),
        }

    def results_csv(self) -> HttpResponse:
        return csv_response(self.tournament.slug, self.results(), ("seed", "points", "withdrawn"))

    def results(self) -> list[Row]:
        """The ratings come from this tournament's games alone, on the ladders' scale.

        It is the games against `house/textbook` that tie them to that scale.
        """
        finished = self.tournament.matches.filter(status=Status.FINISHED).defer("games", "digest")
        versions = {e.version.pk: e.version for e in self.field.values() if e.version}
        met: dict[tuple[int, int], Tally] = defaultdict(Tally)
        for match in finished.select_related("b1__bot__owner").order_by("pk"):
            versions.setdefault(match.b1_id, match.b1)
            met[match.a1_id, match.b1_id] += match.tally
            met[match.b1_id, match.a1_id] += match.tally.reversed()
        ratings = _ratings(versions, met)
        house = [version for version in versions.values() if version.bot.owner.is_house]
        rows = []
        for place in self.table:
            version, row = place.entrant.version, place.standing
            assert version is not None
            record = Tally(row.wins, row.draws, row.losses)
            rows.append(
                result_row(version, row.rank, *ratings[version.pk], record)
                | {"seed": row.seed, "points": row.points, "withdrawn": place.entrant.withdrawn}
                | house_cells({str(h.bot): met.get((version.pk, h.pk), Tally()) for h in house})
            )
        return with_absent_members(self.tournament, rows)


def _ratings(
    versions: dict[int, Version], met: dict[tuple[int, int], Tally]
) -> dict[int, tuple[float, float]]:
    """Each version's Elo and margin."""

    def is_rated(a: Version, b: Version) -> bool:
        return a.bot.is_rival_of(b.bot) and not (a.bot.disqualified or b.bot.disqualified)

    rows = [
        (a, b, tally.wins, tally.draws, tally.losses, *tally.samples)
        for (a, b), tally in met.items()
        if a < b and is_rated(versions[a], versions[b])
    ]
    fitted = fit(versions, rows, next((pk for pk, v in versions.items() if v.is_anchor), None))
    return {
        pk: (float(elo), float(margin))
        for pk, elo, margin in zip(fitted.ids, fitted.elo, fitted.margins, strict=True)
    }
