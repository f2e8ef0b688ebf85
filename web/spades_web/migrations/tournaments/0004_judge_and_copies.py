from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_entrant_facts"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="judge",
            field=models.CharField(
                blank=True,
                default="allowed",
                choices=[("allowed", "Allowed"), ("forbidden", "Forbidden")],
                help_text="Whether its bots may use the judge.",
                max_length=10,
            ),
            preserve_default=False,
        ),
    ]
