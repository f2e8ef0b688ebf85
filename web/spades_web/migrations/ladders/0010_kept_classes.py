import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0005_judge_and_copies"),
        ("ladders", "0009_judge_and_copies"),
    ]

    operations = [
        migrations.AddField(
            model_name="enrolment",
            name="late_version",
            field=models.ForeignKey(
                help_text="Chosen, but now too late.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="bots.version",
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="roster",
            field=models.JSONField(
                help_text="The club's, at the close. For staff only.", null=True
            ),
        ),
    ]
