import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0003_builds"),
    ]

    operations = [
        migrations.CreateModel(
            name="Rechecks",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("matches", models.PositiveIntegerField(default=0)),
                ("decisions", models.PositiveBigIntegerField(default=0)),
                ("differences", models.PositiveBigIntegerField(default=0)),
                ("valued", models.PositiveBigIntegerField(default=0)),
                ("gain", models.FloatField(default=0)),
                (
                    "examples",
                    models.JSONField(
                        default=list, help_text="The largest gains, with their matches."
                    ),
                ),
                (
                    "winnings",
                    models.JSONField(
                        default=list, help_text="Since staff last reinstated the bot."
                    ),
                ),
                (
                    "wealth",
                    models.FloatField(
                        db_index=True, default=1, help_text="What `winnings` come to."
                    ),
                ),
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rechecks",
                        to="bots.version",
                    ),
                ),
            ],
        ),
    ]
