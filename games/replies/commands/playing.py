"""Commands for the game in hand: the moves that are asked about first, and talk at the table."""

import re

from games.play import talk
from games.reading.commands import wording
from games.reading.play_options import after_computer
from games.replies.commands.declaration import Needs, command, declare
from games.replies.reply import Reply
from games.rules import Foul, Resign, Undo
from games.teams import notes
from games.text.translation import gettext_noop
from games.wording import Message, Wish
from games.wording.manual import HelpChapter

declare(
    "undo",
    forms=["{wish} (undo|withdraw) [that|it|(my|the) [last] (clue|guess|move)]"],
    move=Undo(),
    chapter=HelpChapter.PLAYING,
    help=gettext_noop('Write "undo" to withdraw a clue that nobody has guessed on. We ask first.'),
)
declare(
    "foul",
    forms=["{wish} [call [a]] foul"],
    move=Foul(),
    chapter=HelpChapter.PLAYING,
    help=gettext_noop('Write "foul" about an unfair clue. We ask first.'),
)
declare(
    "resign",
    forms=["{wish} (resign|give up|concede|surrender|quit) [(the|this) game]"],
    move=Resign(),
    chapter=HelpChapter.PLAYING,
    help=gettext_noop('Write "resign" to give up. We ask first.'),
)


@command(
    "tell",
    is_talk=True,
    needs=Needs.GAME,
    wish=Wish.TELL,
    chapter=HelpChapter.TALKING,
    help=gettext_noop(
        'Start a line with "tell" to write to the other side now. A sentence that names a word on'
        " the board waits until the game ends."
    ),
)
def tell(reply: Reply, text: str) -> Message:
    """In "tell Alice that I am away", the message starts at "I"."""
    game = reply.require_game()
    names = "|".join(re.escape(str(seat.player)) for seat in game.seated)
    language = reply.player.effective_language
    addressing = wording("addressing", language).replace("<name>", f"(?:{names})")
    return talk.tell(game, reply.player, re.sub(rf"(?i)^{addressing} +", "", text))


@command(
    "say",
    is_talk=True,
    needs=Needs.GAME,
    wish=Wish.SAY,
    chapter=HelpChapter.TALKING,
    help=gettext_noop('Start a line with "say" to leave a remark for the end of the game.'),
)
def say(reply: Reply, text: str) -> Message:
    return talk.say(reply.require_game(), reply.player, text)


@command(
    "whisper",
    is_talk=True,
    needs=Needs.GAME,
    wish=Wish.WHISPER,
    chapter=HelpChapter.TALKING,
    help=gettext_noop('Start a line with "whisper" to write to your own side now.'),
)
def whisper(reply: Reply, text: str) -> Message:
    return talk.whisper(reply.require_game(), reply.player, text)


@command(
    "note",
    is_talk=True,
    needs=Needs.TEAM,
    wish=Wish.NOTE,
    chapter=HelpChapter.TALKING,
    help=gettext_noop('Start a line with "note" to keep a note under the map.'),
)
def note(reply: Reply, text: str) -> Message:
    return notes.add(reply.require_team(), reply.player, text)


@command(
    "nudge",
    forms=["(nudge|poke|remind) /(?! me)/ <someone>"],
    needs=Needs.GAME,
    beside_a_move=True,
    wish=Wish.NUDGE,
    chapter=HelpChapter.TALKING,
    help=gettext_noop('Write "nudge" to remind whoever has to move.'),
)
def nudge(reply: Reply, whom: str) -> Message:
    """One that names a person is not for the computer, which could lose the game on it."""
    game = reply.require_game()
    names_a_person = whom and after_computer(whom, reply.player.effective_language) is None
    return talk.nudge(game, reply.player, seen=None if names_a_person else reply.acts_on)
