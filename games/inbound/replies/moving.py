"""A move by mail: played, asked about, or refused."""

from collections.abc import Sequence

from games.inbound.replies.exchange import YES_OR_NO, Exchange, Response, asking, refused
from games.models import Outcome, Topic
from games.outbound.message import Answer, Message
from games.play.moves import submit
from games.refusal import Refused
from games.rules.moves import Clue, Move, write_move
from games.telling.story import describe

NOT_PLAYED = "Not played"
_SEALED = "What you meant by your clue is sealed until the game ends."


def move(exchange: Exchange, moves: Sequence[Move], doubts: Sequence[str] = ()) -> Response:
    try:
        table = exchange.require_table()
        seen = table.game.move_count if exchange.confirmed else exchange.seen
        result = submit(
            table, exchange.player, moves, seen=seen, doubts=doubts, confirmed=exchange.confirmed
        )
    except Refused as refusal:
        return refused(refusal, NOT_PLAYED)

    sealed = any(isinstance(played, Clue) and played.meant for played in result.played)
    notes = (*result.notes, _SEALED if sealed else "")
    if result.pending is None:
        return Response(Outcome.PLAYED, Answer(Message.of("", *notes)), describe(result.played))
    so_far = "Your guesses are played; your clue is not." if result.played else ""
    reasons = " ".join((*result.pending.doubts, so_far or "Nothing has been played yet."))
    response = asking(
        Topic.MOVES,
        Message.of("", *notes),
        f"Did you mean: {describe(result.pending.moves)}?\n{reasons}\n{YES_OR_NO}",
        table.game.move_count,
        moves=[write_move(pending) for pending in result.pending.moves],
    )
    return response._replace(outcome=Outcome.PLAYED) if result.played else response
