"""What every template may use."""

from django.conf import settings
from django.http import HttpRequest

from games.web.practice.guard import admits


def site(request: HttpRequest) -> dict[str, object]:
    return {"practice": admits(request), "public_address": settings.DUET_ADDRESS}
