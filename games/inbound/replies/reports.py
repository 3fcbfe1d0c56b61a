"""The answers to `help`, `rules`, `games` and `map`."""

from collections.abc import Mapping

from django.conf import settings

from games.models import Game, Player, Seat, Team
from games.outbound import links
from games.outbound.message import Message, Section
from games.teams import notes, progress
from games.telling import manual
from games.text import counted, listed

MOST_GAMES = 30
MOST_NOTES = 10
_STATUSES = {"playing": "In play", "open": "Open", "won": "Won"}


def help_text() -> Message:
    return Message("What you can write", sections=_sections(manual.COMMANDS))


def rules_text() -> Message:
    return Message("The rules", sections=_sections(manual.RULES))


def welcome() -> Message:
    """For someone with no game. It repeats nothing of theirs."""
    how = (
        f'To start a game, write "play" and a friend\'s address to {settings.DUET_ADDRESS},'
        ' as in "play bob@example.org". A reply to this mail will do.'
    )
    return Message("Codenames Duet by mail", manual.IN_BRIEF, (Section("", (how,), "task"),))


def games_of(player: Player) -> Message:
    own = player.seats.filter(left_at=None, game__state__in=Game.RUNNING).select_related("game")
    seats = sorted(own, key=lambda seat: (seat.side not in seat.game.to_move, -seat.game_id))
    if not seats:
        return Message.of(
            "Your games", 'You have no game running. Reply "play" and a friend\'s address.'
        )
    shown = seats[:MOST_GAMES]
    everyone = Seat.objects.filter(game__in=[seat.game_id for seat in shown], left_at=None)
    others = list(everyone.select_related("player"))

    def line(seat: Seat) -> str:
        across = (o.player for o in others if o.game_id == seat.game_id and o.side != seat.side)
        whose = "your move" if seat.side in seat.game.to_move else "their move"
        return f"{seat.game.title} with {listed(map(str, across))}: {whose} (game {seat.game})."

    more = f"And {len(seats) - len(shown)} more." if seats[MOST_GAMES:] else ""
    how = 'To see a game\'s board, reply "board" to any mail about it.'
    return Message.of("Your games", *map(line, shown), more, how)


def map_of(team: Team, reader: Player) -> Message:
    standings = progress.standings(team.current_map())
    sections = [
        Section(title, lines)
        for status, title in _STATUSES.items()
        if (lines := tuple(_city(s) for s in standings if s.status == status))
    ]
    if locked := [s.city.name for s in standings if s.status == "locked"]:
        sections.append(Section("Locked", (f"{'; '.join(locked)}.",)))
    if readable := notes.readable(team, reader)[:MOST_NOTES]:
        lines = tuple(f"{note.author}: {' / '.join(note.text.splitlines())}" for note in readable)
        sections.append(Section("Latest notes", lines, "quote"))
    won = sum(standing.best is not None for standing in standings)
    summary = (
        f"{team} has won {won} of {len(standings)} cities.",
        'To start a mission, reply "play" and its city. A locked one can be played for fun.',
    )
    link = links.page("See the map on the web", f"/teams/{team.code}/")
    return Message("Your map", summary, tuple(sections), link)


def _city(standing: progress.Standing) -> str:
    city = standing.city
    tried = f", {counted(standing.attempts, 'attempt')}" if standing.attempts else ""
    best = "" if standing.best is None else f", best score {standing.best}"
    return f"{city.name} ({city.bank}){tried}{best}"


def _sections(chapters: Mapping[str, tuple[str, ...]]) -> tuple[Section, ...]:
    return tuple(Section(title, lines) for title, lines in chapters.items())
