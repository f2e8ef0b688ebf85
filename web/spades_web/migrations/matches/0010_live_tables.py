import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import spades_web.models.contests


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0006_groups"),
        ("ladders", "0014_marks"),
        ("matches", "0009_marks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="latest_games",
            field=models.TextField(blank=True, help_text="From its progress, as in 3a120 4=0."),
        ),
        migrations.AlterField(
            model_name="match",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ladder", "Ladder"),
                    ("challenge", "Challenge"),
                    ("tournament", "Tournament"),
                    ("table", "Table"),
                    ("marking", "Marking"),
                ],
                default="ladder",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="LiveTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("priority", models.SmallIntegerField(default=0, help_text="Higher goes first.")),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("last_failure", models.TextField(blank=True)),
                ("needs_sandbox", models.BooleanField(default=True)),
                ("worker", models.CharField(blank=True, max_length=120)),
                ("progress", models.CharField(blank=True, max_length=20)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("not_before", models.DateTimeField(blank=True, null=True)),
                ("sent_at", models.DateTimeField(blank=True, null=True)),
                ("lease_until", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "request_key",
                    models.CharField(editable=False, max_length=64, null=True, unique=True),
                ),
                (
                    "rule_options",
                    models.JSONField(
                        default=spades_web.models.contests.standard_rules, verbose_name="rules"
                    ),
                ),
                ("decision_ms", models.PositiveIntegerField(default=50)),
                ("reserve_ms", models.PositiveIntegerField(default=2000)),
                ("startup_ms", models.PositiveIntegerField(default=10000)),
                ("season", models.PositiveIntegerField()),
                (
                    "seed",
                    models.CharField(help_text="Secret until the replay shows it.", max_length=64),
                ),
                ("invitation", models.CharField(max_length=32)),
                (
                    "waits_until",
                    models.DateTimeField(help_text="For friends to take their seats.", null=True),
                ),
                (
                    "moves",
                    models.TextField(blank=True, help_text="Their names, with spaces between."),
                ),
                (
                    "left",
                    models.CharField(
                        blank=True, help_text="The guests' seats, in order.", max_length=4
                    ),
                ),
                (
                    "moved_at",
                    models.DateTimeField(auto_now_add=True, help_text="The clock runs from here."),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(default=0, help_text="It rises with every change."),
                ),
                (
                    "par",
                    models.FloatField(
                        help_text="If it is rated, the Elo that would win half.", null=True
                    ),
                ),
                (
                    "points",
                    models.FloatField(help_text="Its rated guest's, once it counts.", null=True),
                ),
                (
                    "ladder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="live_tables",
                        to="ladders.ladder",
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="live_table",
                        to="matches.match",
                    ),
                ),
                (
                    "opener",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TableSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(help_text="From 0 for North.")),
                (
                    "remote_bot",
                    models.CharField(blank=True, help_text="Blank for a person.", max_length=40),
                ),
                (
                    "guest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="table_seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="matches.livetable",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="bots.version",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="livetable",
            index=models.Index(fields=["status"], name="live_tables_by_status"),
        ),
        migrations.AddConstraint(
            model_name="tableseat",
            constraint=models.UniqueConstraint(
                models.F("table"), models.F("seat"), name="one_player_a_seat"
            ),
        ),
    ]
