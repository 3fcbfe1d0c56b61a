"""The webhooks' views. They answer 200 only once a mail or a report is stored."""

import json
import logging
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, RequestDataTooBig, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.urls import re_path
from django.views.decorators.csrf import csrf_exempt

from games.text.providers import PROVIDERS
from games.transports.webhooks import access
from games.transports.webhooks.faults import OurFault

log = logging.getLogger(__name__)

_MALFORMED = (AttributeError, ImproperlyConfigured, LookupError, TypeError, ValueError)


@csrf_exempt
def inbound(request: HttpRequest, provider: str) -> HttpResponse:
    return _answer(request, provider, "inbound")


@csrf_exempt
def tracking(request: HttpRequest, provider: str) -> HttpResponse:
    return _answer(request, provider, "tracking")


def _answer(request: HttpRequest, name: str, hook: str) -> HttpResponse:
    if name != settings.DUET_PROVIDER or hook not in PROVIDERS[name].webhooks:
        return _plain(404, "This webhook is off.")
    if _is_ping(request, name):
        return _plain(200, "ok")
    if access.missing_secrets(name, hook):
        return _plain(404, "This webhook is off.")
    if access.secrets() and not access.knows_secret(request):
        return _unauthorised()
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    if not access.secrets() and _length(request) > 4 * settings.DUET_MAX_SIZE + 2**20:
        return _plain(413, "This is too large.")  # a signature is checked only after reading
    try:
        from games.transports.webhooks import calls  # Anymail is large

        calls.take(request, name, hook)
    except RequestDataTooBig:
        return _plain(413, "This is too large.")
    except SuspiciousOperation as problem:
        reason = str(problem).partition(" (for url")[0]  # Mandrill's goes on to give the secret
        log.warning("A webhook call was refused: %s", reason)
        return _unauthorised()
    except Exception as problem:
        cause = problem.__cause__ if isinstance(problem, OurFault) else problem
        # Only the kind of error, unless it is about the settings: its text may quote the mail.
        why = cause if isinstance(cause, ImproperlyConfigured) else type(cause).__name__
        log.error("A call to the %s webhook failed: %s", hook, why)
        if isinstance(problem, _MALFORMED):
            return _plain(400, f"This is not what {name} posts to its {hook} webhook.")
        return _plain(503, "This cannot be stored now; please try again later.")
    return _plain(200, "ok")


def _is_ping(request: HttpRequest, name: str) -> bool:
    """Some providers try a new webhook before they tell the key that they will sign it with."""
    if name == "mailersend" and _length(request) < 10_000:
        with suppress(*_MALFORMED, RecursionError):
            return bool(json.loads(request.body)["type"] == "webhook.test")
    return (name, request.method) in (("mandrill", "HEAD"), ("unisender_go", "GET"))


def _length(request: HttpRequest) -> int:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    return int(length) if length.isdecimal() else 0


def _unauthorised() -> HttpResponse:
    """Postmark would give a mail up after a 403. SNS sends its secret only after a challenge."""
    response = _plain(401, "The secret is missing or wrong.")
    response["WWW-Authenticate"] = 'Basic realm="webhooks"'
    return response


def _plain(status: int, text: str) -> HttpResponse:
    return HttpResponse(f"{text}\n", status=status, content_type="text/plain")


urlpatterns = [
    # Mailgun posts raw mail to an address that ends in "mime".
    re_path(r"^(?P<provider>\w+)/inbound(?:_mime)?/?$", inbound),
    re_path(r"^(?P<provider>\w+)/tracking/?$", tracking),
]
