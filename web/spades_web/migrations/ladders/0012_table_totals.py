import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0011_groups"),
    ]

    operations = [
        migrations.AddField(
            model_name="ladder",
            name="closing_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.CreateModel(
            name="TableTotals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "totals",
                    models.JSONField(
                        default=list, help_text="As `stats.ratings.table_totals` has them."
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ladders.entry",
                    ),
                ),
                (
                    "fourth",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ladders.entry",
                    ),
                ),
                (
                    "ladder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="table_totals",
                        to="ladders.ladder",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ladders.entry",
                    ),
                ),
                (
                    "third",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ladders.entry",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "table totals",
                "constraints": [
                    models.UniqueConstraint(
                        models.F("first"),
                        models.F("second"),
                        models.F("third"),
                        models.F("fourth"),
                        name="one_row_a_four",
                    )
                ],
            },
        ),
    ]
