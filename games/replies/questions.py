"""A yes or a no. It answers the question in the mail that it replies to, once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from django.db import transaction

from games.accounts import players
from games.clubs import joining
from games.models import Kind, Outcome, Player, Question, Topic
from games.models.question import (
    AboutAMail,
    AcceptInvitation,
    AddAlias,
    ChangeAddress,
    FoundClub,
    JoinClub,
    MoveBack,
    PassOn,
    PlayMoves,
    ResendInvitation,
    RunCommands,
    SeatComputer,
    SeatNewcomer,
    StartGame,
)
from games.outbound.outbox import Answer
from games.reading import boilerplate
from games.reading.results import Command, Reading, Reason, Unclear, Understood
from games.replies import moving
from games.replies.answers import done, reason_for, refused
from games.replies.commands import running
from games.replies.reply import CONFIRMED_BEFORE_OFFER, Proof, Reply
from games.rules import read_move
from games.teams import invitations, newcomers, proposals, requests, stand_in
from games.teams.requests import Request
from games.wording import Ask, Message, Notice, Refusal, Refused, Why

_DISTRUSTED = (Reason.NO_COPY, Reason.TOO_LONG, Reason.STRUCK_OUT)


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
    """Whether a yes or a no may be acted on."""
    question = reply.open_question
    if not isinstance(reading, Unclear) or reading.assent != "yes" or question is None:
        return True
    asked = question.asked
    only_an_address = isinstance(asked, ChangeAddress) and not asked.held
    if asked.needs_plain_yes and not only_an_address:
        return reading.plain_yes and reply.typed.doubt not in _DISTRUSTED
    return not reading.hesitant_yes


def ask_again(reply: Reply, reading: Unclear) -> Answer:
    question = reply.open_question
    assert question is not None
    rest = reply.rest_of_mail(reading)
    talk = {"talk": rest.talk} if isinstance(question.asked, AboutAMail) else {}
    question.change(signature_hashes=rest.signature_hashes, **talk)
    distrust = reply.typed.doubt
    why = reason_for(reading.doubt._replace(reason=distrust)) if distrust else Why.YES_AND_MORE()
    question.reword((question.lines[0], why, Ask.ONLY_THE_WORD()))
    return Answer(question=question, outcome=Outcome.ASKED, detail="a yes, and more")


def take(reply: Reply, reading: Reading) -> Question:
    """Marks the question answered. Raises Refused if there is none to answer."""
    question = reply.question
    if question is None:
        raise Refused(Refusal.NO_QUESTION())
    if reply.proof is Proof.ALIAS and not question.asked.open_to_aliases:
        raise Refused(Refusal.ANSWER_FROM_MAIN(address=reply.player.email))
    if not Question.objects.filter(pk=question.pk, answered=False).update(answered=True):
        raise Refused(Refusal.ALREADY_ANSWERED() if question.phrases else Refusal.QUESTION_LAPSED())
    if not question.stands(reply.game):
        raise Refused(Refusal.QUESTION_OVERTAKEN())
    if reading.assent == "yes":
        _learn(reply.player, question, reading)
    return question


def supersede(reply: Reply, reading: Reading) -> None:
    """Closes a question about moves, because the reply makes other moves or adds to them."""
    question = reply.open_question
    if question and question.topic == Topic.MOVES:
        Question.objects.filter(pk=question.pk).update(answered=True)
        if isinstance(reading, Understood) and reading.assent == "yes":
            _learn(reply.player, question, reading)
        else:
            _count_confirmed(reply.player, 0)


def with_talk(reply: Reply, reading: Reading) -> list[Command]:
    """The reply's commands. A bare `tell` passes on the talk that the question showed, once."""
    question, bare = reply.question, Command("tell")
    if bare not in reading.commands or question is None or reply.proof is not Proof.FULL:
        return list(reading.commands)
    talk = _take_talk(question)
    return [
        Command("tell", talk) if o == bare else o for o in reading.commands if talk or o != bare
    ]


