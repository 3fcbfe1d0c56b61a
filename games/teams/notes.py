"""A team's notes. One written during a game is sealed from the other side until it ends."""

from collections import defaultdict

from django.db.models import Max, Q

from games.models import Game, Note, Player, Seat, Team
from games.play.talk import tidy
from games.text import joined
from games.wording import Message, Notice, Refusal, Refused


def add(team: Team, author: Player, text: str) -> Message:
    newest = author.seats.aggregate(newest=Max("id", default=0))["newest"]
    Note.objects.create(team=team, author=author, text=tidy(text, "note"), newest_seat=newest)
    teammates = team.players.exclude(pk=author.pk)
    running = author.seats.filter(game__state__in=Game.RUNNING)
    playing = running.filter(Q(game__team=team) | Q(game__seats__player__in=teammates)).exists()
    return Message.saying(joined((Notice.NOTE_SAVED(), Notice.NOTE_SEALED() if playing else None)))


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
    """Newest first.

    A running game of this team seals a note from all but its author's side, since anyone else may
    yet be a substitute. Another team's game seals it from those who sit across from the author.
    """
    games = Game.objects.filter(Q(team=team) | Q(pk__in=reader.seats.values("game")))
    running = Seat.objects.filter(game__in=games.filter(state__in=Game.RUNNING))
    seats = list(running.values_list("id", "player_id", "game_id", "side"))
    readers_sides = {(game, side) for _, player, game, side in seats if player == reader.pk}
    secret_seats: dict[int, list[int]] = defaultdict(list)
    for seat, player, game, side in seats:
        if (game, side) not in readers_sides:
            secret_seats[player].append(seat)
    return [
        note
        for note in team.notes.select_related("author").order_by("-id")
        if all(
            note.newest_seat is not None and note.newest_seat < seat
            for seat in secret_seats[note.author_id]
        )
    ]
