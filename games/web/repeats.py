"""Makes a repeat of a form harmless: a double tap gets the first tap's answer."""

import hashlib
import json
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone

from games.models import Receipt

SIGNS_IN_AGAIN_FOR = timedelta(minutes=2)


def once(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a POST with a ticket from `{% once %}`. A repeat waits for the first to commit.

    Only a redirect is kept, since a view that answers with a page has changed nothing.
    """

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if request.method != "POST" or not request.POST.get("once"):
            return view(request, **route)
        with transaction.atomic():
            receipt, first = Receipt.objects.get_or_create(digest=_digest(request))
            if not first:
                return _repeat(request, receipt)
            before = request.user.pk
            response = view(request, **route)
            if isinstance(response, HttpResponseRedirect):
                _keep(request, response, receipt, signed_in=request.user.pk not in (None, before))
            else:
                receipt.delete()
            return response

    return guarded


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in renews the CSRF token, which a second tap then no longer matches."""
    receipts = Receipt.objects.filter(player=request.user.pk or 0, digest=_digest(request))
    if receipt := receipts.first():
        return _repeat(request, receipt)
    return render(request, "403_csrf.html", status=403)


def _digest(request: HttpRequest) -> str:
    files = [(name, upload.name, upload.size) for name, upload in request.FILES.items()]  # type: ignore[union-attr]
    posted = [request.get_full_path(), sorted(request.POST.lists()), files]
    return hashlib.sha256(json.dumps(posted).encode()).hexdigest()


def _keep(
    request: HttpRequest, response: HttpResponseRedirect, receipt: Receipt, *, signed_in: bool
) -> None:
    receipt.location, receipt.signed_in = response.url, signed_in
    receipt.player_id = request.user.pk
    receipt.messages = [(one.level, str(one)) for one in messages.get_messages(request)]
    receipt.cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    receipt.save()
    _say(request, receipt)  # reading the messages has used them up


def _repeat(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    """The browser has dropped the first answer, and perhaps its cookies too."""
    recent = timezone.now() - receipt.at < SIGNS_IN_AGAIN_FOR
    if receipt.signed_in and recent and receipt.player not in (None, request.user):
        auth.login(request, receipt.player)
    list(messages.get_messages(request))  # if they did arrive, the messages are not shown twice
    _say(request, receipt)
    response = HttpResponseRedirect(receipt.location)
    for cookie in receipt.cookies:
        response.cookies.load(cookie)
    return response


def _say(request: HttpRequest, receipt: Receipt) -> None:
    for level, text in receipt.messages:
        messages.add_message(request, level, text)
