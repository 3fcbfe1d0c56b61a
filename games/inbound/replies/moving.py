"""A move by mail: played, asked about, or refused."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.inbound.reading.situation import Command, Reading, Unclear, Understood
from games.inbound.replies import wording
from games.inbound.replies.exchange import Exchange, Response, asking, refused
from games.models import Outcome, Topic
from games.models.table import Table
from games.outbound.message import Answer, Message
from games.play.moves import Result, submit
from games.play.vetting import Plan
from games.refusal import Refused
from games.rules.moves import Clue, Undo, write_move
from games.telling.story import describe

NOT_PLAYED = "Not played"
_SEALED = "What you meant by your clue is sealed until the game ends."


def play(exchange: Exchange, reading: Understood) -> Response:
    try:
        table = exchange.require_table()
        seen = table.game.move_count if exchange.confirmed else exchange.seen
        result = submit(
            table, exchange.player, reading.moves, seen=seen, confirmed=exchange.confirmed
        )
    except Refused as refusal:
        return _refused(refusal, reading)

    sealed = any(isinstance(played, Clue) and played.meant for played in result.played)
    message = Message.of("", *result.notes, _SEALED if sealed else "")
    if result.pending is None:
        return Response(Outcome.PLAYED, Answer(message), describe(result.played))
    response = question(table, result.pending, _so_far(message, result))
    return response._replace(outcome=Outcome.PLAYED) if result.played else response


def propose(exchange: Exchange, reading: Unclear, commands: Sequence[Command]) -> Response:
    """Never plays: there is always the reader's own doubt to ask about."""
    try:
        table = exchange.require_table()
        doubts = [wording.doubt(reading.doubt)]
        result = submit(table, exchange.player, reading.moves, seen=exchange.seen, doubts=doubts)
    except Refused as refusal:
        return _refused(refusal, reading)
    assert result.pending is not None
    return question(table, result.pending, Message(), commands, **exchange.leftovers(reading))


def question(
    table: Table, plan: Plan, message: Message, commands: Sequence[Command] = (), **details: Any
) -> Response:
    """Proposes the whole move, and gives only the weightiest reason for asking."""
    whole = ", and ".join(filter(None, (describe(plan.moves), wording.wishes(commands))))
    how = _('Nothing happens until you reply "yes". If not, reply "no", or write what you meant.')
    return asking(
        Topic.MOVES,
        message,
        "\n".join((_("Did you mean: %s?") % whole, plan.doubts[0], how)),
        table.game.move_count,
        moves=[write_move(move) for move in plan.moves],
        commands=list(commands),
        **details,
    )


def _so_far(message: Message, result: Result) -> Message:
    return message.plus(_("Your guesses are played; your clue is not.") if result.played else "")


def _refused(refusal: Refused, reading: Reading) -> Response:
    """Above "your guess stands", the usual title would say the opposite."""
    return refused(refusal, _("Nothing taken back") if Undo() in reading.moves else NOT_PLAYED)
