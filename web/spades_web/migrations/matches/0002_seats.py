"""A match's four bots become rows. PostgreSQL wants rows and tables changed apart."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial"), ("tournaments", "0002_fixtures")]

    operations = [
        migrations.RenameField("match", "tie", "fixture"),
        migrations.CreateModel(
            "MatchSeat",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        "matches.match", models.CASCADE, db_index=False, related_name="seats"
                    ),
                ),
                ("team", models.CharField(choices=[("a", "a"), ("b", "b")], max_length=1)),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "version",
                    models.ForeignKey("bots.version", models.PROTECT, related_name="seats"),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint("match", "team", "position", name="one_bot_a_seat")
                ]
            },
        ),
    ]
