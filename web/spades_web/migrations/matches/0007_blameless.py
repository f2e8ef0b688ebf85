from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0006_link_reruns")]

    operations = [
        migrations.AddField(
            "matchseat",
            "blameless",
            models.BooleanField(
                default=False, help_text="Its team's forfeits were all a partner's."
            ),
        ),
    ]
