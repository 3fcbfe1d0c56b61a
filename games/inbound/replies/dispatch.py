"""From what a known player typed to the one response that it gets."""

from collections.abc import Sequence
from dataclasses import replace

from games import limits
from games.inbound.reading import reader, sense
from games.inbound.reading.situation import Command, Reading, Typed
from games.inbound.replies import commands, moving, newgames, questions, reports
from games.inbound.replies.exchange import Exchange, Proof, Response, refused
from games.inbound.replies.merging import merge
from games.models import Kind, Outcome, Question, Topic
from games.models.table import NO_SEAT
from games.outbound.message import Answer, Message
from games.play import notify

_NO_MOVE = "We could not find a move in your mail, and nothing in it has been passed on."
_SAY = 'To leave a remark for the end of the game, start a line with "say".'
_OVER = (
    'This game is over. Reply "again" for another, or start a line with "say" to write to the'
    " other players."
)
_OPENINGS = (Topic.INVITATION, Topic.START)


def read(exchange: Exchange, forms: Sequence[Typed]) -> Reading:
    situation = exchange.position_for_reader()
    if exchange.mail and exchange.mail.kind == Kind.WHISPER:
        return reader.read_whisper_reply(forms, situation)
    reading = reader.read(forms, situation)
    if reading.commands == (Command("play"),) and _open_invitation(exchange):
        return Reading(assent="yes")  # "I'd like to play"
    game = exchange.table.game if exchange.table else None
    if game and game.over and reading.is_blank:
        choice = newgames.bare_choice(forms[0].lines, lost=game.score is None)
        return Reading(commands=(choice,)) if choice else reading
    return reading


def respond(exchange: Exchange, reading: Reading, typed_nothing: bool = False) -> Response:
    # Past the limit, a command would be carried out unanswered. A move's answer always goes.
    may_go_unanswered = reading.is_sure or reading.commands in ((), (Command("unsubscribe"),))
    if not may_go_unanswered and answer_limit(exchange).left(exchange.player.email) <= 0:
        reading = reading._replace(commands=())
    if reading.problem:
        response = refused(reading.problem, moving.NOT_PLAYED)
    elif reading.is_blank:
        response = _nothing_read(exchange, typed_nothing)
    else:
        response = merge(exchange, _act(exchange, reading), reading)
    if exchange.table and exchange.proof is not Proof.NONE and response.outcome != Outcome.PLAYED:
        notify.wake(exchange.table)
    answer = response.answer
    if answer and not answer.question and (invitation := _open_invitation(exchange)):
        # Someone who asked for the rules first can still say yes to that answer.
        return response._replace(answer=answer._replace(question=invitation))
    return response


def _open_invitation(exchange: Exchange) -> Question | None:
    """The question of whether to play at all, if the mail being answered asks it and it stands."""
    question = exchange.question
    if question is None or question.topic not in _OPENINGS:
        return None
    return Question.objects.filter(pk=question.pk, answered=False).first()


def answer_limit(exchange: Exchange) -> limits.Limit:
    return limits.TOKENLESS_ANSWERS if exchange.proof is Proof.NONE else limits.ANSWERS


def _act(exchange: Exchange, reading: Reading) -> list[Response]:
    responses = []
    if reading.moves:
        if exchange.question and exchange.question.topic == Topic.MOVES:
            Question.objects.filter(pk=exchange.question.pk).update(answered=True)
        responses.append(moving.move(exchange, reading.moves, reading.doubts))
    elif reading.assent and (exchange.question or not reading.commands):
        responses += questions.answer(exchange, reading.assent)
    # A sign-in link travels alone, so beside anything else it is a mail of its own.
    alone = not responses and len(reading.commands) == 1
    return responses + commands.run(
        exchange if alone else replace(exchange, message_id=""), reading.commands
    )


def _nothing_read(exchange: Exchange, typed_nothing: bool) -> Response:
    table, question = exchange.table, exchange.question
    if question and question.stands(table.game if table else None):
        message = Message.of(
            "Yes or no?", "We could not tell whether your reply was a yes or a no."
        )
        return Response(Outcome.ASKED, Answer(message, question), "neither yes nor no")
    if table is None:
        playing = exchange.player.seats.exists()
        message = reports.games_of(exchange.player) if playing else reports.welcome()
        return Response(Outcome.REFUSED, Answer(message), "no game")
    if table.scene_for(exchange.player) is None:
        return refused(NO_SEAT, moving.NOT_PLAYED)
    if table.game.over:
        return refused(_OVER, moving.NOT_PLAYED)
    return refused(sense.EMPTY if typed_nothing else f"{_NO_MOVE} {_SAY}", moving.NOT_PLAYED)
