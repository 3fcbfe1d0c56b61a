"""Text that people write or read: lines, bytes, addresses, secrets and phrases. Pure."""

from games.text.phrases import BLANK, BadInput, Code, Joint, Phrase, Plural, Term, joined
from games.text.strings import counted, listed, megabytes, one_line

__all__ = [
    "BLANK", "BadInput", "Code", "Joint", "Phrase", "Plural", "Term", "counted", "joined", "listed",
    "megabytes", "one_line",
]  # fmt: skip
