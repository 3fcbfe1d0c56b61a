from argparse import ArgumentParser
from typing import Any

from games.accounts import players, signin
from games.management.base import DuetCommand


class Command(DuetCommand):
    help = "Prints a sign-in link, which works once, within an hour."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", metavar="ADDRESS")
        parser.add_argument("--admin", action="store_true", help="make them an operator too")

    def handle(self, *args: Any, **options: Any) -> None:
        (player,) = players.vouch_for([players.read_address(options["address"])]).values()
        if options["admin"]:
            player.is_staff = True
            player.save(update_fields=["is_staff"])
        self.stdout.write(signin.new_link(player) + ("?next=/admin/" if options["admin"] else ""))
