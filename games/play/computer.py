"""The computer in a seat: which games it can play, and taking its turns."""

import logging
from collections.abc import Mapping, Sequence
from copy import copy

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games import languages, partner
from games.models import ComputerTurn, Game, Player
from games.models.transactions import atomic_without_fsync
from games.outbound import outbox
from games.outbound.retries import retry_time
from games.play import moves, notify
from games.rules import Move, Side
from games.text.addresses import COMPUTER
from games.wording import Refusal, Refused

log = logging.getLogger(__name__)

MOST_NAMED = 8  # of the words that it does not know


def player() -> Player:
    return Player.objects.get_or_create(email=COMPUTER, defaults={"consented": True})[0]


def check_alone(lineup: Mapping[Side, Sequence[Player]]) -> None:
    if any(group[1:] and any(one.is_computer for one in group) for group in lineup.values()):
        raise Refused(Refusal.COMPUTER_PLAYS_ALONE())


def check_words(language: str, words: Sequence[str] = ()) -> None:
    if language != languages.ENGLISH:
        raise Refused(Refusal.COMPUTER_NEEDS_ENGLISH(language=languages.own_name(language)))
    if unknown := partner.unknown_words(words) if words else None:
        named = unknown[:MOST_NAMED]
        raise Refused(Refusal.COMPUTER_LACKS_WORDS(count=len(unknown), words=named))


def take_a_due_turn() -> bool:
    """Whether there was one. A turn that a crash cuts short is taken again, after a wait."""
    if not ComputerTurn.objects.exists():  # the usual case, and a quicker query
        return False
    due = ComputerTurn.objects.filter(wake_at__lte=timezone.now()).order_by("wake_at").first()
    if due is None:
        return False
    unchanged = ComputerTurn.objects.filter(pk=due.pk, wake_at=due.wake_at)
    tries = min(due.tries + 1, 9999)
    with atomic_without_fsync():
        claimed = unchanged.update(wake_at=retry_time(tries), tries=tries)
    try:
        if claimed:
            seen = Game.load(due.game_id)
            _play(seen, _think(seen))
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        log.exception("The computer could not move in game %s, and will try again", due.game_id)
    return True


def _think(game: Game) -> list[Move]:
    """Its whole turn, with no lock held. It is shown its own side's view after each move."""
    ahead, turn = copy(game), []
    while notify.is_computers_move(ahead) and ahead.computer:
        side = Side(ahead.computer.side)
        if (move := partner.next_move(ahead.duet.view(side))) is None:
            break
        ahead.duet = ahead.duet.play(side, move)
        turn.append(move)
    return turn


def _play(seen: Game, turn: Sequence[Move]) -> None:
    with atomic_without_fsync():
        game = Game.lock(seen.pk)
        pending = ComputerTurn.objects.filter(game=game)
        if game.move_count != seen.move_count:
            pending.update(wake_at=timezone.now(), tries=0)
            return
        if seat := game.computer:
            for move in turn:
                count = game.move_count
                moves.submit(game, seat.player, [move], seen=count, confirmed=True, by_mail=False)
        pending.delete()
        outbox.release_held(game)
