import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0004_drop_seat_columns"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="replaces",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rerun",
                to="matches.match",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="request_key",
            field=models.CharField(editable=False, max_length=64, null=True, unique=True),
        ),
    ]
