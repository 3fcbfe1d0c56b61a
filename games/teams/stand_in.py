"""The computer takes over one side of a running game, once the other side agrees."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from games.models import Kind, Outbound, Outcome, Player, Question, Table
from games.models.question import SeatComputer
from games.outbound import backlog, outbox
from games.outbound.answer import Answer
from games.play import computer, seats
from games.rules import Side
from games.wording import Ask, Message, Notice, Refusal, Refused

GONE_AFTER = timedelta(days=7)  # by then the last of the usual reminders has gone out


def likely_side(table: Table, player: Player) -> Side:
    """The other side if that has gone, or if the player is waiting for it. Else their own."""
    own = table.require_scene(player).view.side
    waiting = table.duet.position.to_move == (own.other,)
    return own.other if waiting or has_gone(table, own.other) else own


def has_gone(table: Table, side: Side) -> bool:
    """Whether nobody there gets our mail, or they have kept the game waiting without a word."""
    people = table.players(side)
    if not any(person.gets_mail for person in people):
        return True
    if side not in table.duet.position.to_move or not backlog.is_read(writers=people):
        return False
    latest = table.game.moves.values_list("at", flat=True).last() or table.game.created_at
    turn_mail = Outbound.objects.filter(game=table.game, player__in=people, kind=Kind.TURN)
    if turn_mail.filter(state=Outbound.State.WAITING).exists():
        return False
    told = turn_mail.aggregate(at=Max("sent_at"))["at"] or latest
    since = max(latest, told, *(person.away_until or latest for person in people))
    return timezone.now() - since >= GONE_AFTER


def propose(table: Table, player: Player, side: Side) -> Answer:
    """Asks the side that the player is not on. If that has gone, the player is asked to confirm."""
    own = table.require_scene(player).view.side
    check(table, side)
    leaving = table.players(side)
    if side is own and leaving[1:]:
        raise Refused(Refusal.COMPUTER_PLAYS_ALONE())
    lines = Ask.COMPUTER.phrases(leaving=leaving)
    seated = [seat.pk for seat in table.seated]
    if side is not own and has_gone(table, side):
        moves = table.game.move_count  # a move by them shows that they are back
        question = Question.ask(SeatComputer(side, seated), lines, move_count=moves)
        return Answer(question=question, outcome=Outcome.ASKED, detail=question.lines[0])
    asked = table.players(own.other)
    if not any(person.gets_mail for person in asked):
        raise Refused(Refusal.NOBODY_REACHABLE(names=asked))
    lines = lines if side is own else Ask.COMPUTER_FOR_YOU.phrases()
    question = Question.ask(SeatComputer(side, seated, player.pk), lines)
    news = Message.of(Notice.COMPUTER_PROPOSED, name=player)
    outbox.queue_all(
        outbox.draft(Kind.NOTICE, person, news, game=table.game, question=question)
        for person in asked
    )
    notice = Notice.COMPUTER_ASKED_ABOUT if side is own else Notice.COMPUTER_ASKED_FOR_SEAT
    sent = Message.of(notice, asked=asked, leaving=leaving)
    return Answer(sent, detail=sent.title)


def check(table: Table, side: Side) -> None:
    if table.computer:
        raise Refused(Refusal.COMPUTER_IS_PLAYING())
    seats.check_substitute(table, computer.player(), side)


def agree(table: Table, player: Player, asked: SeatComputer) -> Message:
    if list(asked.seated) != [seat.pk for seat in table.seated]:
        raise Refused(Refusal.SEATS_HAVE_CHANGED())
    return hand_over(table, Side(asked.side), player)


def decline(table: Table, player: Player, asked: SeatComputer) -> None:
    """Tells whoever proposed it, if they are still playing."""
    for other in table.others(player):
        if other.pk == asked.by:
            news = Message.of(Notice.COMPUTER_DECLINED, name=player)
            outbox.queue(Kind.NOTICE, other, news, game=table.game)


def hand_over(table: Table, side: Side, by: Player) -> Message:
    """Tells everyone but `by`. The team's lineup stays as it is."""
    check(table, side)
    news = Message.of(Notice.COMPUTER_HAS_SEAT, leaving=table.players(side))
    outbox.queue_all(
        outbox.draft(Kind.NOTICE, other, news, game=table.game) for other in table.others(by)
    )
    for seat in table.seated:
        if seat.side == side:
            seats.leave(seat)
    seats.join(table, computer.player(), side)
    return news
