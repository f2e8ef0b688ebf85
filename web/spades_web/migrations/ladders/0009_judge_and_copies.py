from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0008_fitted_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="ladder",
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
