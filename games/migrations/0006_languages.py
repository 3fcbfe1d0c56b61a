from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0005_lineups_and_receipts'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='language',
            field=models.CharField(db_default='en', default='en', max_length=8),
        ),
        migrations.AddField(
            model_name='player',
            name='language',
            field=models.CharField(blank=True, db_default='', default='', max_length=8),
        ),
        migrations.AddField(
            model_name='team',
            name='language',
            field=models.CharField(blank=True, db_default='', default='', max_length=8),
        ),
    ]
