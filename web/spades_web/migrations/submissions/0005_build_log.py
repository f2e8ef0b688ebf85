from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("submissions", "0004_pace")]

    operations = [migrations.AddField("submission", "build_log", models.TextField(blank=True))]
