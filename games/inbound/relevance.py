"""Which mail to take from a mailbox that gets other mail too."""

import re

from games.inbound import tokens
from games.inbound.mime import parts
from games.inbound.mime.head import split, unix_lines
from games.inbound.reading.commands import read_command
from games.inbound.reading.options import read_options
from games.inbound.reading.tokens import normalise
from games.inbound.screening import bounces
from games.inbound.typed import finder
from games.inbound.typed.original import Original


def concerns_the_game(raw: bytes) -> bool:
    """Whether it has a token, encloses a mail of ours, or says `play`. `raw` may be cut short."""
    head, _ = split(unix_lines(raw))
    if tokens.find(head):
        return True
    try:
        mail = parts.parse(raw)
    except parts.PastLimit:
        return _says_play(head.text("subject"))
    typed = finder.find(mail, Original()).lines
    lines = (head.text("subject"), *typed[:20])
    return bool(bounces.enclosed_token(mail)) or any(map(_says_play, lines))


def _says_play(line: str) -> bool:
    """ "Play tennis on Friday?" does not."""
    command = read_command(normalise(line)) if re.search(r"(?i)\bplay\b", line) else None
    if command is None or command.verb != "play":
        return False
    options = read_options(command.argument)
    return bool(options.partners) or not (options.unknown or options.misspelt)
