"""The computer takes over one side of a running game, once the other side agrees."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from games.models import Game, Kind, Outbound, Outcome, Player, Question, Round
from games.models.question import SeatComputer
from games.outbound import backlog, outbox
from games.outbound.outbox import Answer
from games.play import computer, seats
from games.rules import Side
from games.wording import Ask, Message, Notice, Refusal, Refused

GONE_AFTER = timedelta(days=7)  # by then the last of the usual reminders has gone out


def likely_side(game: Game, player: Player) -> Side:
    """The other side if that has gone, or if the player is waiting for it. Else their own."""
    own = game.require_scene(player).view.side
    waiting = game.duet.position.to_move == (own.other,)
    return own.other if waiting or has_gone(game, own.other) else own


def has_gone(game: Game, side: Side) -> bool:
    """Whether nobody there gets our mail or is still in the club, or they have fallen silent."""
    people = game.players(side)
    if not any(person.gets_mail for person in people):
        return True
    if game.round and _have_left(game.round, people):
        return True
    if side not in game.duet.position.to_move or not backlog.is_read(writers=people):
        return False
    latest = game.moves.values_list("at", flat=True).last() or game.created_at
    turn_mail = Outbound.objects.filter(game=game, player__in=people, kind=Kind.TURN)
    if turn_mail.filter(state=Outbound.State.WAITING).exists():
        return False
    told = turn_mail.aggregate(at=Max("sent_at"))["at"] or latest
    since = max(latest, told, *(person.away_until or latest for person in people))
    return timezone.now() - since >= GONE_AFTER


def _have_left(current: Round, people: list[Player]) -> bool:
    leavers = current.club.members.filter(player__in=people, left_at__gte=current.dealt_at)
    return leavers.count() == len(people)


def propose(game: Game, player: Player, side: Side) -> Answer:
    """Asks the side that the player is not on. If that has gone, the player is asked to confirm."""
    own = game.require_scene(player).view.side
    check(game, side)
    leaving = game.players(side)
    if side is own and leaving[1:]:
        raise Refused(Refusal.COMPUTER_PLAYS_ALONE())
    lines = Ask.COMPUTER.phrases(leaving=leaving)
    seated = [seat.pk for seat in game.seated]
    if side is not own and has_gone(game, side):
        moves = game.move_count  # a move by them shows that they are back
        question = Question.ask(SeatComputer(side, seated), lines, move_count=moves)
        return Answer(question=question, outcome=Outcome.ASKED, detail=question.lines[0])
    asked = game.players(own.other)
    if not any(person.gets_mail for person in asked):
        raise Refused(Refusal.NOBODY_REACHABLE(names=asked))
    lines = lines if side is own else Ask.COMPUTER_FOR_YOU.phrases()
    question = Question.ask(SeatComputer(side, seated, player.pk), lines)
    news = Message.of(Notice.COMPUTER_PROPOSED, name=player)
    outbox.queue_all(
        outbox.draft(Kind.NOTICE, person, news, game=game, question=question) for person in asked
    )
    notice = Notice.COMPUTER_ASKED_ABOUT if side is own else Notice.COMPUTER_ASKED_FOR_SEAT
    sent = Message.of(notice, asked=asked, leaving=leaving)
    return Answer(sent, detail=sent.title)


def check(game: Game, side: Side) -> None:
    if game.computer:
        raise Refused(Refusal.COMPUTER_IS_PLAYING())
    seats.check_substitute(game, computer.player(), side)


def agree(game: Game, player: Player, asked: SeatComputer) -> Message:
    if list(asked.seated) != [seat.pk for seat in game.seated]:
        raise Refused(Refusal.SEATS_HAVE_CHANGED())
    return hand_over(game, Side(asked.side), player)


def decline(game: Game, player: Player, asked: SeatComputer) -> None:
    """Tells whoever proposed it, if they are still playing."""
    for other in game.others(player):
        if other.pk == asked.by:
            news = Message.of(Notice.COMPUTER_DECLINED, name=player)
            outbox.queue(Kind.NOTICE, other, news, game=game)


def hand_over(game: Game, side: Side, by: Player) -> Message:
    """Tells everyone but `by`. The team's lineup stays as it is."""
    check(game, side)
    news = Message.of(Notice.COMPUTER_HAS_SEAT, leaving=game.players(side))
    outbox.queue_all(outbox.draft(Kind.NOTICE, other, news, game=game) for other in game.others(by))
    for seat in game.seated:
        if seat.side == side:
            seats.leave(seat)
    seats.join(game, computer.player(), side)
    return news
