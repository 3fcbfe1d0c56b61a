"""Talk at the table: sealed remarks, whispers within a side, and nudges."""

from games import limits
from games.models import Kind, Player, Remark
from games.models.table import Table
from games.outbound import outbox
from games.outbound.compose import whereabouts
from games.outbound.message import Message, Section
from games.refusal import Refused
from games.text import listed, paragraphs

LONGEST_TALK = 1000
MOST_REMARKS = 12_000  # characters in a game, which keeps its debrief within a mail's size


def tidy(text: str, command: str) -> str:
    text = paragraphs(text)
    if not text:
        raise Refused(f'There was nothing after "{command}". Put your words on the same line.')
    if len(text) > LONGEST_TALK:
        raise Refused(f"That is too long: the most is {LONGEST_TALK:,} characters.")
    return text


def say(table: Table, player: Player, text: str) -> Message:
    table.require_scene(player)
    text = tidy(text, "say")
    if sum(len(remark.text) + 150 for remark in table.game.remarks.all()) > MOST_REMARKS:
        raise Refused("This game has as many remarks as its debrief can hold.")
    Remark.objects.create(game=table.game, player=player, text=text)
    if not table.game.over:
        return Message.of("", "What you said is sealed until the game ends. Then everyone sees it.")
    others = [seat.player for seat in table.seated if seat.player_id != player.pk]
    news = Message(f"{player} says", sections=(_quoted(player, text),))
    outbox.post(outbox.draft(Kind.NOTICE, other, news, game=table.game) for other in others)
    return Message.of("", f"The game is over, so that has gone to {listed(map(str, others))}.")


def whisper(table: Table, player: Player, text: str) -> Message:
    side = table.require_scene(player).view.side
    teammates = [other for other in table.players(side) if other.pk != player.pk]
    if not teammates:
        raise Refused(
            "A whisper goes to your own side, and you are alone on yours."
            ' Start a line with "say" to leave a remark for the end of the game.'
        )
    how = 'Your reply will be whispered back. To move instead, start it with "guess" or "clue".'
    sections = (_quoted(player, tidy(text, "whisper")), Section("", (how,), "small"))
    message = Message(f"{player} whispers", sections=sections)
    outbox.post(outbox.draft(Kind.WHISPER, other, message, game=table.game) for other in teammates)
    return Message.of("", f"Whispered to {listed(map(str, teammates))}, and to nobody else.")


def nudge(table: Table, player: Player) -> Message:
    table.require_scene(player)
    game = table.game
    slow = [s.player for s in table.seated if s.side in game.to_move and s.player_id != player.pk]
    if not slow:
        raise Refused("This game is over." if game.over else "It is your own move.")
    reachable = [other for other in slow if not other.silence and not other.back_on]
    if not reachable:
        return Message.of("No nudge sent", *whereabouts(slow))
    if not limits.NUDGES.take(f"{game.pk}:{'-'.join(sorted(game.to_move))}"):
        raise Refused("There has been a nudge in the last 24 hours, and one a day is the limit.")
    message = Message.of(f"A nudge from {player}", "It is your move, whenever you have a moment.")
    outbox.post(outbox.draft(Kind.NUDGE, other, message, game=game) for other in reachable)
    return Message.of("Nudge sent", f"We have reminded {listed(map(str, reachable))}.")


def _quoted(player: Player, text: str) -> Section:
    return Section("", tuple(f"{player}: {line}" for line in text.splitlines()), "quote")
