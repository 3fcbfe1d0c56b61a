"""A team's notes. One written during a game is sealed from the other side until it ends."""

from games.models import Note, Player, Team
from games.models.secrecy import Secrets
from games.play.talk import tidy
from games.text import joined
from games.wording import Message, Notice, Refusal, Refused


def add(team: Team, author: Player, text: str) -> Message:
    text = tidy(text, "note")
    note = team.notes.create(author=author, text=text, newest_seat=author.newest_seat)
    sealed = not Secrets(*team.players.exclude(pk=author.pk)).readable(note)
    return Message.saying(joined((Notice.NOTE_SAVED(), Notice.NOTE_SEALED() if sealed else None)))


def to_delete(team: Team, player: Player, number: int | None) -> Note:
    """A player may delete their own notes, and those of a deleted account."""
    note = next((note for note in readable(team, player) if note.pk == number), None)
    if note is None:
        raise Refused(Refusal.NO_SUCH_NOTE())
    if note.author != player and note.author.is_active:
        raise Refused(Refusal.NOT_YOUR_NOTE())
    return note


def delete(team: Team, player: Player, number: int | None) -> Message:
    to_delete(team, player, number).delete()
    return Message.saying(Notice.NOTE_DELETED())


def readable(team: Team, reader: Player) -> list[Note]:
    """Newest first."""
    secrets, notes = Secrets(reader), team.notes.select_related("author").order_by("-id")
    return [note for note in notes if secrets.readable(note)]
