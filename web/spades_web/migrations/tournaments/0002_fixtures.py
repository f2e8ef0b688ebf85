"""A tie is now called a fixture, and a tournament's stage its status."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
        ("matches", "0001_initial"),
        ("submissions", "0001_initial"),
    ]

    operations = [
        migrations.RenameField("tournament", "stage", "status"),
        migrations.RemoveConstraint("tie", "one_tie_a_slot"),
        migrations.RenameModel("Tie", "Fixture"),
        migrations.RenameIndex(
            "fixture", "tournaments_tournam_a86e41_idx", "tournaments_tournam_365692_idx"
        ),
        migrations.AlterField(
            "fixture",
            "tournament",
            models.ForeignKey("tournaments.tournament", models.CASCADE, related_name="fixtures"),
        ),
        migrations.AddConstraint(
            "fixture",
            models.UniqueConstraint("tournament", "round", "slot", name="one_fixture_a_slot"),
        ),
    ]
