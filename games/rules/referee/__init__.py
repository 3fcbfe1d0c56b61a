"""Whether a clue may be given beside the visible words."""

from games.rules.referee.rulings import Objection
from games.rules.referee.table import is_english
from games.rules.referee.verdict import judge, relatives

__all__ = ["Objection", "is_english", "judge", "relatives"]
