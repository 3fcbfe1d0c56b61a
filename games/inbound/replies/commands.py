"""What each command does, and how much proof of the sender it needs."""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.utils import timezone

from games.accounts import identity, signin, subscription, timing
from games.accounts.players import rename
from games.clock.dates import read_return
from games.clock.days import BadDate, in_full
from games.inbound.reading.options import ADDRESS
from games.inbound.reading.situation import Command
from games.inbound.replies import newgames, reports
from games.inbound.replies.exchange import (
    YES_OR_NO,
    Exchange,
    Proof,
    Response,
    asking,
    done,
    refused,
)
from games.models import Kind, Outcome, Topic
from games.outbound.message import Message
from games.play import talk
from games.refusal import Refused
from games.teams import notes, proposals, roster, substitutes

MOST_COMMANDS = 10
Handler = Callable[[Exchange, str], Message | Response]

# These only show things, and what they show goes to the player's main address.
_HARMLESS = {
    Proof.ALIAS: {"board", "help", "rules"},
    Proof.NONE: {"board", "help", "rules", "games", "map", "login"},
}
_NEVER_UNPROVED = {"address", "substitute"}  # one careless yes must not give a stranger the key


def run(exchange: Exchange, commands: Sequence[Command]) -> list[Response]:
    """Each command succeeds or fails by itself."""
    unique = list(dict.fromkeys(commands))
    if len(unique) > MOST_COMMANDS:
        return [refused(f"A mail may hold at most {MOST_COMMANDS} commands.")]
    return [_run(exchange, command) for command in unique]


def _run(exchange: Exchange, command: Command) -> Response:
    try:
        with transaction.atomic():
            if exchange.proof is not Proof.FULL and command.verb not in _HARMLESS[exchange.proof]:
                return _unproved(exchange, command)
            result = _HANDLERS[command.verb](exchange, command.argument)
    except Refused as refusal:
        return refused(refusal)
    return done(result) if isinstance(result, Message) else result


def _unproved(exchange: Exchange, command: Command) -> Response:
    if exchange.proof is Proof.ALIAS:
        raise Refused(
            f'Your other addresses can only make moves. For "{command.verb}", reply from'
            f" {exchange.player.email}, or use the website."
        )
    if command.verb in _NEVER_UNPROVED:
        raise Refused(f'For safety, "{command.verb}" works only in a reply to a mail of ours.')
    message = Message.of("Please confirm", "That was not a reply to a mail of ours, so we check.")
    typed = " ".join(" ".join(command).split())[:200]
    return asking(
        Topic.COMMANDS, message, f'Did you write "{typed}"?\n{YES_OR_NO}', commands=[command]
    )


def _board(exchange: Exchange, _: str) -> Message:
    if exchange.table is None:
        return reports.games_of(exchange.player)
    exchange.table.require_scene(exchange.player)
    return Message()


def _login(exchange: Exchange, _: str) -> Response:
    signin.mail_link(exchange.player, exchange.message_id)
    return Response(Outcome.DONE, detail="login")


def _away(exchange: Exchange, argument: str) -> Message | Response:
    player = exchange.player
    try:
        day, *others = read_return(argument, player.local(timezone.now()).date())
    except BadDate as problem:
        raise Refused(str(problem)) from None
    if not others:
        return timing.go_away(player, day)
    return asking(
        Topic.COMMANDS,
        Message.of("Please confirm", "That date can be read in two ways."),
        f'Are you away until {in_full(day)}?\nReply "yes" if so. If you meant the other, reply'
        f' "away until {in_full(others[0])}".',
        commands=[Command("away", f"until {day}")],
    )


def _unsubscribe(exchange: Exchange, _: str) -> Message:
    if exchange.mail and exchange.mail.kind == Kind.INVITATION:
        return proposals.refuse_all(exchange.player)
    return subscription.unsubscribe(exchange.player)


def _substitute(exchange: Exchange, argument: str) -> Message:
    named = ADDRESS.findall(argument)
    if not 1 <= len(named) <= 2 or (named[1:] and " for " not in argument.lower()):
        raise Refused(
            'Write "substitute dave@example.org" to hand over your seat, or add "for" and a'
            " teammate's address to hand over theirs."
        )
    return substitutes.offer_seat(exchange.require_table(), exchange.player, *named)


_HANDLERS: dict[str, Handler] = {
    "board": _board,
    "help": lambda e, _: reports.help_text(),
    "rules": lambda e, _: reports.rules_text(),
    "games": lambda e, _: reports.games_of(e.player),
    "map": lambda e, _: reports.map_of(e.require_team(), e.player),
    "login": _login,
    "say": lambda e, text: talk.say(e.require_table(), e.player, text),
    "whisper": lambda e, text: talk.whisper(e.require_table(), e.player, text),
    "nudge": lambda e, _: talk.nudge(e.require_table(), e.player),
    "note": lambda e, text: notes.add(e.require_team(), e.player, text),
    "team": lambda e, name: roster.rename(e.require_team(), name),
    "new map": lambda e, _: roster.start_fresh_map(e.require_team()),
    "play": newgames.play,
    "again": newgames.again,
    "substitute": _substitute,
    "away": _away,
    "back": lambda e, _: timing.come_back(e.player),
    "timezone": lambda e, zone: timing.set_zone(e.player, zone),
    "quiet": lambda e, hours: timing.set_quiet(e.player, hours or "?"),
    "reminders": lambda e, waits: timing.set_reminders(e.player, waits),
    "name": lambda e, name: rename(e.player, name),
    "address": lambda e, address: identity.propose_address(e.player, address),
    "unsubscribe": _unsubscribe,
}
