"""Who is mailed about a position, and how soon."""

from collections.abc import Iterator

from django.conf import settings
from django.utils import timezone

from games import partner
from games.models import Club, ComputerTurn, Game, Kind, Outbound, Player, Round, Seat
from games.outbound import outbox, reminders
from games.rules import Phase, Position, Turn, Undo, find_fault
from games.wording import Message, Notice, Refusal


def after_moves(game: Game, before: Position, mover: Player, *, answered: bool) -> None:
    """`answered` says that the mover is getting the new position as an answer."""
    outbox.cancel_overtaken(game)
    outbox.queue_all(_drafts(game, before, mover, answered))
    if game.round and game.over:
        Club.lock(game.round.club_id)  # which is always locked before its round
        Round.objects.filter(pk=game.round.pk).update(wake_at=timezone.now())
    if game.computer and (game.over or not mover.is_computer):
        call_computer(game)


def arrival(game: Game, seat: Seat, *, answered: bool = False) -> list[Outbound]:
    """The mail for someone who has just sat down. The computer is called instead."""
    if seat.player.is_computer:
        if seat.side in game.to_move:
            call_computer(game)
        return []
    position = [] if answered else [outbox.draft(Kind.TURN, seat.player, game=game)]
    return position + _reminder(game, seat)


def restart_reminders(game: Game) -> None:
    """Starts the reminders again in a game that has gone to sleep."""
    waiting = [seat.player for seat in game.seated if seat.side in game.to_move]
    reminded = [player for player in waiting if player.reminder_schedule]
    if reminded and not any(reminders.next_time(game, player) for player in reminded):
        game.active_at = timezone.now()
        game.save(update_fields=["active_at"])
        Outbound.objects.unwritten().filter(
            game=game, kind=Kind.REMINDER
        ).delete()  # held by quiet hours
        outbox.queue_all(mail for player in reminded for mail in reminders.drafts(game, player))


def is_computers_move(game: Game) -> bool:
    """Where either side may give the clue, it gives one only after it has guessed."""
    seat, position = game.computer, game.duet.position
    if seat is None or seat.side not in position.to_move or _unknown_clue(game):
        return False
    if position.phase is Phase.CLUE and len(position.to_move) > 1:
        return bool(position.turns) and position.turns[-1].giver != seat.side
    return True


def _unknown_clue(game: Game) -> Turn | None:
    """One that the computer found waiting when it sat down, and that can still be withdrawn."""
    seat, position = game.computer, game.duet.position
    if seat is None or position.phase is not Phase.GUESS:
        return None
    turn = position.turns[-1]
    stands = turn.giver == seat.side or find_fault(position, turn.giver, Undo())
    return None if stands or partner.knows_clue(turn.word, position.language) else turn


def ask_for_another_clue(game: Game) -> list[Outbound]:
    if (turn := _unknown_clue(game)) is None:
        return []
    news = Message.saying(Refusal.COMPUTER_LACKS_CLUE(word=turn.word.upper()), Refusal.UNDO_FIRST())
    givers = game.players(turn.giver)
    return [outbox.draft(Kind.NOTICE, giver, news, game=game) for giver in givers]


def call_computer(game: Game, *, is_asked: bool = False) -> None:
    """To move if it has to, or to explain itself after the end."""
    if game.over or is_computers_move(game) or _unknown_clue(game):
        due = {"wake_at": timezone.now(), "tries": 0, "is_asked": is_asked}
        ComputerTurn.objects.update_or_create(game=game, defaults=due)


def _drafts(game: Game, before: Position, mover: Player, answered: bool) -> Iterator[Outbound]:
    now = game.duet.position
    new_task = (now.phase, len(now.turns)) != (before.phase, len(before.turns))
    new_task |= mover.is_computer  # the mail that told of the task may have waited for this move
    later = timezone.now() + settings.DUET_NEWS_DELAY
    movers_side = game.require_scene(mover).view.side
    for seat in game.seated:
        has_to_move, is_mover = seat.side in game.to_move, seat.player_id == mover.pk
        yield from _reminder(game, seat)
        if is_mover and (answered or not (has_to_move or now.over)):
            continue
        by_teammate = seat.side == movers_side and not is_mover
        message = Message.saying(Notice.TEAMMATE_MOVED(name=mover)) if by_teammate else None
        # Whoever is pondering a withdrawn clue has to hear at once.
        if now.over or ((has_to_move or now.withdrawn) and new_task and not is_mover):
            yield outbox.draft(Kind.TURN, seat.player, message, game=game)
        else:
            yield outbox.draft(Kind.NEWS, seat.player, message, game=game, due=later)


def _reminder(game: Game, seat: Seat) -> list[Outbound]:
    return reminders.drafts(game, seat.player) if seat.side in game.to_move else []
