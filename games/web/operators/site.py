"""The admin site. Operators sign in by link, like everyone else."""

from typing import Any

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponseRedirect
from django.urls import URLPattern, URLResolver, reverse

from games.models import Game, Inbound, Outbound, Player
from games.web.operators.mail import InboundAdmin, OutboundAdmin
from games.web.operators.people import GameAdmin, PlayerAdmin

_KEPT_PAGES = ("index", "login", "app_list", "jsi18n")


class Operators(admin.AdminSite):
    site_header = site_title = "Duet by Mail"
    index_title = "For operators"
    final_catch_all_view = enable_nav_sidebar = False

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """Without passwords, autocompletion and the rest of what editing needs."""
        return [
            url
            for url in super().get_urls()
            if isinstance(url, URLResolver) or url.name in _KEPT_PAGES
        ]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponseRedirect:
        index = reverse("admin:index")
        if self.has_permission(request):
            return HttpResponseRedirect(index)
        if request.user.is_authenticated:
            raise Http404
        return HttpResponseRedirect(reverse("sign-in", query={"next": index}))

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Django's own guard looks up its sign-out page, which this site does not have."""
        guarded = super().admin_view(view, cacheable)

        def for_operators(request: HttpRequest, *args: Any, **route: Any) -> Any:
            if not self.has_permission(request):
                return self.login(request)
            return guarded(request, *args, **route)

        return for_operators


operators = Operators()
operators.register(Inbound, InboundAdmin)
operators.register(Outbound, OutboundAdmin)
operators.register(Player, PlayerAdmin)
operators.register(Game, GameAdmin)
