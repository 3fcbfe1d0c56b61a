"""Queues the answer to a mail, within the limits that make a mail loop impossible."""

from games import limits
from games.inbound.replies.exchange import Exchange, Response
from games.limits import Limit
from games.models import Kind, Outbound, Outcome
from games.outbound import outbox
from games.outbound.message import Answer, Message


def send(exchange: Exchange, response: Response, limit: Limit) -> Response:
    player, answer = exchange.player, response.answer
    if answer and response.outcome != Outcome.PLAYED and not limit.take(player.email):
        response = Response(Outcome.OVER_LIMIT, detail=response.detail)
        answer = _notice(limit, player.email)
    # An invitation's no or never is acknowledged once, whatever else that address has had.
    settled = response.outcome == Outcome.DONE and exchange.question is not None
    if answer and not settled and not player.consented:
        answer = _for_unasked(answer, player.email)
        response = response if answer else Response(Outcome.OVER_LIMIT, detail=response.detail)
    if answer:
        game = answer.game or (exchange.table.game if exchange.table else None)
        mail = outbox.draft(
            Kind.ANSWER,
            player,
            answer.message,
            game=game,
            question=answer.question,
            in_reply_to=exchange.message_id,
        )
        outbox.post([mail])
    return response


def send_to_unconfirmed(exchange: Exchange, asked_in: Outbound, response: Response) -> Response:
    """The answer keeps the question, so that its token is no better than the last one."""
    answer = response.answer and _for_unasked(response.answer, asked_in.to)
    if answer:
        mail = outbox.draft(
            Kind.ANSWER,
            exchange.player,
            answer.message,
            question=asked_in.question,
            in_reply_to=exchange.message_id,
            to=asked_in.to,
        )
        outbox.post([mail])
    return response


def _notice(limit: Limit, address: str) -> Answer | None:
    if not limits.LIMIT_NOTICES.take(f"{limit.name}:{address}"):
        return None
    lines = (
        f"We answer one person at most {limit.most} times an hour, and you have reached that"
        " limit. Moves are still played and answered; anything else will have to wait.",
    )
    return Answer(Message("Too many mails", lines, alert=True, aside=True))


def _for_unasked(answer: Answer, address: str) -> Answer | None:
    if limits.unasked_objection(address):
        return None
    if limits.UNASKED.left(address) > 0:
        return answer
    last = (
        f"This is our last mail to you today: the limit is {limits.UNASKED.most} a day for an"
        " address that has not yet said yes to a game."
    )
    return answer._replace(message=answer.message.plus(last))
