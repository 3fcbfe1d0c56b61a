"""The computer in a seat: which games it can play, and taking its turns."""

import logging
from collections.abc import Mapping, Sequence
from copy import copy

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games import languages, partner
from games.models import ComputerTurn, Game, Player, Team
from games.models.transactions import atomic_without_fsync
from games.outbound import outbox
from games.outbound.retries import retry_time
from games.partner import Style
from games.play import moves, notify
from games.rules import Move, Side, read_move
from games.text.addresses import COMPUTER
from games.wording import Message, Notice, Refusal, Refused

log = logging.getLogger(__name__)

MOST_NAMED = 8  # of the words that it does not know


def player() -> Player:
    return Player.objects.get_or_create(email=COMPUTER, defaults={"consented": True})[0]


def check_alone(lineup: Mapping[Side, Sequence[Player]]) -> None:
    if any(group[1:] and any(one.is_computer for one in group) for group in lineup.values()):
        raise Refused(Refusal.COMPUTER_PLAYS_ALONE())


def check_words(language: str, words: Sequence[str] = ()) -> None:
    if not partner.plays(language):
        raise Refused(Refusal.COMPUTER_NEEDS_ENGLISH(language=languages.own_name(language)))
    if unknown := partner.unknown_words(words, language) if words else None:
        named = unknown[:MOST_NAMED]
        raise Refused(Refusal.COMPUTER_LACKS_WORDS(count=len(unknown), words=named))


def set_style(team: Team, style: Style) -> Message:
    """It holds from the computer's next move, in all of the team's games."""
    team.computer_style = style
    team.save(update_fields=["computer_style"])
    return Message.of(Notice[f"COMPUTER_{style.name}"])


def has_a_due_turn() -> bool:
    if not ComputerTurn.objects.exists():  # the usual case, and a quicker query
        return False
    return ComputerTurn.objects.filter(wake_at__lte=timezone.now()).exists()


def take_a_due_turn() -> bool:
    """Whether there was one. A turn that a crash cuts short is taken again, after a wait.

    In a finished game, its turn is to explain itself.
    """
    due = ComputerTurn.objects.filter(wake_at__lte=timezone.now()).order_by("wake_at").first()
    if due is None:
        return False
    unchanged = ComputerTurn.objects.filter(pk=due.pk, wake_at=due.wake_at)
    tries = min(due.tries + 1, 9999)
    with atomic_without_fsync():
        claimed = unchanged.update(wake_at=retry_time(tries), tries=tries)
    try:
        if claimed and (seen := Game.load(due.game_id)).over:
            _explain(seen)
        elif claimed:
            _play(seen, _think(seen, due.is_asked), due.is_asked)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        log.exception("The computer could not move in game %s, and will try again", due.game_id)
    return True


def _think(game: Game, is_asked: bool) -> list[Move]:
    """Its whole turn, with no lock held. It is shown its own side's view after each move."""
    style = Style(game.team.computer_style) if game.team else Style.NORMAL
    ahead, turn = copy(game), list[Move]()
    while notify.is_computers_move(ahead) and ahead.computer:
        side = Side(ahead.computer.side)
        move = partner.next_move(ahead.duet.view(side), style, asked=is_asked and not turn)
        if move is None:
            break
        ahead.duet = ahead.duet.play(side, move)
        turn.append(move)
    return turn


def _play(seen: Game, turn: Sequence[Move], was_asked: bool) -> None:
    with atomic_without_fsync():
        game = Game.lock(seen.pk)
        pending = ComputerTurn.objects.filter(game=game)
        is_asked = pending.filter(is_asked=True).exists()
        if game.move_count != seen.move_count or is_asked != was_asked:
            pending.update(wake_at=timezone.now(), tries=0)
            return
        if seat := game.computer:
            for move in turn:
                count = game.move_count
                moves.submit(game, seat.player, [move], seen=count, confirmed=True, by_mail=False)
        if not game.over:
            pending.delete()
            outbox.queue_all(notify.ask_for_another_clue(game))
            outbox.release_held(game)


def _explain(game: Game) -> None:
    found = []
    if seat := game.computer:
        played = [(Side(move.side), read_move(move.fields)) for move in game.loaded_moves]
        its_own = {move.number for move in game.loaded_moves if move.player_id == seat.player_id}
        found = partner.reasons(game.replay([]), played, its_own, Side(seat.side))
    with atomic_without_fsync():
        Game.objects.filter(pk=game.pk).update(stored_reasons=found)
        ComputerTurn.objects.filter(game=game).delete()
        outbox.release_held(game)
