"""Turns an outbox row into a letter. Of a game, only the reader's own view goes in."""

from collections.abc import Iterable

from games.clock.days import in_full
from games.models import Kind, Outbound, Player, Question, Silence
from games.models.table import Table
from games.outbound import links, reminders
from games.outbound.debrief import debrief
from games.outbound.letter import Block, Letter, opening
from games.outbound.message import Message, Section
from games.outbound.turn import turn_email

_OVERTAKEN = Message.of(
    "The game has moved on",
    "We had a question about your reply, but a newer move has overtaken it.",
)
_SILENCES = {
    Silence.UNSUBSCRIBED: "{} has turned off mail from us, and may not see their turn.",
    Silence.COMPLAINED: "{} has turned off mail from us, and may not see their turn.",
    Silence.BOUNCED: "Our mail to {} is bouncing. Tell them that they can carry on by replying"
    " to any earlier mail of ours, from a new address if need be.",
}


def compose(mail: Outbound, table: Table | None) -> Letter:
    if table and mail.kind == Kind.REMINDER:
        message = _reminder(mail, table)
    else:
        message = Message.from_json(mail.message)
    question = mail.question if mail.question_id else None
    if question and not question.stands(table.game if table else None):
        message = message if question.answered else _OVERTAKEN
        question = None
    ask = _asking(question)
    top: list[Block] = [*opening(message), *ask] if message.title else [*ask, *opening(message)]
    title = message.title or (ask[0].title if ask else "")

    scene = table.scene_for(mail.player) if table else None
    if table is None or scene is None or not message.shows(table.game):
        return Letter(title or "Your message", top, "yes" if question else "nothing")

    if scene.view.revealed:
        letter = debrief(scene, scene.view.revealed, table.game)
        link = links.page("Watch the replay", f"/games/{table.game.code}/")
    else:
        others = (seat.player for seat in table.seated if seat.player_id != mail.player_id)
        letter = turn_email(scene, links.mailto(mail.token), whereabouts(others), bool(question))
        link = links.page("Open this game on the web", f"/games/{table.game.code}/")

    if question:
        letter = letter._replace(subject=f"{title} ({scene})", expect="yes")
    elif message.title:
        letter = letter._replace(subject=f"{message.title} – {letter.subject}")
    return letter._replace(blocks=[*top, *letter.blocks, *filter(None, [link])])


def whereabouts(players: Iterable[Player]) -> list[str]:
    """Why any of `players` may be slow to move."""
    lines = []
    for player in players:
        if player.silence in _SILENCES:
            lines.append(_SILENCES[Silence(player.silence)].format(player))
        elif back_on := player.back_on:
            lines.append(f"{player} is away until {in_full(back_on)}.")
    return lines


def _reminder(mail: Outbound, table: Table) -> Message:
    if reminders.next_time(table.game, mail.player):
        return Message.of("Reminder", "It is your move, whenever you have a moment.")
    return Message.of(
        "Last reminder",
        "We won't write about this move again. The game will keep for as long as you like,"
        " and any reply wakes it.",
    )


def _asking(question: Question | None) -> list[Section]:
    if question is None:
        return []
    headline, *lines = question.prompt.splitlines()
    return [Section(headline, tuple(lines), "task")]
