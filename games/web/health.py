"""What a monitor asks."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe


@require_safe
def ready(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")
