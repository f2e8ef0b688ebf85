"""A ladder with drawn partners gets the totals of this season's matches."""

from collections import defaultdict
from itertools import groupby
from typing import Any

from django.db import migrations

from spades_arena.stats.ratings.partnerships import MixedMatch
from spades_arena.stats.ratings.table_totals import added, totals_of

FOUR = ("first_id", "second_id", "third_id", "fourth_id")


def fill(apps: Any, schema_editor: object) -> None:
    model = apps.get_model("ladders", "TableTotals")
    for ladder in apps.get_model("ladders", "Ladder").objects.filter(partners="drawn"):
        entry_of = dict(ladder.entries.values_list("version", "pk"))
        counted = ladder.matches.filter(rated=True, season=ladder.season, status="finished")
        matches = counted.only("seed", "games", "ladder").prefetch_related("seats").order_by("seed")
        found: dict[tuple[int, ...], list[int]] = defaultdict(list)
        for seed, table in groupby(matches.iterator(500), lambda match: match.seed):
            mixed = []
            for match in table:
                seats = sorted(match.seats.all(), key=lambda seat: (seat.team, seat.position))
                bots = tuple(entry_of[seat.version_id] for seat in seats)
                mixed.append(MixedMatch(seed, bots, match.games))
            for four, totals in totals_of(mixed).items():
                found[four] = added(found[four], totals)
        rows = (
            model(ladder=ladder, totals=totals, **dict(zip(FOUR, four, strict=True)))
            for four, totals in found.items()
        )
        model.objects.bulk_create(rows, batch_size=500)
        ladder.revision += 1
        ladder.save(update_fields=["revision"])


class Migration(migrations.Migration):
    dependencies = [("ladders", "0012_table_totals"), ("matches", "0008_analyses")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
