"""From what a known player typed to the one response that it gets."""

from collections.abc import Sequence
from dataclasses import replace

from games import limits
from games.inbound.reading import reader, sense
from games.inbound.reading.situation import Command, Reading, Typed
from games.inbound.replies import commands, moving, newgames, questions, reports
from games.inbound.replies.exchange import Exchange, Proof, Response, refused
from games.models import Kind, Outcome, Question, Topic
from games.models.table import NO_SEAT
from games.outbound.message import Answer, Message
from games.play import notify

_CHAT = (
    "The rest of your mail has not been passed on: only moves cross the table. Start a line"
    ' with "say" to leave a remark for the end of the game.'
)
_NO_MOVE = "We could not find a move in your mail, and nothing in it has been passed on."
_SAY = 'To leave a remark for the end of the game, start a line with "say".'
_OVER = (
    'This game is over. Reply "again" for another, or start a line with "say" to write to the'
    " other players."
)
_RANK = (Outcome.PLAYED, Outcome.ASKED, Outcome.DONE, Outcome.REFUSED)


def read(exchange: Exchange, forms: Sequence[Typed]) -> Reading:
    situation = exchange.position_for_reader()
    if exchange.mail and exchange.mail.kind == Kind.WHISPER:
        return reader.read_whisper_reply(forms, situation)
    reading = reader.read(forms, situation)
    over = exchange.table is not None and exchange.table.game.over
    if over and reading.is_blank and (choice := newgames.bare_choice(forms[0].lines)):
        return Reading(commands=(choice,))
    return reading


def respond(exchange: Exchange, reading: Reading, typed_nothing: bool = False) -> Response:
    only_leaving = reading.commands == (Command("unsubscribe"),)
    if (
        reading.commands
        and not only_leaving
        and answer_limit(exchange).left(exchange.player.email) <= 0
    ):
        reading = reading._replace(commands=())  # they would be carried out unanswered
    if reading.problem:
        response = refused(reading.problem, moving.NOT_PLAYED)
    elif reading.is_blank:
        response = _nothing_read(exchange, typed_nothing)
    else:
        response = _merge(_act(exchange, reading), reading)
    if exchange.table and exchange.proof is not Proof.NONE and response.outcome != Outcome.PLAYED:
        notify.wake(exchange.table)
    return response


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


def _merge(responses: list[Response], reading: Reading) -> Response:
    outcome = min((response.outcome for response in responses), key=_RANK.index)
    detail = " | ".join(response.detail for response in responses)
    answers = [response.answer for response in responses if response.answer]
    if not answers:
        several = len(reading.commands) > 1
        sent = Answer(Message.of("Sign-in link sent", "It is in a mail of its own."))
        return Response(outcome, sent if several else None, detail)

    asked = [answer for answer in answers if answer.question]
    first, *rest = asked[:1] + [answer for answer in answers if not answer.question]
    message = first.message
    for other in (answer.message for answer in rest):
        message = message.plus(*other.lines)._replace(
            title=message.title or ("" if asked else other.title),
            sections=message.sections + other.sections,
            link=message.link or other.link,
        )
    if asked[1:]:
        message = message.plus("We ask one thing at a time, so please send the rest again.")
    if reading.chat and reading.moves:
        message = message.plus(_CHAT)
    game = next((answer.game for answer in answers if answer.game), None)
    about_position = (
        reading.moves or outcome == Outcome.PLAYED or Command("board") in reading.commands
    )
    # A question belongs to the game that it was asked in.
    answer = Answer(
        message._replace(aside=not about_position), first.question, None if asked else game
    )
    return Response(outcome, answer, detail)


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
