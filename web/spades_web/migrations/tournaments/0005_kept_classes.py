from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_judge_and_copies"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="absent",
            field=models.JSONField(
                editable=False, help_text="Its other members' statuses.", null=True
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="roster",
            field=models.JSONField(editable=False, help_text="The club's, at the end.", null=True),
        ),
    ]
