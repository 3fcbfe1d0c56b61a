"""One-click unsubscribe (RFC 8058). The proof in the link stands in for a login and for CSRF."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import csrf_exempt

from games.accounts import subscription
from games.models import Kind, Outbound
from games.outbound import links
from games.teams import proposals
from games.web.access import get_or_post


@csrf_exempt
@get_or_post
def unsubscribe(request: HttpRequest, number: int, proof: str) -> HttpResponse:
    mail = get_object_or_404(Outbound.objects.select_related("player"), pk=number)
    if not constant_time_compare(proof, links.unsubscribe_proof(mail)):
        raise Http404
    invitation = mail.kind == Kind.INVITATION
    stop = proposals.refuse_all if invitation else subscription.unsubscribe
    done = stop(mail.player) if request.method == "POST" else None
    return render(request, "web/account/unsubscribe.html", {"invitation": invitation, "done": done})
