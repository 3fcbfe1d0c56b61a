"""Tells the language of a first mail, from its commands or its common words."""

import re
from collections.abc import Sequence
from functools import cache

from games import languages
from games.languages import ENGLISH
from games.languages.notation import LanguageFile
from games.reading.commands import read_command
from games.reading.play_options import ADDRESS, read_options
from games.reading.tokenizer import normalise

_MOST_LINES = 20
_FIRST_COMMANDS = ("play", "help", "rules", "games", "login")


def detect(lines: Sequence[str], fewest_words: int = 2) -> str | None:
    """None without real evidence. An English command is none, since it works in every language."""
    texts = [normalise(line[:600]) for line in filter(None, lines[:_MOST_LINES])]
    commanding: set[str] = set()
    for text in texts:
        if (command := read_command(text)) is None:
            commanding |= {code for code in languages.codes() if _is_a_first_command(text, code)}
        elif command.verb == "language" and (chosen := languages.find(command.argument)):
            return chosen
    if len(commanding) == 1:
        return commanding.pop()
    words = set(re.findall(r"[\w']+", ADDRESS.sub("", " ".join(texts)).lower()))
    counts = sorted((len(words & _telltale(code)), code) for code in languages.codes())
    (second, _), (most, code) = [(0, ""), *counts][-2:]
    return code if most >= fewest_words and most > 2 * second else None


def _is_a_first_command(text: str, language: str) -> bool:
    command = read_command(text, language) if language != ENGLISH else None
    if command is None or command.verb not in _FIRST_COMMANDS:
        return False
    options = read_options(command.argument, language)
    return bool(options.partners) or not (options.unknown or options.misspelt)


@cache
def _telltale(language: str) -> set[str]:
    return LanguageFile(language, "mail").spellings("strangers.telltale")
