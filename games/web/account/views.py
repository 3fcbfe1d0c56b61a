"""Signing in by a mailed link, the settings page, and unsubscribing."""

from django.conf import settings
from django.contrib import auth
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.utils import translation
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.accounts import address_changes, signin, subscription
from games.clock.durations import write_durations
from games.models import Kind, Outbound, Pause, Player, Silence
from games.outbound import links
from games.teams import proposals
from games.web.access import get_or_post, signed_in
from games.web.account.forms import DESTINATION, SETTINGS_FORMS, SignInForm, on_this_site
from games.web.forms import PageForms, redirect_with
from games.web.language import of_visitor
from games.web.repeats import once

_WHY_SILENT: dict[str, object] = {
    Silence.UNSUBSCRIBED: pgettext_lazy("why no mail is sent", "unsubscribed"),
    Silence.BOUNCED: pgettext_lazy("why no mail is sent", "bounced"),
    Silence.COMPLAINED: pgettext_lazy("why no mail is sent", "complained"),
    Silence.SUPPRESSED: pgettext_lazy("why no mail is sent", "suppressed"),
}


@get_or_post
def sign_in(request: HttpRequest) -> HttpResponse:
    page = PageForms(request, {"link": SignInForm}, None)
    return page.submit() or page.render("web/account/sign_in.html", {})


@require_safe
def check_your_mail(request: HttpRequest, about: str) -> HttpResponse:
    context = {"about": about, "paused": Pause.objects.exists()}
    return render(request, "web/account/check_mail.html", context)


@get_or_post
def sign_in_link(request: HttpRequest, secret: str) -> HttpResponse:
    if request.method != "POST" and signin.is_live(secret):
        return render(request, "web/account/link.html")
    player = signin.redeem(secret) if request.method == "POST" else None
    if player is None or not player.is_active:
        context = {"expired": True, "forms": {"link": SignInForm(request, None)}}
        return render(request, "web/account/sign_in.html", context, status=410)
    auth.login(request, player)
    wanted = on_this_site(request.GET.get("next") or request.COOKIES.get(DESTINATION, ""))
    response = HttpResponseRedirect(wanted or "/")
    response.delete_cookie(DESTINATION)
    return response


@require_POST
@once
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    translation.activate(of_visitor(request))
    return redirect_with(request, "/", _("You are signed out. Your games go on by mail."))


@signed_in
def player_settings(request: HttpRequest, player: Player) -> HttpResponse:
    page = PageForms(request, SETTINGS_FORMS, player)
    if done := page.submit():
        return done
    if request.method == "POST":
        player.refresh_from_db()  # a refusal rolls back the row, but not this copy of it
    usual = write_durations(settings.DUET_REMINDERS).replace(",", ", ")
    context = {
        "aliases": list(player.aliases.order_by("email").values_list("email", flat=True)),
        "moving_to": address_changes.pending_address(player),
        "usual_reminders": usual or pgettext("reminders", "none"),
        "why_silent": _WHY_SILENT.get(player.silence),
    }
    return page.render("web/account/settings.html", context)


@csrf_exempt
@get_or_post
def unsubscribe(request: HttpRequest, number: int, proof: str) -> HttpResponse:
    """One click (RFC 8058). The proof in the link stands in for a login and for CSRF."""
    mail = get_object_or_404(Outbound.objects.select_related("player"), pk=number)
    moved_since = mail.to not in ("", mail.player.email)
    if moved_since or not constant_time_compare(proof, links.unsubscribe_proof(mail)):
        raise Http404
    translation.activate(mail.player.effective_language)
    invitation = mail.kind == Kind.INVITATION
    stop = proposals.refuse_all if invitation else subscription.unsubscribe
    done = stop(mail.player) if request.method == "POST" else None
    return render(request, "web/account/unsubscribe.html", {"invitation": invitation, "done": done})
