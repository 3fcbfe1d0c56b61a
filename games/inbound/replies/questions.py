"""A yes or a no. It answers the question in the mail that it replies to, once."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from games.accounts import address_changes, players
from games.inbound.reading import boilerplate
from games.inbound.reading.results import Command, Reading, Reason, Unclear, Understood
from games.inbound.replies import commands, moving
from games.inbound.replies.answers import done, reason_for, refused
from games.inbound.replies.reply import Proof, Reply
from games.models import Kind, Outcome, Question, Topic
from games.outbound.answer import Answer
from games.rules import read_move
from games.teams import invitations, newcomers, proposals, stand_in
from games.teams.requests import Request
from games.wording import Ask, Message, Notice, Refusal, Refused, Why

_OPEN_TO_ALIASES = (Topic.MOVES, Topic.INVITATION)
_PLAY_NOTHING = (Topic.START, Topic.INVITATION, Topic.RESEND)


def answer(reply: Reply, reading: Reading) -> list[Answer]:
    invited = reply.original is not None and reply.original.kind == Kind.INVITATION
    question = reply.question
    if reading.assent == "never" and (invited or (question and question.topic == Topic.INVITATION)):
        return [done(proposals.refuse_all(reply.player))]
    if question and (why := question.lapse):
        return [proposals.lapsed(why)]
    try:
        with transaction.atomic():
            question = take(reply, reading)
            return _yes(reply, question) if reading.assent == "yes" else [_no(reply, question)]
    except Refused as refusal:
        return [refused(refusal.phrase)]


def is_firm(reply: Reply, reading: Reading) -> bool:
    """Whether a yes or a no may be acted on.

    A yes that plays a move or runs a command must be wholly read. A second plain yes is taken
    anyway, so that someone whose footer changes with each mail can play.
    """
    question = reply.open_question
    if isinstance(reading, Understood) or reading.assent != "yes" or question is None:
        return True
    new_address = question.topic == Topic.ADDRESS and not address_changes.is_undo(question)
    new_address_only = new_address and not question.details["held"]
    twice = reading.plain_yes and "asked_again" in question.details
    return question.topic in _PLAY_NOTHING or new_address_only or twice


def ask_again(reply: Reply, reading: Unclear) -> Answer:
    question = reply.open_question
    assert question is not None
    question.details["asked_again"] = True
    if question.topic == Topic.MOVES and (talk := reply.unread_details(reading).get("talk")):
        question.details["talk"] = talk
    distrusted = reading.doubt.reason in (Reason.NO_COPY, Reason.TOO_LONG, Reason.STRUCK_OUT)
    why = reason_for(reading.doubt) if distrusted else Why.YES_AND_MORE()
    question.reword((question.lines[0], why, Ask.ONLY_THE_WORD()))
    return Answer(question=question, outcome=Outcome.ASKED, detail="a yes, and more")


def take(reply: Reply, reading: Reading) -> Question:
    """Marks the question answered. Raises Refused if there is none to answer."""
    question = reply.question
    if question is None:
        raise Refused(Refusal.NO_QUESTION())
    if reply.proof is Proof.ALIAS and question.topic not in (*_OPEN_TO_ALIASES, Topic.ALIAS):
        raise Refused(Refusal.ANSWER_FROM_MAIN(address=reply.player.email))
    if not Question.objects.filter(pk=question.pk, answered=False).update(answered=True):
        raise Refused(Refusal.ALREADY_ANSWERED() if question.prompt else Refusal.QUESTION_LAPSED())
    if not question.stands(reply.table.game if reply.table else None):
        raise Refused(Refusal.QUESTION_OVERTAKEN())
    if reading.assent == "yes":
        _learn(reply, question, reading)
    return question


def supersede(reply: Reply, reading: Reading) -> None:
    """Closes a question about moves, because the reply makes other moves or adds to them."""
    question = reply.open_question
    if question and question.topic == Topic.MOVES:
        Question.objects.filter(pk=question.pk).update(answered=True)
        if isinstance(reading, Understood) and reading.assent == "yes":
            _learn(reply, question, reading)


def with_talk(reply: Reply, orders: Sequence[Command]) -> list[Command]:
    """A bare `tell` passes on the talk that the question showed, once."""
    question, bare = reply.question, Command("tell")
    if bare not in orders or question is None or reply.proof is not Proof.FULL:
        return list(orders)
    talk = _take_talk(question)
    return [Command("tell", talk) if o == bare else o for o in orders if talk or o != bare]


def _take_talk(question: Question) -> str:
    talk = str(question.details.pop("talk", ""))
    if talk:
        question.save(update_fields=["details"])
    return talk


def _learn(reply: Reply, question: Question, reading: Reading) -> None:
    """Remembers the signatures in a yes, and in the mail whose move or command it confirms."""
    player = reply.player
    confirms = question.topic in (Topic.MOVES, Topic.COMMANDS)
    asked = question.details.get("edges", ()) if confirms else ()
    if asked or reading.edges:
        digests = boilerplate.remembered(player.boilerplate.split(), asked, reading.edges)
        player.boilerplate = " ".join(digests)
        player.save(update_fields=["boilerplate"])


def _yes(reply: Reply, question: Question) -> list[Answer]:
    confirmed, details = replace(reply, confirmed=True), question.details
    orders = [Command(*command) for command in details.get("commands", ())]
    if question.topic == Topic.MOVES:
        played = moving.play(confirmed, Understood(tuple(map(read_move, details["moves"]))))
        return [played, *commands.run(replace(reply, message_id=""), orders)]
    if question.is_offer:
        talk = _take_talk(question)
        return commands.run(confirmed, [Command("tell", talk)] if talk else [])
    if question.topic == Topic.COMMANDS:
        return commands.run(confirmed, orders)
    if question.topic == Topic.COMPUTER:
        return [done(stand_in.agree(reply.require_table(), reply.player, question))]
    if question.topic == Topic.NEWCOMER:
        return [done(newcomers.let_in(reply.require_table(), reply.player, question))]
    if question.invitation and question.topic == Topic.RESEND:
        return [done(invitations.resend(question.invitation))]
    players.consent(reply.player, reply.full_name)
    if question.invitation:
        return [proposals.accept_or_close(question.invitation)._replace(detail=question.topic)]
    started = proposals.propose(reply.player, Request.from_json(details))
    if left_out := details.get("left_out"):
        message = started.message.plus(Notice.LEFT_OUT(option=left_out))
        started = started._replace(message=message)
    return [started._replace(detail=question.topic)]


def _no(reply: Reply, question: Question) -> Answer:
    if question.invitation and question.topic == Topic.INVITATION:
        return done(proposals.decline(question.invitation))
    if question.topic == Topic.NEWCOMER:
        return done(newcomers.keep_out(reply.require_table(), reply.player, question))
    if reply.table and question.topic == Topic.COMPUTER:
        stand_in.decline(reply.table, reply.player, question)
    return done(Message.of(Notice.DROPPED))
