"""The practice mailbox shows everybody's mail, so only this machine's own browser may see it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse

from games.servers import is_loopback

# A proxy or a tunnel connects from loopback on somebody else's behalf.
_RELAYED = ("forwarded", "x-forwarded-", "via", "x-real-ip", "cf-connecting-ip", "true-client-ip")


def admits(request: HttpRequest) -> bool:
    return (
        bool(settings.DUET_PRACTICE)
        and is_loopback(request.META.get("REMOTE_ADDR", ""))
        and not any(name.lower().startswith(_RELAYED) for name in request.headers)
    )


def local_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if not admits(request):
            raise Http404
        return view(request, **route)

    return guarded
