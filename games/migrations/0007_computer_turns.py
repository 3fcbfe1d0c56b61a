import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0006_languages'),
    ]

    operations = [
        migrations.AlterField(
            model_name='question',
            name='topic',
            field=models.CharField(choices=[('moves', 'Moves'), ('commands', 'Commands'), ('start', 'Start'), ('invitation', 'Invitation'), ('resend', 'Resend'), ('alias', 'Alias'), ('address', 'Address'), ('computer', 'Computer')], max_length=16),
        ),
        migrations.CreateModel(
            name='ComputerTurn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('wake_at', models.DateTimeField(db_index=True)),
                ('tries', models.PositiveSmallIntegerField(default=0)),
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.game')),
            ],
        ),
    ]
