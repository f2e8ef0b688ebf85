from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("bots", "0002_arrival_time")]

    operations = [
        migrations.AddField(
            "version",
            "language",
            models.CharField(max_length=20, blank=True, help_text="Only if it is source."),
        ),
        migrations.AddField(
            "version",
            "program",
            models.CharField(
                max_length=200, blank=True, help_text="What was built from it, in the file storage."
            ),
        ),
        migrations.AddField("version", "program_size", models.PositiveBigIntegerField(default=0)),
        migrations.AddField(
            "version", "program_sha256", models.CharField(max_length=64, blank=True)
        ),
    ]
