"""Works out who wrote a mail, has it acted on, and queues its answer."""

from games import limits
from games.accounts import identity, players, subscription
from games.inbound.arrival import Arrival
from games.inbound.reading.situation import Reading, Unclear
from games.inbound.replies import answering, dispatch, newgames, questions, reports, strangers
from games.inbound.replies.exchange import Exchange, Proof, Response, done, refused
from games.inbound.screening import machines
from games.models import Game, Outbound, Outcome, Player, Silence, Topic
from games.models.table import Table
from games.refusal import Refused

_UNKNOWN_TOKEN = (
    "We don't recognise the address that you wrote to: its token may have been cut short or"
    " changed. Use Reply on any mail of ours, and leave the address as it is."
)
_RESEND = "Nothing was played. Please send your reply again, as a short, plain mail."
_CANNOT_RECEIVE = (Silence.BOUNCED, Silence.COMPLAINED)


def converse(arrival: Arrival) -> Response:
    inbound, mail = arrival.inbound, arrival.inbound.replies_to
    if mail is None and not inbound.sender:
        return Response(Outcome.UNKNOWN_SENDER, detail="no From address to answer")
    if mail is None:
        return _without_token(arrival)
    exchange = Exchange(mail.player, Proof.FULL, arrival.situation, mail)
    exchange.subject = arrival.mail.head.text("subject")
    exchange.message_id = arrival.mail.head.message_id()
    exchange.table = Table.lock(mail.game_id) if mail.game_id else None
    question = exchange.question
    if question and question.topic == Topic.ADDRESS and mail.to != mail.player.email:
        return _from_new_address(exchange, mail, arrival)

    if inbound.sender != mail.player.email:
        exchange.proof = Proof.ALIAS
        known = _is_alias(exchange, inbound.sender)
        if not known and strangers.seems_a_machine(exchange, arrival):
            return Response(Outcome.MACHINE, detail="a notice from another address")
        if mail.player.silence in _CANNOT_RECEIVE:
            return strangers.ask_the_new_address(exchange, arrival)
        if not known:
            exchange.message_id = ""  # the player never saw the mail that prompts this
            response = strangers.ask_the_player(exchange, arrival)
            return answering.send(exchange, response, limits.ALIAS_QUESTIONS)
    if mail.player.silence or mail.player.bounces:
        subscription.resume(mail.player, mail.game_id)
    if exchange.table is None and question is None:
        exchange.table = _only_game(mail.player)
    return answering.send(exchange, _respond(exchange, arrival), limits.ANSWERS)


def _respond(exchange: Exchange, arrival: Arrival) -> Response:
    if arrival.obstacle:
        response = refused(f"{arrival.obstacle} {_RESEND}", "Not read")
        return response._replace(outcome=Outcome.OVER_LIMIT)
    reading, question = dispatch.read(exchange, arrival.typed), exchange.question
    if reading.assent and question and question.topic in (Topic.ALIAS, Topic.ADDRESS):
        return _settle(exchange, reading)
    if exchange.proof is Proof.ALIAS and not _is_known(exchange, arrival.inbound.sender):
        return strangers.ask_the_player(exchange, arrival)
    return dispatch.respond(exchange, reading, arrival.typed)


def _settle(exchange: Exchange, reading: Reading) -> Response:
    if isinstance(reading, Unclear) and not questions.is_firm(exchange, reading):
        return questions.ask_again(exchange, reading)
    return strangers.settle(exchange, reading)


def _is_alias(exchange: Exchange, sender: str) -> bool:
    """Mail that is forwarded to another address is answered from there, our question included.

    That question went to the main address alone, so its token proves as much as a From would.
    """
    question = exchange.question
    if question and question.topic == Topic.ALIAS and question.details["address"] == sender:
        return not question.answered or _is_known(exchange, sender)
    return _is_known(exchange, sender)


def _is_known(exchange: Exchange, sender: str) -> bool:
    player, table = exchange.player, exchange.table
    taken = table is not None and identity.belongs_to_another(table, player, sender)
    return not taken and player.aliases.filter(email=sender).exists()


def _from_new_address(exchange: Exchange, mail: Outbound, arrival: Arrival) -> Response:
    """This token went to an address that has not confirmed. It is good for a yes or a no."""
    if arrival.inbound.sender != mail.to or arrival.obstacle:
        return Response(Outcome.UNKNOWN_SENDER, detail="not from the address being confirmed")
    reading = dispatch.read(exchange, arrival.typed)
    response = (
        _settle(exchange, reading) if reading.assent else refused('Please reply "yes" or "no".')
    )
    if exchange.player.email == mail.to:
        return answering.send(exchange, response, limits.ANSWERS)
    return answering.send_to_unconfirmed(exchange, mail, response)


def _without_token(arrival: Arrival) -> Response:
    """A From line proves nothing, so this only shows things, or asks."""
    inbound = arrival.inbound
    player = players.find_or_add(inbound.sender)
    exchange = Exchange(player, Proof.NONE, arrival.situation)
    exchange.subject = arrival.mail.head.text("subject")
    exchange.message_id = arrival.mail.head.message_id()
    if inbound.token:
        response = refused(_UNKNOWN_TOKEN, "Not played")._replace(outcome=Outcome.UNKNOWN_TOKEN)
    else:
        try:
            response = _first_contact(exchange, arrival)
        except Refused as refusal:
            response = refused(refusal)
    return answering.send(exchange, response, limits.TOKENLESS_ANSWERS)


def _first_contact(exchange: Exchange, arrival: Arrival) -> Response:
    if arrival.obstacle:
        return _respond(exchange, arrival)
    if request := newgames.first_request(exchange.player, arrival):
        return request
    if not exchange.player.consented and machines.looks_like_bulk(arrival.mail.head):
        return Response(Outcome.MACHINE, detail="a bulk sender's header")
    if exchange.player.consented:
        exchange.table = _only_game(exchange.player)
        return _respond(exchange, arrival)
    verbs = [command.verb for command in dispatch.read(exchange, arrival.typed).commands]
    return done(reports.rules_text() if "rules" in verbs else reports.welcome())


def _only_game(player: Player) -> Table | None:
    """The game that a mail which names none must be about."""
    seats = player.seats.filter(left_at=None, game__state__in=Game.RUNNING)
    running = list(seats.values_list("game_id", flat=True)[:2])
    return Table.lock(running[0]) if len(running) == 1 else None
