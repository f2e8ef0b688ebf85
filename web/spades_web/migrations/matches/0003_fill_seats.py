"""Each of the four columns is copied by one statement, however many matches there are."""

from django.db import migrations

COPIES = [
    'INSERT INTO matches_matchseat (match_id, team, "position", version_id) '
    f"SELECT id, '{team}', {position}, {team}{position + 1}_id FROM matches_match"
    for team in "ab"
    for position in (0, 1)
]


class Migration(migrations.Migration):
    dependencies = [("matches", "0002_seats")]

    operations = [
        migrations.RunSQL([*COPIES], migrations.RunSQL.noop),
    ]
