import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="version",
            name="uploaded_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="When it began to arrive."
            ),
        ),
    ]
