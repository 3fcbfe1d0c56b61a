from django.apps.registry import Apps
from django.db import migrations, models


def note_experience(apps: Apps, schema_editor: object) -> None:
    players, moves = (apps.get_model("games", name).objects for name in ("Player", "Move"))
    for kind, field in (("clue", "has_clued"), ("guess", "has_guessed")):
        movers = moves.filter(fields__has_key=kind).values("player")
        players.filter(pk__in=movers).update(**{field: True})


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='player',
            name='boilerplate',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='player',
            name='has_clued',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='player',
            name='has_guessed',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='player',
            name='large_print',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='inbound',
            name='outcome',
            field=models.CharField(choices=[('waiting', 'Not read yet'), ('played', 'Move played'), ('asked', 'Asked to confirm'), ('refused', 'Refused, with the reason'), ('answered', 'No move in it: answered'), ('done', 'Command carried out'), ('unknown-sender', 'From an unknown address'), ('unknown-token', 'Unknown reply address'), ('over-limit', 'Past a limit'), ('machine', 'From a machine: ignored'), ('bounce', 'Bounce or complaint'), ('set-aside', 'Could not be read: set aside')], default='waiting', max_length=16),
        ),
        migrations.RunPython(note_experience, migrations.RunPython.noop),
    ]
