"""Sets up clubs without mail, deals their rounds on the fixed deal, and plays their tables."""

from django.db import transaction

from games.accounts import players
from games.clubs import joining, rounds
from games.models import Club, Deal, Game
from games.play import moves
from games.workers import housekeeping
from tests.support import deals

NAMES = ("ann", "ben", "cat", "dan", "eve", "fay", "gus", "hal", "ivy")
ANN, BEN, CAT, DAN, EVE, FAY, GUS, HAL, IVY = PEOPLE = [f"{name}@example.org" for name in NAMES]
LOST = "a salad 3; b RANCH, LEMONADE"


def club_of(size, name="The Owls", people=None):
    """Ann organises it."""
    people = people or [*PEOPLE, *(f"member{n}@example.org" for n in range(size))][:size]
    first, *others = map(players.vouch_for(people).get, people)
    club = joining.found(first, name).club
    club.members.bulk_create(
        club.members.model(club=club, player=x, state="joined") for x in others
    )
    return club


def deal(club, office=None):
    """The new round's tables."""
    with transaction.atomic():
        assert not rounds.start(Club.lock(club.pk)).alert
    current = club.latest_round()
    fixed = {"words": list(deals.WORDS), "key_a": deals.KEY.a, "key_b": deals.KEY.b}
    Deal.objects.filter(round=current).update(**fixed)
    if office:
        office.work()
    return tables(current)


def tables(current):
    return list(Game.load_all(list(current.games.values_list("id", flat=True))).values())


def at(game, side):
    return game.players(side)[0].email


def table_of(games, address):
    return next(game for game in games if address in [seat.player.email for seat in game.seated])


@transaction.atomic
def play(game, script):
    game = Game.lock(game.pk)
    for side, move in deals.moves_in(script):
        mover = game.players(side)[0]
        moves.submit(game, mover, [move], seen=game.move_count, confirmed=True, by_mail=False)


def sweep(office):
    """As many sweeps as the clubs have work for."""
    for _ in range(3):
        housekeeping.sweep()
    office.work()


def reports(office, address):
    return [mail for mail in office.inbox[address] if mail.subject.startswith("The report of")]
