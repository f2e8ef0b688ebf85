"""A pause or a retirement outlasts an upload that was waiting."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("submissions", "0001_initial")]

    operations = [
        migrations.AddField(
            "submission",
            "starts_play",
            models.BooleanField(
                default=True,
                help_text="False if its owner paused or retired the bot while it waited.",
            ),
        ),
    ]
