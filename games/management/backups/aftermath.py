"""What a restore has to do about the time that it undoes."""

from datetime import datetime

from django.db import transaction

from games.models import Game, Inbound, Kind, MailboxCursor, Seat
from games.outbound import outbox
from games.wording import Message, Notice


@transaction.atomic
def settle(made_at: datetime) -> None:
    """Marks the mail that may be read a second time, and tells the players of running games."""
    Inbound.objects.waiting().update(before_restore=True)
    MailboxCursor.objects.update(restored=True)
    seats = Seat.objects.filter(game__state__in=Game.RUNNING, left_at=None)
    outbox.queue_all(
        outbox.draft(
            Kind.NOTICE,
            seat.player,
            Message.of(Notice.RESTORED, day=seat.player.local(made_at).date()),
            game=seat.game,
        )
        for seat in seats.select_related("player", "game").iterator(500)
    )
