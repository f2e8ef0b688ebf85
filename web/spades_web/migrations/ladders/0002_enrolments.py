"""An entry's state becomes separate facts. PostgreSQL wants rows and tables changed apart."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladders", "0001_initial")]

    operations = [
        migrations.CreateModel(
            "Enrolment",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "ladder",
                    models.ForeignKey("ladders.ladder", models.PROTECT, related_name="enrolments"),
                ),
                ("bot", models.ForeignKey("bots.bot", models.PROTECT, related_name="enrolments")),
                ("version", models.ForeignKey("bots.version", models.PROTECT, related_name="+")),
                (
                    "wish",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("paused", "Paused"),
                            ("retired", "Retired"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                (
                    "staff_order",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("paused", "Paused"),
                            ("retired", "Retired"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("left_club", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint("ladder", "bot", name="one_enrolment_a_bot")
                ]
            },
        ),
        migrations.AddField(
            "entry",
            "enrolment",
            models.ForeignKey(
                "ladders.enrolment", models.PROTECT, null=True, related_name="entries"
            ),
        ),
        migrations.AddField(
            "entry",
            "fault_pause",
            models.TextField(blank=True, help_text="Why its faults paused it, if they did."),
        ),
    ]
