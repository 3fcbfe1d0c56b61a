"""Reads what a known player typed, and carries it out or asks about it."""

from collections.abc import Sequence
from dataclasses import replace

from games.models import Kind, Outcome, Question, Topic
from games.outbound import limits
from games.outbound.outbox import Answer
from games.play import notify
from games.reading import reader
from games.reading.results import (
    Command,
    Doubt,
    Reading,
    Reason,
    Unclear,
    Understood,
    names_of,
)
from games.replies import guidance, moving, questions, word_lists
from games.replies.answers import merge, reason_for, refused
from games.replies.commands import running
from games.replies.commands.declaration import COMMANDS
from games.replies.reply import Proof, Reply
from games.wording import Notice


def read(reply: Reply) -> Reading:
    whispering = reply.original and reply.original.kind == Kind.WHISPER
    how = reader.read_whisper_reply if whispering else reader.read
    return how(reply.typed, reply.reading_context())


def limit_for(reply: Reply, reading: Reading) -> limits.Limit:
    """The limit that its answer counts against."""
    if reply.proof is Proof.NONE:
        return limits.TOKENLESS_ANSWERS
    question = reply.open_question
    settles = reading.assent and question and question.asked.is_about_play
    attempt = reading.moves or (isinstance(reading, Unclear) and reading.problem)
    starts = any(COMMANDS[command.verb].starts_game for command in reading.commands)
    counted = _extras(reading) and limits.ANSWERS.left(reply.player.email) > 0
    return limits.PLAY_ANSWERS if (attempt or settles or starts) and not counted else limits.ANSWERS


def _extras(reading: Reading) -> list[Command]:
    """The commands that stop working past the limit on answers."""
    return [c for c in reading.commands if not COMMANDS[c.verb].is_unlimited]


def act_on(reply: Reply, reading: Reading) -> Answer:
    # Past the limit on answers, commands and talk are dropped, so that none runs unanswered.
    limit = limits.TOKENLESS_ANSWERS if reply.proof is Proof.NONE else limits.ANSWERS
    extras = _extras(reading)
    if (extras or reading.talk) and limit.left(reply.player.email) <= 0:
        kept = tuple(command for command in reading.commands if command not in extras)
        answer = _act_on(reply, replace(reading, commands=kept, talk=""))
        return answer._replace(message=answer.message.plus(Notice.ONLY_PLAY(most=limit.most)))
    return _act_on(reply, reading)


def _act_on(reply: Reply, reading: Reading) -> Answer:
    # Whoever names another game's words beside a yes may think that we asked about that game.
    if _yes_has_a_move_for_another_game(reply, reading):
        reading = Unclear(assent="yes", doubt=Doubt(Reason.UNREAD))
    answer = word_lists.offer(reply, reading) or moving.offer_other_game(reply, reading)
    if answer is None:
        parts = _ask(reply, reading) if isinstance(reading, Unclear) else _carry_out(reply, reading)
        answer = merge(reply, guidance.add_guidance(reply, reading, parts), reading)
    answer = moving.name_the_rest(reply, reading, answer)
    if reply.game and reply.proof is not Proof.NONE and answer.outcome != Outcome.PLAYED:
        notify.restart_reminders(reply.game)
        guidance.tell_others_if_stuck(reply, answer)
    if answer.send and not answer.question and not answer.game:
        # Someone who asked for the rules first can still say yes to that answer.
        return answer._replace(question=_still_open(reply, reading))
    return answer


def _yes_has_a_move_for_another_game(reply: Reply, reading: Reading) -> bool:
    chatty = isinstance(reading, Understood) and reading.assent == "yes" and reading.has_free_text
    if not chatty or not (proposed := reply.reading_context().asked_moves):
        return False
    others = (names_of(other.moves) for _, other in moving.in_other_games(reply))
    return any(set(names) - set(names_of(proposed)) for names in others)


def _still_open(reply: Reply, reading: Reading) -> Question | None:
    """The question that the reply left unanswered, if our answer should ask it again.

    A question about a move is not repeated below a long answer, where "OK, thanks" would play it.
    """
    question = reply.open_question
    only_told = [command.verb for command in reading.commands] == ["tell"]
    if question is None:
        return None
    if not (question.asked.is_asked_again or (only_told and question.topic == Topic.MOVES)):
        return None
    return Question.objects.filter(pk=question.pk, answered=False).first()


def _carry_out(reply: Reply, reading: Reading) -> list[Answer]:
    commands = questions.with_talk(reply, reading)
    answers = []
    if reading.moves:
        questions.supersede(reply, reading)
        answers.append(moving.play(reply, reading.moves))
    elif reading.assent and reply.question:
        answers += questions.answer(reply, reading)
    return answers + _run(reply, commands, beside_more=bool(answers))


def _ask(reply: Reply, reading: Unclear) -> list[Answer]:
    """For a reply that was not wholly read: shows what it asked for, and asks about the rest."""
    showing = [one for one in reading.commands if COMMANDS[one.verb].only_shows]
    changing, answers = running.permitted(
        reply, [one for one in reading.commands if one not in showing]
    )
    problem = reading.problem if reading.assent in (None, "yes") and not reading.queries else None
    question = reply.open_question
    amends = (reading.moves or problem) and (question is None or question.topic == Topic.MOVES)
    if amends:
        questions.supersede(reply, reading)
    elif reading.assent and questions.is_firm(reply, reading):
        answers += questions.answer(reply, reading)
    elif reading.assent and not reading.moves:
        return [*answers, questions.ask_again(reply, reading)]

    if reading.moves:
        answers.append(moving.propose(reply, reading, changing))
    elif changing:
        why = reason_for(reading.doubt)
        answers.append(running.ask(reply, changing, why, reply.rest_of_mail(reading)))
    elif problem:
        answer = refused(reason_for(problem), Notice.NOT_PLAYED)
        answers.append(answer._replace(named=problem.words))
    return answers + _run(reply, showing, beside_more=bool(answers or reading.queries))


def _run(reply: Reply, commands: Sequence[Command], *, beside_more: bool) -> list[Answer]:
    """A sign-in mail is threaded as the answer only if it was the sole request."""
    alone = len(commands) == 1 and not beside_more
    return running.run(reply if alone else replace(reply, message_id=""), commands)
