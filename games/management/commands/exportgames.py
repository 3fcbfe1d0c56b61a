import json
from typing import Any

from games.management.base import DuetCommand
from games.records import exporting


class Command(DuetCommand):
    help = "Prints every game's record, one a line. The records hold both sides of each key."

    def handle(self, *args: Any, **options: Any) -> None:
        for record in exporting.records():
            self.stdout.write(json.dumps(record))
