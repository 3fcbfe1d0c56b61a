"""What a reply would play, worked out with no database: extraction, the reader and vetting."""

from functools import cache
from typing import NamedTuple

from games.models import Deal, Game, Inbound, Kind, Outbound, Player, Seat
from games.outbound import emails
from games.play.moves import apply_moves
from games.play.vetting import vet
from games.reading.results import Understood
from games.replies import dispatch
from games.replies.reply import parse_reply
from games.rules import Side, write_move
from games.wording import Message, Refused
from tests.support import deals
from tests.support.mail import Mail, reply


class Played(NamedTuple):
    at_once: str = ""
    after_a_yes: str = ""


def reply_to_turn(script, side, typed, **headers):
    """`side` answers its turn email, in a game on the fixed deal after `script`."""
    side, game = Side(side), _game(script)
    (player,) = game.players(side)
    copy, mail = _turn_email(script, side)
    original = Outbound(player=player, game=game, copy=copy)
    raw = reply(mail, typed, **headers).as_bytes()
    parsed = parse_reply(Inbound(raw=raw, sender=mail.to, replies_to=original, game=game))
    parsed.game = game
    reading = dispatch.read(parsed)
    if parsed.machine or not reading.moves:
        return Played()
    try:
        plan = vet(game.scene(side), reading.moves)
    except Refused:
        return Played()
    result = apply_moves(game, side, plan.moves)
    if plan.doubts or not isinstance(reading, Understood):
        return Played("", _short(result.played))
    return Played(_short(result.played), _short(result.pending.moves if result.pending else ()))


def _game(script):
    game = Game(pk=1, code="memory", mission="Prague", turns=9, mistakes=9)
    seats = [
        Seat(game=game, player=Player(pk=number, email=address), side=side)
        for number, (side, address) in enumerate(
            zip(Side, (deals.ALICE, deals.BOB), strict=True), 1
        )
    ]
    game.deal = Deal(words=list(deals.WORDS))
    game.all_seats, game.duet = seats, deals.duet(script)
    return game


@cache
def _turn_email(script, side):
    game = _game(script)
    (player,) = game.players(side)
    email = emails.build(Outbound(kind=Kind.TURN, player=player), Message(), game)
    return emails.pack(email), Mail(player.email, emails.as_bytes(email))


def _short(moves):
    return deals.shorthand(map(write_move, moves))
