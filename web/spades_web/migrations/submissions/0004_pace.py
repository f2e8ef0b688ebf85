from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("submissions", "0003_extensions_and_arrivals")]

    operations = [
        migrations.AddField(
            "submission",
            "pace",
            models.TextField(blank=True, help_text="The CPU time that it used, against the clock."),
        ),
    ]
