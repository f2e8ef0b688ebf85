import django.db.models.deletion
import spades_web.ladders.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('bots', '0001_initial'),
        ('ladders', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('queued', 'Queued'), ('running', 'Running'), ('finished', 'Finished'), ('failed', 'Failed'), ('cancelled', 'Cancelled')], default='queued', max_length=10)),
                ('priority', models.SmallIntegerField(default=0, help_text='Higher goes first.')),
                ('attempt', models.PositiveIntegerField(default=0)),
                ('failures', models.PositiveSmallIntegerField(default=0)),
                ('last_failure', models.TextField(blank=True)),
                ('needs_sandbox', models.BooleanField(default=True)),
                ('worker', models.CharField(blank=True, max_length=120)),
                ('progress', models.CharField(blank=True, max_length=20)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('not_before', models.DateTimeField(blank=True, null=True)),
                ('sent_at', models.DateTimeField(blank=True, null=True)),
                ('lease_until', models.DateTimeField(blank=True, null=True)),
                ('finished_at', models.DateTimeField(blank=True, null=True)),
                ('rule_options', models.JSONField(default=spades_web.ladders.models.standard_rules, verbose_name='rules')),
                ('decision_ms', models.PositiveIntegerField(default=50)),
                ('reserve_ms', models.PositiveIntegerField(default=2000)),
                ('startup_ms', models.PositiveIntegerField(default=10000)),
                ('teams', models.JSONField(help_text="The bots' labels, so that a list needs no joins.")),
                ('rated', models.BooleanField()),
                ('pairs', models.PositiveIntegerField()),
                ('seed', models.CharField(help_text='Secret until the replay shows it.', max_length=64)),
                ('seconds', models.FloatField(help_text="A worker's time: estimated, and then measured.")),
                ('wins', models.PositiveIntegerField(default=0)),
                ('draws', models.PositiveIntegerField(default=0)),
                ('losses', models.PositiveIntegerField(default=0)),
                ('samples', models.JSONField(blank=True, default=list)),
                ('faults_a', models.PositiveIntegerField(default=0)),
                ('faults_b', models.PositiveIntegerField(default=0)),
                ('games', models.JSONField(blank=True, default=list, help_text="Each game's outcome.")),
                ('isolation', models.JSONField(blank=True, default=dict)),
                ('replay', models.CharField(blank=True, max_length=200)),
                ('private_text', models.CharField(blank=True, max_length=200)),
                ('a1', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='bots.version')),
                ('a2', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='bots.version')),
                ('b1', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='bots.version')),
                ('b2', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='bots.version')),
                ('ladder', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='matches', to='ladders.ladder')),
                ('sponsor', models.ForeignKey(help_text='Whose share of the workers it uses.', on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name_plural': 'matches',
                'indexes': [models.Index(fields=['status', '-id'], name='matches_mat_status_96e3cf_idx'), models.Index(fields=['ladder', '-id'], name='matches_mat_ladder__e58c6e_idx'), models.Index(fields=['created_at'], name='matches_mat_created_d3cb30_idx')],
            },
        ),
    ]
