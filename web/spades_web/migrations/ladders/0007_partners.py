from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladders", "0006_refit")]

    operations = [
        migrations.AddField(
            "ladder",
            "partners",
            models.CharField(
                max_length=10, choices=[("chosen", "chosen"), ("drawn", "drawn")], default="chosen"
            ),
        ),
    ]
