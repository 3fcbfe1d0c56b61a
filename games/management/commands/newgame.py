from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from games.accounts import identity, players
from games.management.base import DuetCommand
from games.rules import Side
from games.teams import lineups, roster, starting
from games.teams.terms import Terms
from games.workers import tasks


class Command(DuetCommand):
    help = "Starts a game between two addresses, or with `computer`, and prints its code."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("alice", metavar="ALICE")
        parser.add_argument("bob", metavar="BOB")

    def handle(self, *args: Any, **options: Any) -> None:
        emails = [players.read_partner(options[name]) for name in ("alice", "bob")]
        if emails[0] == emails[1]:
            raise CommandError("A game needs two different addresses.")
        for email in emails:
            identity.refuse_our_own(email)
        with transaction.atomic():
            alice, bob = map(players.vouch_for(emails).__getitem__, emails)
            (current,) = roster.current_maps([[alice, bob]]).values()
            lineup = {Side.A: [alice], Side.B: [bob]}
            lineups.adopt(current.team, lineup, alice)
            started = starting.start(current.team, lineup, Terms())
        tasks.publish()
        self.stdout.write(str(started.game))
