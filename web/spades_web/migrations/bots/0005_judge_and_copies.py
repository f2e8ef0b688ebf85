import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0004_rechecks"),
    ]

    operations = [
        migrations.CreateModel(
            name="ReferenceFingerprints",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=16, unique=True)),
                ("answers", models.JSONField(help_text="By the player's name.")),
            ],
        ),
        migrations.AddField(
            model_name="version",
            name="judge",
            field=models.CharField(
                blank=True,
                help_text="The hash of the judge, if it imports one. Null until it is known.",
                max_length=64,
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="plays_like",
            field=models.CharField(
                blank=True, help_text="A house bot or the judge.", max_length=40
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="renews",
            field=models.ForeignKey(
                help_text="The upload whose files it has, with another judge.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="renewals",
                to="bots.version",
            ),
        ),
        migrations.CreateModel(
            name="Fingerprint",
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
                    "key",
                    models.CharField(help_text="Of the positions that it is for.", max_length=16),
                ),
                ("answers", models.TextField(blank=True)),
                (
                    "files",
                    models.JSONField(
                        default=dict, help_text="Its own files' paths, by their hashes."
                    ),
                ),
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fingerprint",
                        to="bots.version",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["status"], name="fingerprints_by_status")],
            },
        ),
    ]
