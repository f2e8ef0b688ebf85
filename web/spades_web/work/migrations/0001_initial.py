from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Worker',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120, unique=True)),
                ('report', models.JSONField(help_text='Its platform, runtimes, packages and sandbox.')),
                ('runs_uploads', models.BooleanField()),
                ('is_running', models.BooleanField(default=True)),
                ('seen_at', models.DateTimeField()),
            ],
        ),
    ]
