import django.db.models.deletion
import spades_web.ladders.models
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('bots', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('state', models.CharField(choices=[('active', 'Active'), ('paused', 'Paused'), ('replaced', 'Replaced'), ('retired', 'Retired')], default='active', max_length=10)),
                ('pause_reason', models.TextField(blank=True)),
                ('faulty_streak', models.PositiveSmallIntegerField(default=0)),
                ('seconds_per_game', models.FloatField(blank=True, null=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('bot', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='bots.bot')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='bots.version')),
            ],
            options={
                'verbose_name_plural': 'entries',
            },
        ),
        migrations.CreateModel(
            name='Ladder',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rule_options', models.JSONField(default=spades_web.ladders.models.standard_rules, verbose_name='rules')),
                ('decision_ms', models.PositiveIntegerField(default=50)),
                ('reserve_ms', models.PositiveIntegerField(default=2000)),
                ('startup_ms', models.PositiveIntegerField(default=10000)),
                ('slug', models.SlugField(max_length=40, unique=True)),
                ('name', models.CharField(max_length=80)),
                ('description', models.TextField(blank=True)),
                ('paused', models.BooleanField(default=False, help_text='No new matches are made.')),
                ('revision', models.PositiveBigIntegerField(default=0, editable=False)),
                ('fitted_revision', models.PositiveBigIntegerField(default=0, editable=False)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Rating',
            fields=[
                ('elo', models.FloatField(default=1500.0)),
                ('margin', models.FloatField(default=1175.9784)),
                ('entry', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='rating', serialize=False, to='ladders.entry')),
                ('rank', models.PositiveIntegerField(null=True)),
                ('best_rank', models.PositiveIntegerField(null=True)),
                ('worst_rank', models.PositiveIntegerField(null=True)),
                ('provisional', models.BooleanField(default=True)),
                ('settled', models.BooleanField(default=False)),
                ('wins', models.PositiveIntegerField(default=0)),
                ('draws', models.PositiveIntegerField(default=0)),
                ('losses', models.PositiveIntegerField(default=0)),
                ('faults', models.PositiveIntegerField(default=0)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='entry',
            name='ladder',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='ladders.ladder'),
        ),
        migrations.CreateModel(
            name='Meeting',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('wins', models.PositiveIntegerField(default=0)),
                ('draws', models.PositiveIntegerField(default=0)),
                ('losses', models.PositiveIntegerField(default=0)),
                ('lost_both', models.PositiveIntegerField(default=0)),
                ('lost', models.PositiveIntegerField(default=0)),
                ('split', models.PositiveIntegerField(default=0)),
                ('won', models.PositiveIntegerField(default=0)),
                ('won_both', models.PositiveIntegerField(default=0)),
                ('first_faults', models.PositiveIntegerField(default=0)),
                ('second_faults', models.PositiveIntegerField(default=0)),
                ('first', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='ladders.entry')),
                ('ladder', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='meetings', to='ladders.ladder')),
                ('second', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='ladders.entry')),
            ],
        ),
        migrations.CreateModel(
            name='RatingPoint',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('elo', models.FloatField(default=1500.0)),
                ('margin', models.FloatField(default=1175.9784)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('games', models.PositiveIntegerField()),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='history', to='ladders.entry')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(models.F('ladder'), models.F('version'), name='one_entry_a_version'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(models.F('ladder'), models.F('bot'), condition=models.Q(('state__in', ('active', 'paused'))), name='one_listed_version'),
        ),
        migrations.AddConstraint(
            model_name='meeting',
            constraint=models.UniqueConstraint(models.F('first'), models.F('second'), name='one_row_a_meeting'),
        ),
    ]
