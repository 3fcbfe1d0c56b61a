"""What is done before Django's own checks."""

from django.conf import global_settings, settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse

from games.web.middleware import Handler


def health_on_any_host(respond: Handler) -> Handler:
    """A load balancer names the machine, not the site. These two answers use no host name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info in ("/healthz", "/healthz/mail"):
            request.META["HTTP_HOST"] = "localhost"
        return respond(request)

    return middleware


def limit_forms(respond: Handler) -> Handler:
    """Holds pages to Django's usual size limit, which the settings raise for the webhooks.

    Someone who is signed in, or is at the practice mailbox, may still upload a larger file.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        large = length.isdecimal() and int(length) > global_settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if large and not request.path_info.startswith("/webhooks/"):
            trusted = settings.DUET_PRACTICE or request.user.is_authenticated
            if not (trusted and request.content_type == "multipart/form-data"):
                raise RequestDataTooBig("The form is too large.")
        return respond(request)

    return middleware
