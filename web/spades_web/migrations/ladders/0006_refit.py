"""The next fit fills in each rating's position."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ladders", "0005_positions")]

    operations = [
        migrations.RunSQL(
            "UPDATE ladders_ladder SET revision = revision + 1", migrations.RunSQL.noop
        )
    ]
