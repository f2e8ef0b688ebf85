"""A rerun has the seed of the match that it replaces, which is how earlier ones are found."""

from typing import Any

from django.db import migrations


def link(apps: Any, schema_editor: object) -> None:
    matches = apps.get_model("matches", "Match").objects
    cancelled = matches.filter(status="cancelled").exclude(seed="").values("seed")
    latest: dict[str, int] = {}
    for pk, seed in list(
        matches.filter(seed__in=cancelled).order_by("pk").values_list("pk", "seed")
    ):
        if seed in latest:
            matches.filter(pk=pk).update(replaces=latest[seed])
        latest[seed] = pk


class Migration(migrations.Migration):
    dependencies = [("matches", "0005_reruns")]

    operations = [migrations.RunPython(link, migrations.RunPython.noop)]
