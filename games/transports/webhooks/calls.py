"""Takes one call to a webhook. Anymail checks who it is from, and reads its tracking events."""

from base64 import b64decode
from typing import Any

from anymail.exceptions import AnymailAPIError
from django.core.exceptions import BadRequest, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError
from django.utils.module_loading import import_string

from games.transports.webhooks import mail, reports
from games.transports.webhooks.faults import our_work
from games.transports.webhooks.payloads import READERS

# Anymail raises its error for what is not from SNS. The others are Django's, for a bad form.
_UNREADABLE = (
    AnymailAPIError,
    BadRequest,
    MultiPartParserError,
    TooManyFieldsSent,
    TooManyFilesSent,
)
_CLASS_NAMES = {
    "mailersend": "MailerSend",
    "sendgrid": "SendGrid",
    "sparkpost": "SparkPost",
    "unisender_go": "UnisenderGo",
}


def take(request: HttpRequest, provider: str, hook: str) -> None:
    """Raises SuspiciousOperation for a wrong signature, and OurFault if the fault is ours."""
    view = _anymail_view(provider, hook)
    try:
        request.body  # noqa: B018  Django keeps the body only if it is read before the form
        view.run_validators(request)
        # Mandrill posts mail and events to the same address.
        has_mail = hook == "inbound" or provider == "mandrill"
        events = list(READERS[provider](view, request) if has_mail else view.parse_events(request))
    except _UNREADABLE as problem:
        raise ValueError from problem
    for event in events:
        if isinstance(event, mail.Arrival):
            mail.keep(event)
        else:
            reports.record(provider, view.esp_name, event)


@our_work()
def _anymail_view(provider: str, hook: str) -> Any:
    if provider == "amazon_ses":
        return import_string(f"{__package__}.amazon_ses.Ses{hook.title()}View")()
    name = _CLASS_NAMES.get(provider, provider.title())
    kind = "Combined" if provider == "mandrill" else hook.title()
    view = import_string(f"anymail.webhooks.{provider}.{name}{kind}WebhookView")()
    if provider == "postal":  # so that a bad key in our settings is not taken for a bad payload
        from cryptography.hazmat.primitives.serialization import load_der_public_key

        load_der_public_key(b64decode(view.webhook_key))
    return view
