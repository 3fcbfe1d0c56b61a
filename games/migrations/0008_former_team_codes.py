from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0007_computer_turns'),
    ]

    operations = [
        migrations.AddField(
            model_name='team',
            name='former_codes',
            field=models.TextField(blank=True, db_default='', default=''),
        ),
    ]
