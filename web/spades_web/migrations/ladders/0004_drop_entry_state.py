"""The state is now worked out from the facts."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladders", "0003_fill_enrolments")]

    operations = [
        migrations.RemoveConstraint("entry", "one_listed_version"),
        migrations.RemoveField("entry", "state"),
        migrations.RemoveField("entry", "pause_reason"),
        migrations.AlterField(
            "entry",
            "enrolment",
            models.ForeignKey("ladders.enrolment", models.PROTECT, related_name="entries"),
        ),
    ]