def _take_talk(question: Question) -> str:
    if talk := question.talk:
        question.change(talk="")
    return talk


def _learn(player: Player, question: Question, reading: Reading) -> None:
    """Remembers the signatures in a yes, and in the mail that it confirms."""
    signature_hashes = (
        asked.signature_hashes if isinstance(asked := question.asked, AboutAMail) else ()
    )
    known = player.boilerplate.split()
    if (
        digests := boilerplate.remembered(known, signature_hashes, reading.signature_hashes)
    ) != known:
        player.boilerplate = " ".join(digests)
        player.save(update_fields=["boilerplate"])


def _count_confirmed(player: Player, count: int) -> None:
    if count != player.confirmed_in_a_row:
        player.confirmed_in_a_row = count
        player.save(update_fields=["confirmed_in_a_row"])


def _yes(reply: Reply, question: Question) -> list[Answer]:
    confirmed, player, invitation = (
        replace(reply, confirmed=True),
        reply.player,
        question.invitation,
    )
    match asked := question.asked:
        case PlayMoves():
            played = _play(confirmed, asked)
            return [played, *running.run(replace(reply, message_id=""), _commands(asked.commands))]
        case RunCommands():
            return running.run(confirmed, _commands(asked.commands))
        case PassOn():
            talk = _take_talk(question)
            return running.run(confirmed, [Command("tell", talk)] if talk else [])
        case StartGame():
            players.consent(player, reply.full_name)
            started = proposals.propose(player, Request.from_json(asked.request))
            left_out = Notice.LEFT_OUT(option=asked.left_out) if asked.left_out else None
            return [started._replace(message=started.message.plus(left_out), detail=asked.topic)]
        case AcceptInvitation():
            assert invitation is not None
            players.consent(player, reply.full_name)
            return [proposals.accept_or_close(invitation)._replace(detail=asked.topic)]
        case ResendInvitation():
            assert invitation is not None
            return [done(invitations.resend(invitation))]
        case SeatComputer():
            return [done(stand_in.agree(reply.require_game(), player, asked))]
        case SeatNewcomer():
            return [done(newcomers.let_in(reply.require_game(), player, asked))]
        case FoundClub():
            if not requests.may_start(player.email):
                raise Refused(Refusal.NOT_A_STARTER())
            players.consent(player, reply.full_name)
            return [joining.found(player, asked.name, asked.guests)._replace(detail=asked.topic)]
        case JoinClub():
            players.consent(player, reply.full_name)
            return [joining.join(asked.club, player, asked.join_code)._replace(detail=asked.topic)]
        case AddAlias() | ChangeAddress() | MoveBack():
            raise AssertionError("`senders` settles who wrote before a reply gets here")
        case _:
            assert_never(asked)


def _no(reply: Reply, question: Question) -> Answer:
    match asked := question.asked:
        case AcceptInvitation() if question.invitation:
            return done(proposals.decline(question.invitation))
        case SeatNewcomer():
            return done(newcomers.keep_out(reply.require_game(), reply.player, asked))
        case JoinClub():
            return done(joining.decline(asked.club, reply.player))
        case SeatComputer() if reply.game:
            stand_in.decline(reply.game, reply.player, asked)
        case PlayMoves():
            _count_confirmed(reply.player, 0)
    return done(Message.of(Notice.DROPPED))


def _play(reply: Reply, asked: PlayMoves) -> Answer:
    """Whoever keeps confirming our proposals is offered fewer questions."""
    played, player = moving.play(reply, tuple(map(read_move, asked.moves))), reply.player
    if not played.named or played.outcome != Outcome.PLAYED or player.fewer_questions:
        return played
    _count_confirmed(player, player.confirmed_in_a_row + 1)
    offer = Ask.FEWER_QUESTIONS() if player.confirmed_in_a_row == CONFIRMED_BEFORE_OFFER else None
    return played._replace(message=played.message.plus(offer))


def _commands(stored: Sequence[Sequence[str]]) -> list[Command]:
    return [Command(*command) for command in stored]
