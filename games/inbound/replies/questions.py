"""A yes or a no. It answers the question in the mail that it replies to, once."""

from dataclasses import replace

from django.db import transaction

from games.accounts import players
from games.inbound.reading.situation import Assent, Command
from games.inbound.replies import commands, moving
from games.inbound.replies.exchange import Exchange, Proof, Response, done, refused
from games.models import Kind, Outcome, Question, Topic
from games.outbound.message import Message
from games.refusal import Refused
from games.rules.moves import read_move
from games.teams import invitations, proposals
from games.teams.requests import Request

_OPEN_TO_ALIASES = (Topic.MOVES, Topic.INVITATION)


def answer(exchange: Exchange, assent: Assent) -> list[Response]:
    invited = exchange.mail is not None and exchange.mail.kind == Kind.INVITATION
    question = exchange.question
    if assent == "never" and (invited or (question and question.topic == Topic.INVITATION)):
        return [done(proposals.refuse_all(exchange.player))]
    try:
        with transaction.atomic():
            question = take(exchange)
            return _yes(exchange, question) if assent == "yes" else [_no(question)]
    except Refused as refusal:
        return [refused(refusal)]


def take(exchange: Exchange) -> Question:
    """Marks the question answered. Raises Refused if there is none to answer."""
    question = exchange.question
    if question is None:
        raise Refused("The mail that you answered asks no question, so we have changed nothing.")
    if exchange.proof is Proof.ALIAS and question.topic not in (*_OPEN_TO_ALIASES, Topic.ALIAS):
        raise Refused(f"Please answer that question from {exchange.player.email}.")
    if not Question.objects.filter(pk=question.pk, answered=False).update(answered=True):
        raise Refused("That question has been settled already, so we have changed nothing.")
    if not question.stands(exchange.table.game if exchange.table else None):
        raise Refused("The game has moved on since we asked, so we have changed nothing.")
    return question


def _yes(exchange: Exchange, question: Question) -> list[Response]:
    confirmed, details = replace(exchange, confirmed=True), question.details
    if question.topic == Topic.MOVES:
        return [moving.move(confirmed, [read_move(move) for move in details["moves"]])]
    if question.topic == Topic.COMMANDS:
        return commands.run(confirmed, [Command(*command) for command in details["commands"]])
    if question.invitation and question.topic == Topic.RESEND:
        return [done(invitations.resend(question.invitation))]
    players.consent(exchange.player, exchange.situation.full_name)
    if question.invitation:
        started = proposals.accept(question.invitation)
    else:
        started = proposals.propose(exchange.player, Request.from_json(details))
    return [Response(Outcome.DONE, started, question.topic)]


def _no(question: Question) -> Response:
    if question.invitation and question.topic == Topic.INVITATION:
        return done(proposals.decline(question.invitation))
    return done(Message.of("Nothing changed", "All right, we have dropped that."))
