from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_groups"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="revealed_rounds",
            field=models.PositiveIntegerField(
                editable=False,
                help_text="While its results are hidden: how many are not.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="spectator_key",
            field=models.CharField(blank=True, editable=False, max_length=32),
        ),
    ]
