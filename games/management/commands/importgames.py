import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from games.management.base import DuetCommand
from games.records import importing
from games.text import counted
from games.text.decoding import decode
from games.wording import Refused
from games.workers import tasks


class Command(DuetCommand):
    help = "Starts or resumes one game for each record in a JSON Lines file: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a path, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["file"]
        try:
            data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
            records = importing.read(decode(data).text)
            importing.store(records)
        except OSError as problem:
            raise CommandError(f"{name} cannot be read: {problem.strerror}.") from None
        except Refused as refusal:
            raise CommandError(f"{name}, {refusal}. Nothing was imported.") from None
        tasks.publish()
        self.stdout.write(f"Imported {counted(len(records), 'game')}.")
