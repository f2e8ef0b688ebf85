from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0004_drop_entry_state"),
    ]

    operations = [
        migrations.AddField(
            model_name="ladder",
            name="request_key",
            field=models.CharField(editable=False, max_length=64, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="rating",
            name="position",
            field=models.PositiveIntegerField(help_text="Its row in the standings.", null=True),
        ),
    ]
