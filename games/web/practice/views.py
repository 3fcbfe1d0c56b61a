"""The practice mailbox's pages."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.safestring import mark_safe
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from games.outbound import emails
from games.text import addresses, listed
from games.text.strings import in_words
from games.web.access import get_or_post, local_only
from games.web.forms import PageForms, number_in
from games.web.game import onlookers
from games.web.practice import mailbox
from games.web.practice.forms import INBOX_FORMS, LOBBY_FORMS

# A mail's styles and its picture are inline. It may run nothing and load nothing.
_LETTER_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none';"
    " frame-ancestors 'self'; sandbox allow-same-origin allow-top-navigation-by-user-activation"
)
_REPLY_LINK = re.compile(r'<a href="mailto:[^"]*?body=')
_GAME_LINK = re.compile(r'(<a [^>]*?href="[^"]*/games/[\w-]+/)"')


@local_only
@get_or_post
def lobby(request: HttpRequest) -> HttpResponse:
    page = PageForms(request, LOBBY_FORMS, None)
    return page.submit() or page.render("web/practice/lobby.html", {"tabs": mailbox.tabs()})


@local_only
@get_or_post
def inbox(request: HttpRequest) -> HttpResponse:
    try:
        address = addresses.clean(request.GET.get("of", ""))
    except ValueError:
        return redirect("practice")
    page = PageForms(request, INBOX_FORMS, address)
    return onlookers.note_inbox(page.submit() or _show_inbox(request, page, address), address)


def _show_inbox(request: HttpRequest, page: PageForms[str], address: str) -> HttpResponse:
    """A poll names the mail that is being answered, which stays open until the box is empty."""
    answering, stamp = number_in(request.GET.get("answering")), mailbox.stamp()
    stamp_behind = f"{stamp}-{answering}"
    if request.GET.get("since") in (stamp, stamp_behind):
        return HttpResponse(status=204)
    mails, asked_for = mailbox.mail_to(address), answering or number_in(request.GET.get("mail"))
    shown = (mails.filter(pk=asked_for) if asked_for else mails).first()
    envelopes = mailbox.envelopes(mails)
    older = shown.pk if shown and shown.pk != envelopes[0].number else None
    email, tabs = emails.unpack(shown.copy) if shown else None, mailbox.tabs(address)
    at_ease = shown is not None and not mailbox.wants_a_reply(shown)
    up_next = [tab.address for tab in tabs if at_ease and tab.asked and tab.address != address]
    links = (format_html('<a href="{}">{}</a>', _query(other), other) for other in up_next)
    context = {
        "address": address,
        "tabs": tabs,
        "up_next": mark_safe(listed(links, "or")),
        "newest": _query(address),
        "envelopes": envelopes,
        "older": older,
        "overtaken": shown and not older and mailbox.is_overtaken(shown),
        "number": shown and shown.pk,
        "email": email,
        "mail_in": email.extra_headers["Content-Language"] if email else "",
        "as_text": request.GET.get("as") == "text",
        "held": mailbox.held_news(address).exists(),
        "delay": in_words(settings.DUET_NEWS_DELAY),
        "reading": mailbox.unread_replies(),
        "stamp": stamp_behind if answering and older else stamp,
    }
    return page.render("web/practice/inbox.html", context)


def _query(address: str) -> str:
    return "?" + urlencode({"of": address})


@local_only
@require_safe
@xframe_options_sameorigin
def letter(request: HttpRequest, number: int) -> HttpResponse:
    """A mail's HTML part, for a frame. Its reply links fill the inbox's reply box instead."""
    mail = get_object_or_404(mailbox.copies(), pk=number)
    reply_box = escape(reverse("inbox", query={"of": mail.to, "mail": mail.pk, "reply": ""}))
    email = emails.unpack(mail.copy)
    html = _REPLY_LINK.sub(lambda _: f'<a href="{reply_box}', emails.html_of(email))
    html = _GAME_LINK.sub(rf'\1?as={mail.player_id}"', html)
    for image in emails.images_of(email):
        data = f"data:{image.get_content_type()};base64,{''.join(str(image.get_payload()).split())}"
        html = html.replace(f'src="cid:{image["Content-ID"].strip("<>")}"', f'src="{data}"')
    html = html.replace("<head>", '<head><base target="_top">', 1)
    language = email.extra_headers["Content-Language"]
    headers = {"Content-Security-Policy": _LETTER_POLICY, "Content-Language": language}
    return HttpResponse(html, headers=headers)
