"""The seats' rows have taken their place."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0003_fill_seats")]

    operations = [
        migrations.RemoveField("match", "a1"),
        migrations.RemoveField("match", "a2"),
        migrations.RemoveField("match", "b1"),
        migrations.RemoveField("match", "b2"),
    ]
