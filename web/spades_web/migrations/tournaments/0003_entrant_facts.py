from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_fixtures"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="left_club",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="withdrawn_by_staff",
            field=models.BooleanField(default=False, help_text="Its owner cannot undo that."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="request_key",
            field=models.CharField(editable=False, max_length=64, null=True, unique=True),
        ),
    ]
