import hashlib

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.models import F, Max, Min, OuterRef, Subquery
from django.db.models.functions import Coalesce

from games.text.addresses import inbox

RUNNING = ("clue", "guess", "sudden-death")


def take_lineups_from_latest_games(apps: Apps, schema_editor: object) -> None:
    games, seats, place = (apps.get_model("games", name) for name in ("Game", "Seat", "LineupPlace"))
    latest = games.objects.values("team").annotate(latest=Max("id")).values("latest")
    seated = seats.objects.filter(game__in=latest, left_at=None).exclude(player__silence="deleted")
    rows = seated.order_by("id").values_list("game__team", "player", "side")
    places = (place(team_id=team, player_id=player, side=side) for team, player, side in rows)
    place.objects.bulk_create(places, batch_size=500)


def seal_notes_by_seat(apps: Apps, schema_editor: object) -> None:
    notes, seats = (apps.get_model("games", name).objects for name in ("Note", "Seat"))
    earlier = seats.filter(player=OuterRef("author"), joined_at__lte=OuterRef("at"))
    notes.update(newest_seat=Coalesce(Subquery(earlier.order_by("-id").values("id")[:1]), 0))


def find_earlier_addresses(apps: Apps, schema_editor: object) -> None:
    """Mail about a game goes only to its player's main address."""
    mails, seats, details = (
        apps.get_model("games", name).objects for name in ("Outbound", "Seat", "EarlierDetail")
    )
    moved = mails.exclude(game=None).exclude(to="").exclude(to=F("player__email"))
    for player, game, address in set(moved.values_list("player", "game", "to")):
        details.get_or_create(player_id=player, email=address, name="")
        for seat in seats.filter(player=player, game=game, game__state__in=RUNNING):
            digest = hashlib.sha256(f"{seat.pk}:{inbox(address)}".encode()).hexdigest()[:16]
            seat.earlier_mailboxes += f" {digest}"
            seat.save(update_fields=["earlier_mailboxes"])


def date_imported_games(apps: Apps, schema_editor: object) -> None:
    games = apps.get_model("games", "Game").objects
    dated = games.annotate(first=Min("moves__at"), last=Max("moves__at"))
    imported = dated.filter(first__lt=F("created_at"))
    for pk, state, first, last in list(imported.values_list("id", "state", "first", "last")):
        ended = {} if state in RUNNING else {"active_at": last}
        games.filter(pk=pk).update(created_at=first, **ended)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0004_real_mail_servers'),
    ]

    operations = [
        migrations.AddField(
            model_name='invitation',
            name='withdrawn',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='note',
            name='newest_seat',
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='seat',
            name='earlier_mailboxes',
            field=models.TextField(blank=True, db_default='', default=''),
        ),
        migrations.CreateModel(
            name='EarlierDetail',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('email', models.CharField(blank=True, max_length=254)),
                ('name', models.CharField(blank=True, max_length=254)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='earlier_details', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('location', models.TextField(blank=True)),
                ('messages', models.JSONField(default=list)),
                ('cookies', models.JSONField(default=list)),
                ('signed_in', models.BooleanField(default=False)),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='receipts', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Talk',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('whispered', models.BooleanField()),
                ('text', models.TextField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.game')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='talk', to=settings.AUTH_USER_MODEL)),
                ('readers', models.ManyToManyField(related_name='talk_read', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='LineupPlace',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.CharField(max_length=1)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='places', to=settings.AUTH_USER_MODEL)),
                ('team', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='places', to='games.team')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('team', 'player'), name='one_place')],
            },
        ),
        migrations.RunPython(take_lineups_from_latest_games, migrations.RunPython.noop),
        migrations.RunPython(seal_notes_by_seat, migrations.RunPython.noop),
        migrations.RunPython(find_earlier_addresses, migrations.RunPython.noop),
        migrations.RunPython(date_imported_games, migrations.RunPython.noop),
    ]
