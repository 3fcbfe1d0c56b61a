from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from games.accounts import identity, players
from games.management.base import DuetCommand
from games.models import Game, Player
from games.play import seats
from games.workers import tasks


class Command(DuetCommand):
    help = "Hands a player's seat in a running game to someone else, with no invitation."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME", help="the game's code")
        parser.add_argument("leaver", metavar="OLD")
        parser.add_argument("newcomer", metavar="NEW")

    def handle(self, *args: Any, **options: Any) -> None:
        old, new = (players.read_partner(options[name]) for name in ("leaver", "newcomer"))
        identity.refuse_our_own(new)
        game = Game.objects.filter(code=options["game"]).first()
        if game is None:
            raise CommandError(f"There is no game with the code {options['game']}.")
        leaver = Player.objects.filter(email=old).first()
        if leaver is None:
            raise CommandError(f"{old} has no seat in this game.")
        with transaction.atomic():
            seats.substitute(Game.lock(game.pk), leaver, players.vouch_for([new])[new])
        tasks.publish()
        self.stdout.write(f"{new} now plays in place of {old}.")
