"""Every bot keeps the state that it had."""

from typing import Any

from django.db import migrations

ON_REQUEST = "Paused on request."
SUSPENDED = "Its owner's account was suspended."


def fill(apps: Any, schema_editor: object) -> None:
    """Who paused or retired a bot was not kept, so it is taken to be the one who could undo it."""
    entries = apps.get_model("ladders", "Entry").objects
    chosen = {}
    # Of a bot's entries the listed one wins, and otherwise the newest of those that were retired.
    for states in (["replaced"], ["retired"], ["active", "paused"]):
        found = entries.filter(state__in=states).select_related("bot__owner")
        for entry in found.order_by("version__number"):
            chosen[entry.ladder_id, entry.bot_id] = entry
    for (ladder, bot), entry in chosen.items():
        wish = {"active": "playing", "paused": "paused"}.get(entry.state, "retired")
        if entry.state == "paused" and entry.pause_reason not in (ON_REQUEST, SUSPENDED):
            entries.filter(pk=entry.pk).update(fault_pause=entry.pause_reason)
            wish = "playing"
        elif (
            entry.pause_reason == SUSPENDED and not entry.bot.owner.is_active
        ) or entry.bot.disqualified:
            wish = "playing"
        enrolment = apps.get_model("ladders", "Enrolment").objects.create(
            ladder_id=ladder, bot_id=bot, version_id=entry.version_id, wish=wish
        )
        entries.filter(ladder=ladder, bot=bot).update(enrolment=enrolment)


class Migration(migrations.Migration):
    dependencies = [("ladders", "0002_enrolments")]

    operations = [
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
