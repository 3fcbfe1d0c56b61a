"""What came of a form that was posted, so that a repeat of it gets the same answer."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.models.player import Player


class Receipt(models.Model):
    LIFETIME = timedelta(days=1)

    digest = models.CharField(max_length=64, unique=True)  # of the ticket, the path and the fields
    at = models.DateTimeField(default=timezone.now, db_index=True)
    location = models.TextField(blank=True)
    messages = models.JSONField(default=list)  # each one's level and text
    cookies = models.JSONField(default=list)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="receipts")
    signed_in = models.BooleanField(default=False)  # the form signed `player` in
