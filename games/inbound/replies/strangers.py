"""A token from an address that is not the player's. Nothing is played until that is settled."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction

from games.accounts import identity
from games.inbound.arrival import Arrival
from games.inbound.reading.situation import Passage, Place, Reading, Reason, Typed, Understood
from games.inbound.replies import dispatch, questions
from games.inbound.replies.exchange import Exchange, Proof, Response, asking, done, refused
from games.models import Outbound, Outcome, Topic
from games.models.table import Table
from games.outbound.message import Answer, Message
from games.refusal import Refused
from games.telling.story import describe


def seems_a_machine(exchange: Exchange, arrival: Arrival) -> bool:
    """A person answers our mail. A machine writes about it: it names the player's address,
    encloses our mail, or starts a new thread with no move in it.
    """
    reading, head = dispatch.read(exchange, arrival.typed), arrival.mail.head
    asks = bool(reading.moves or reading.commands or reading.assent)
    if arrival.obstacle or (asks and isinstance(reading, Understood)):
        return False
    named = exchange.player.email in " ".join(arrival.typed.lines).lower()
    encloses = any(part.type.startswith("message/") for part in arrival.mail.walk())
    tapped = arrival.inbound.token in head.text("subject").lower()
    replies = "in-reply-to" in head or "references" in head or arrival.typed.quotes_us or tapped
    return (not replies and (named or not asks)) or ((named or encloses) and not asks)


def ask_the_player(exchange: Exchange, arrival: Arrival) -> Response:
    """The question goes to the known address. The unknown one gets nothing."""
    sender = arrival.inbound.sender
    if refusal := _objection(exchange, sender):
        return refused(refusal, "Not played")._replace(outcome=Outcome.UNKNOWN_SENDER)
    reading = dispatch.read(exchange, arrival.typed)
    said = f" It said: {describe(reading.moves)}." if reading.moves else ""
    response = asking(
        Topic.ALIAS,
        Message.of("Was that you?", f"A reply to your mail came from {sender}.{said}"),
        f'Is {sender} your address?\nReply "yes" and we will act on that reply, and take your moves'
        ' from there in future. Reply "no" if it was not you.',
        address=sender,
        held=_hold(exchange, arrival),
        edges=sorted(reading.edges),
    )
    return response._replace(outcome=Outcome.UNKNOWN_SENDER)


def ask_the_new_address(exchange: Exchange, arrival: Arrival) -> Response:
    """Mail no longer reaches the player, so the address that wrote is asked to take over."""
    sender = arrival.inbound.sender
    try:
        if refusal := _objection(exchange, sender):
            raise Refused(refusal)
        held = _hold(exchange, arrival)
        identity.propose_address(exchange.player, sender, exchange.message_id, held)
    except Refused as refusal:
        return Response(Outcome.UNKNOWN_SENDER, detail=str(refusal))
    return Response(Outcome.UNKNOWN_SENDER, detail="asked to confirm the new address")


def settle(exchange: Exchange, reading: Reading) -> Response:
    """The answer to either question."""
    try:
        with transaction.atomic():
            question = questions.take(exchange, reading)
            if reading.assent != "yes":
                return done(Message.of("Nothing changed", "All right, we have ignored that mail."))
            details = question.details
            earlier = _resumed(exchange, details["held"])
            if earlier and (refusal := _objection(earlier, details["address"])):
                raise Refused(refusal)
            news = _adopt(exchange, question.topic, details, earlier)
    except Refused as refusal:
        return refused(refusal)
    if earlier is None:
        return done(news)
    typed = _held_text(details["held"])
    response = dispatch.respond(earlier, dispatch.read(earlier, typed), typed)
    answer = response.answer or Answer()
    game = answer.game or (earlier.table.game if earlier.table else None)
    return response._replace(answer=Answer(answer.message.plus(*news.lines), answer.question, game))


def _adopt(
    exchange: Exchange, topic: str, details: Mapping[str, Any], earlier: Exchange | None
) -> Message:
    address = details["address"]
    if topic == Topic.ALIAS:
        identity.add_alias(exchange.player, address)
        return Message.of("", f"Moves from {address} now count as yours.")
    shown = earlier.table.game.pk if earlier and earlier.table else None
    return identity.move_to(exchange.player, address, details["replaces"], shown)


def _objection(exchange: Exchange, sender: str) -> str | None:
    if not sender:
        return "A reply to your mail came with no usable From address, so we have ignored it."
    if exchange.table and identity.belongs_to_another(exchange.table, exchange.player, sender):
        return (
            f"A reply to your mail came from {sender}, who also plays in this game. Nobody can"
            " move for someone else. Please don't forward our mails: they show your key."
        )
    return None


def _hold(exchange: Exchange, arrival: Arrival) -> dict[str, Any]:
    return {"mail": exchange.mail.pk if exchange.mail else None, "typed": arrival.typed}


def _held_text(held: Mapping[str, Any]) -> Typed:
    if "forms" in held:  # stored by version 1.0, which did not keep all of the mail
        return Typed([Passage(form[0]) for form in held["forms"][:1]], Reason.ODD_PLACE)
    passages, doubt, quotes_us = held["typed"]
    own = [Passage(lines, Place(place)) for lines, place in passages]
    return Typed(own, Reason(doubt) if doubt else None, quotes_us)


def _resumed(exchange: Exchange, held: Mapping[str, Any] | None) -> Exchange | None:
    """The exchange that was put on hold, with no more rights than an alias has."""
    mail = Outbound.objects.filter(pk=held["mail"]).first() if held else None
    if mail is None:
        return None
    table = Table.lock(mail.game_id) if mail.game_id else None
    return replace(exchange, proof=Proof.ALIAS, mail=mail, table=table)
