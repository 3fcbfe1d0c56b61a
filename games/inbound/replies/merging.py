"""Makes one answer of the responses to everything that a mail asked for."""

from games.inbound.reading.situation import Reading
from games.inbound.replies.exchange import Exchange, Response
from games.models import Kind, Outcome
from games.outbound import outbox
from games.outbound.message import Answer, Message

_RANK = (Outcome.PLAYED, Outcome.ASKED, Outcome.DONE, Outcome.REFUSED, Outcome.ANSWERED)


def merge(exchange: Exchange, responses: list[Response], reading: Reading) -> Response:
    outcome = min((response.outcome for response in responses), key=_RANK.index)
    detail = " | ".join(response.detail for response in responses)
    answers = [response.answer for response in responses if response.answer]
    if not answers:
        sent = Answer(Message.of("Sign-in link sent", "It is in a mail of its own."))
        return Response(outcome, sent if reading.commands[1:] else None, detail)

    asked = [answer for answer in answers if answer.question]
    message = _joined(asked[:1] + [answer for answer in answers if not answer.question])
    if asked[1:]:
        message = message.plus("We ask one thing at a time, so please send the rest again.")
    moved = bool(reading.moves) or outcome == Outcome.PLAYED
    wants_board = any(command.verb == "board" for command in reading.commands)
    message = message._replace(aside=not (moved or wants_board))

    # An answer shows one game: the one moved in or asked about, or else the first that is named.
    named = [answer.game for answer in answers if answer.game]
    shown = named.pop(0) if named and not (moved or asked) else None
    outbox.post(outbox.draft(Kind.NOTICE, exchange.player, game=game) for game in named)
    return Response(outcome, Answer(message, asked[0].question if asked else None, shown), detail)


def _joined(answers: list[Answer]) -> Message:
    message, asks = answers[0].message, answers[0].question is not None
    for other in (answer.message for answer in answers[1:]):
        message = message.plus(*other.lines)._replace(
            title=message.title or ("" if asks else other.title),
            sections=message.sections + other.sections,
            link=message.link or other.link,
            alert=message.alert or (other.alert and not asks),
        )
    return message
