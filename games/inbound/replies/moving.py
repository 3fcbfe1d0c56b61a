"""A move by mail: played, asked about, refused, or offered to another game that it fits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from games.inbound.reading import reader
from games.inbound.reading.results import Command, Reading, Unclear, Understood
from games.inbound.replies.answers import asking, reason_for, refused, wishes_of
from games.inbound.replies.reply import Reply
from games.models import Outcome, Table, Topic
from games.outbound import reminders
from games.outbound.answer import Answer
from games.play.moves import submit
from games.play.vetting import Plan, vet
from games.rules import Clue, Guess, Stop, Undo, write_move
from games.text import Joint, joined
from games.wording import Ask, Message, Notice, Refused, Scene, Why
from games.wording.story import describe

MOST_GAMES = 10


def play(reply: Reply, reading: Understood) -> Answer:
    try:
        table = reply.require_table()
        seen = table.game.move_count if reply.confirmed else reply.seen
        doubts = [Why.RESTORED()] if reply.may_be_a_repeat else []
        result = submit(
            table, reply.player, reading.moves, seen=seen, doubts=doubts, confirmed=reply.confirmed
        )
    except Refused as refusal:
        return _refused(refusal, reading)

    sealed = any(isinstance(played, Clue) and played.meant for played in result.played)
    message = Message.saying(*result.notes, Notice.MEANING_SEALED() if sealed else None)
    if result.pending is None:
        return Answer(message, outcome=Outcome.PLAYED, detail=describe(result.played))
    if not result.played:
        return _ask_about(table, result.pending, message)
    answer = _ask_about(table, result.pending, message.plus(Notice.ONLY_GUESSES_PLAYED()))
    return answer._replace(outcome=Outcome.PLAYED)


def propose(reply: Reply, reading: Unclear, commands: Sequence[Command]) -> Answer:
    """Asks about the move that an unclear reply seems to make."""
    try:
        table, doubts = reply.require_table(), [reason_for(reading.doubt)]
        result = submit(table, reply.player, reading.moves, seen=reply.seen, doubts=doubts)
    except Refused as refusal:
        return _refused(refusal, reading)
    assert result.pending is not None
    return _ask_about(table, result.pending, Message(), commands, **reply.unread_details(reading))


def offer_other_game(reply: Reply, reading: Reading) -> Answer | None:
    """Asks whether the reply was meant for a game that waits for its sender, if it fits one."""
    here = reply.scene
    if reading.commands or reading.assent or (here and _belongs(reading, here)):
        return None
    waiting = reminders.games_waiting_for(reply.player).order_by("-active_at")
    if reply.table:
        waiting = waiting.exclude(pk=reply.table.game.pk)
    ids = list(waiting.values_list("id", flat=True)[:MOST_GAMES])
    opening = f"{reply.content.head.text('subject')} {reply.typed.lines[:20]}".lower()
    tables, fits = Table.load_all(ids), []
    for table in map(tables.__getitem__, ids):
        there = replace(reply, table=table, original=None)
        other = reader.read(reply.typed, there.reading_context())
        mentioned = isinstance(other, Unclear) and not other.written_as_move
        scene = table.require_scene(reply.player)
        if (plan := _plan(other, scene)) and not (mentioned and here):
            named = table.game.title.lower() in opening
            fits.append(((not named, mentioned, -len(plan.moves)), there, scene, other, plan))
    if not fits:
        return None

    fits.sort(key=lambda fit: fit[0])
    _, there, scene, other, plan = fits[0]
    if here is None:
        why = Why.FITS(there=scene.name)
    elif (here.title, here.partner) == (scene.title, scene.partner):
        why = Why.FITS_TWIN()
    else:
        why = Why.FITS_OTHER(here=here.name, there=scene.name)
    message, table = Message(), there.require_table()
    if rivals := [fit[2] for fit in fits[1:]]:
        games = [rival.name for rival in rivals]
        message = message.plus(Notice.ALSO_FITS(games=games, title=rivals[0].title))
    unread_details = there.unread_details(other) if isinstance(other, Unclear) else {}
    plan = Plan(plan.moves, (joined((why, *plan.doubts[:1])),))
    return _ask_about(table, plan, message, **unread_details)._replace(game=table.game)


def _ask_about(
    table: Table, plan: Plan, message: Message, commands: Sequence[Command] = (), **details: Any
) -> Answer:
    also = Joint.LIST(items=wishes_of(commands))
    headline = Ask.DID_YOU_MEAN(wish=joined((describe(plan.moves), also), Joint.AND))
    details |= {"moves": list(map(write_move, plan.moves)), "commands": list(commands)}
    lines = headline, plan.doubts[0], Ask.ABOUT_A_MOVE()
    return asking(Topic.MOVES, message, lines, table.game.move_count, **details)


def _refused(refusal: Refused, reading: Reading) -> Answer:
    """A refused undo leaves a move standing, so its title must not be "Not played"."""
    undoing = Undo() in reading.moves
    return refused(refusal.phrase, Notice.NOTHING_TAKEN_BACK if undoing else Notice.NOT_PLAYED)


def _belongs(reading: Reading, scene: Scene) -> bool:
    """Whether the move fits this game. Any clue does, when it is the sender's turn to give one."""
    if not reading.moves:
        return False
    first = reading.moves[0]
    if not isinstance(first, Clue | Guess | Stop):
        return True
    if isinstance(first, Clue):
        return scene.view.must_clue
    open_words = scene.position.open_to(scene.view.side)
    return scene.view.must_guess and (not isinstance(first, Guess) or first.word in open_words)


def _plan(reading: Reading, scene: Scene) -> Plan | None:
    try:
        return vet(scene, reading.moves) if _belongs(reading, scene) else None
    except Refused:
        return None
