"""What a monitor asks, and the banner on pages. Both are public, and hold no names."""

import time
from functools import lru_cache

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import MailboxCursor
from games.wording.notices import Trouble
from games.workers import health


@require_safe
@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    try:
        MailboxCursor.objects.exists()
    except (DatabaseError, InterfaceError):
        connection.close()
        return HttpResponse("no database\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
@never_cache
def mail(request: HttpRequest) -> HttpResponse:
    try:
        found = health.gauges()
    except (DatabaseError, InterfaceError):
        connection.close()
        return JsonResponse({"ok": False, "database": {"ok": False}}, status=503)
    ok = all(gauge.ok for gauge in found.values())
    report = {"ok": ok, **{name: gauge._asdict() for name, gauge in found.items()}}
    return JsonResponse(report, status=200 if ok else 503)


def banner() -> list[str]:
    """What has been stuck for an hour. The database is asked at most once a sweep."""
    sweep = min(settings.DUET_SWEEP.total_seconds(), 60)
    return [Trouble[name.upper()]() for name in stuck_during(int(time.monotonic() / sweep))]


@lru_cache(maxsize=1)
def stuck_during(sweep: int) -> list[str]:
    try:
        return health.stuck()
    except (DatabaseError, InterfaceError):  # a page that needs no database is still shown
        return []
