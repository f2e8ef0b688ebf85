import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('bots', '0001_initial'),
        ('ladders', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Submission',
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
                ('failed_step', models.CharField(blank=True, max_length=20)),
                ('cause', models.TextField(blank=True)),
                ('output', models.TextField(blank=True)),
                ('warnings', models.JSONField(blank=True, default=list)),
                ('ladder', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='submissions', to='ladders.ladder')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='submissions', to='bots.version')),
            ],
            options={
                'indexes': [models.Index(fields=['status'], name='submissions_status_c2b4f2_idx')],
            },
        ),
    ]
