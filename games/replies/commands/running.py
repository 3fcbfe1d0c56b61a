"""Carries commands out, asks about them or refuses them, as their declarations say."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from games.models.question import AboutAMail, RunCommands
from games.outbound.outbox import Answer
from games.reading.results import Command
from games.replies import new_games
from games.replies.answers import asking, done, refused, shortened
from games.replies.commands.declaration import COMMANDS, Needs, Who
from games.replies.reply import Proof, Reply
from games.text import Joint, Phrase, joined
from games.wording import Ask, Message, Refusal, Refused, Why, Wish, typed

MOST_COMMANDS = 10


def run(reply: Reply, commands: Sequence[Command]) -> list[Answer]:
    """Each command succeeds or fails by itself, but games are started together or not at all."""
    allowed, answers = permitted(reply, commands)
    changing = [command for command in allowed if not COMMANDS[command.verb].only_shows]
    starts = _starting(changing)
    if changing and (reply.proof is Proof.NONE or reply.may_be_a_repeat):
        why = Why.RESTORED() if reply.may_be_a_repeat else Why.NO_TOKEN()
        answers.append(ask(reply, changing, why))
        allowed = [command for command in allowed if command not in changing]
    elif starts and (question := _ask_before_starting(reply, starts)):
        answers.append(question)
        allowed = [command for command in allowed if command not in starts]
    return answers + [_run(reply, command) for command in allowed]


def permitted(reply: Reply, commands: Sequence[Command]) -> tuple[list[Command], list[Answer]]:
    """The commands that the sender may give now, and refusals of the others."""
    unique = list(dict.fromkeys(commands))
    if len(unique) > MOST_COMMANDS:
        return [], [refused(Refusal.TOO_MANY_COMMANDS(most=MOST_COMMANDS))]
    allowed, refusals = [], []
    for command in unique:
        try:
            _check(reply, command.verb)
            allowed.append(command)
        except Refused as refusal:
            refusals.append(refused(refusal.phrase))
    return allowed, refusals


def ask(
    reply: Reply, commands: Sequence[Command], why: Phrase, rest: AboutAMail | None = None
) -> Answer:
    """One question for all of them. A reason not to start a game outweighs `why`."""
    starts = _starting(commands)
    others = Joint.LIST(items=wishes_of(command for command in commands if command not in starts))
    try:
        games, reason = new_games.preview(reply, starts)
    except Refused as refusal:
        return refused(refusal.phrase)
    return _question(commands, [*filter(None, (games, others))], reason or why, rest)


def wishes_of(commands: Iterable[Command]) -> list[Phrase]:
    return [
        wish(argument=shortened(argument))
        if (wish := COMMANDS[verb].wish)
        else Wish.OTHER_COMMAND(command=joined((typed(verb), Phrase(shortened(argument)))))
        for verb, argument in commands
    ]


def _check(reply: Reply, verb: str) -> None:
    declared = COMMANDS[verb]
    if reply.proof is Proof.ALIAS and declared.who is not Who.ANY_ADDRESS:
        raise Refused(Refusal.ALIAS_ONLY_MOVES(verb=typed(verb), address=reply.player.email))
    if reply.proof is Proof.NONE and declared.who is Who.REPLYING:
        raise Refused(Refusal.NEEDS_A_TOKEN(verb=typed(verb)))
    if declared.needs is Needs.GAME:
        reply.require_game()
    elif declared.needs is Needs.TEAM:
        reply.require_team()
    elif declared.needs is Needs.CLUB:
        reply.require_club()


def _starting(commands: Sequence[Command]) -> list[Command]:
    return [command for command in commands if COMMANDS[command.verb].starts_game]


def _ask_before_starting(reply: Reply, starts: Sequence[Command]) -> Answer | None:
    try:
        games, reason = new_games.preview(reply, starts)
    except Refused as refusal:
        return refused(refusal.phrase)
    return _question(starts, [games], reason) if reason else None


def _question(
    commands: Sequence[Command], wishes: list[Phrase], why: Phrase, rest: AboutAMail | None = None
) -> Answer:
    asked = (
        RunCommands(rest.talk, commands, signature_hashes=rest.signature_hashes)
        if rest
        else RunCommands("", commands)
    )
    return asking(asked, (Ask.DID_YOU_MEAN(wish=wishes), why, Ask.ABOUT_COMMANDS()))


def _run(reply: Reply, command: Command) -> Answer:
    handler = COMMANDS[command.verb].handler
    assert handler is not None  # the reader has made a move of any other
    try:
        with transaction.atomic():
            result = handler(reply, command.argument)
    except Refused as refusal:
        reply.player.refresh_from_db()  # the row is rolled back, but not this copy of it
        return refused(refusal.phrase)
    return done(result) if isinstance(result, Message) else result
