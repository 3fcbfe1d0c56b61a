"""Practice players get their mail in the practice mailbox, and real players never do."""

from django.conf import settings
from django.db.models import Q

from games.models import Player
from games.text.addresses import COMPUTER


def is_practising(player: Player) -> bool:
    """Settles it for somebody new: like the people they play with, or else like this server."""
    if player.practice is None:
        company = Q(teams__players=player) | Q(proposals__invitations__player=player)
        others = Player.objects.filter(company).exclude(practice=None).exclude(email=COMPUTER)
        kinds = set(others.values_list("practice", flat=True))
        player.practice = all(kinds) if kinds else bool(settings.DUET_PRACTICE)
        player.save(update_fields=["practice"])
    return player.practice
