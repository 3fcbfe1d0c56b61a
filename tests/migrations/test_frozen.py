import pytest

from tests.support import frozen
from tests.support.postgres import Postgres
from tests.support.server import Server

each_frozen = pytest.mark.parametrize("folder", frozen.ALL, ids=lambda folder: folder.name)
# The first passes through every migration. Those between the formats are opened on SQLite.
EACH_FORMAT = [x for x in frozen.ALL if x.name[:4] in ("0001", "0008") or x == frozen.ALL[-1]]

OPEN_EVERYTHING = """
from django.apps import apps
from games.models import Game, Move, Outbound, Question
from games.wording import Message
from games.outbound import emails

for model in apps.get_models():
    list(model._base_manager.all())
for copy in Outbound.objects.exclude(copy=None).values_list("copy", flat=True):
    assert emails.unpack(copy).body and emails.unpack(copy).extra_headers["Content-Language"]
for mail in Outbound.objects.exclude(message=None):
    assert emails.build(mail, Message.from_json(mail.message), None).body
assert all(question.lines for question in Question.objects.filter(answered=False))
assert all(question.asked.topic == question.topic for question in Question.objects.all())
for move in Move.objects.exclude(player=None):
    assert move.player.has_clued or "clue" not in move.fields
    assert move.player.has_guessed or "guess" not in move.fields
for game in Game.load_all(Game.objects.values_list("id", flat=True)).values():
    assert all(game.scene_for(seat.player) for seat in game.seated)
    assert game.state == game.duet.position.phase
    assert game.round or all(game.team.lineup().values())
    print(game.code)
"""


def assert_every_game_is_whole(folder, server):
    then = frozen.records(folder)
    for old, new in zip(then, server.games(), strict=True):
        assert {field: new[field] for field in old} == old | {"format": 2}
    opened = server.run("shell", "--no-imports", "--command", OPEN_EVERYTHING)
    assert sorted(opened.split()) == sorted(record["game"] for record in then)


def test_there_is_a_frozen_database():
    assert frozen.ALL[0].name == "0001_initial"


@each_frozen
@pytest.mark.slow
def test_an_old_database_is_migrated_and_its_games_go_on(folder, tmp_path, sink):
    server = Server(tmp_path, sink)
    frozen.install(folder, server)

    assert_every_game_is_whole(folder, server)
    frozen.assert_play_goes_on(folder, server)


@pytest.mark.parametrize("folder", EACH_FORMAT, ids=lambda folder: folder.name)
@pytest.mark.slow
def test_an_old_backup_is_migrated_on_postgresql_and_its_games_go_on(folder, tmp_path, sink):
    with Postgres() as postgres:
        server = Server(tmp_path, sink, DATABASE_URL=postgres.url)
        server.run("restore", str(folder / "backup.gz"))

        assert_every_game_is_whole(folder, server)
        frozen.assert_play_goes_on(folder, server)
