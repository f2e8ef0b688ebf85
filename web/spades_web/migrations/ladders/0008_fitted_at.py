from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladders", "0007_partners")]

    operations = [
        migrations.AddField("ladder", "fitted_at", models.DateTimeField(null=True, editable=False)),
    ]
