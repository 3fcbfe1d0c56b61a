"""Sends through a provider's API with Anymail, over one HTTP session."""

from typing import Any

from anymail.exceptions import AnymailError
from anymail.message import AnymailMessage
from django.conf import settings
from django.utils.module_loading import import_string

from games.outbound import links
from games.outbound.carriers import labels
from games.outbound.carriers.base import Bounced, Paused
from games.outbound.carriers.provider_errors import failure
from games.outbound.post import Post

# The outbox does the retrying. boto3's own would outlast a mail's lease.
_BOTO_CONFIG = {"connect_timeout": 10, "read_timeout": 30, "retries": {"total_max_attempts": 1}}


class ProviderCarrier:
    def __init__(self, name: str) -> None:
        self._name = name
        self._backend: Any = None

    def send(self, post: Post) -> None:
        if self._backend is None:
            self.connect()
        message = self._message(post)
        try:
            self._backend.send_messages([message])
        except AnymailError as error:
            raise failure(error) from None
        # Anymail lets Postmark's refusal of a recipient pass if it cannot read the wording.
        response = message.anymail_status.esp_response
        if getattr(response, "status_code", None) == 422:
            raise Bounced(response.text)

    def connect(self) -> None:
        """Checks the settings. The provider sees the key only with the first mail."""
        self.close()
        options = {}
        if self._name == "amazon_ses":
            chosen = settings.ANYMAIL.get("AMAZON_SES_CLIENT_PARAMS", {})
            options["client_params"] = chosen | {"config": _BOTO_CONFIG | chosen.get("config", {})}
        try:
            backend = import_string(f"anymail.backends.{self._name}.EmailBackend")(**options)
            backend.open()
        except Exception as problem:  # boto3 reports bad parameters as any kind of error
            raise Paused(f"the ANYMAIL_ settings are wrong: {problem}") from None
        self._backend = backend

    def close(self) -> None:
        if self._backend is not None:
            self._backend.close()
            self._backend = None

    def _message(self, post: Post) -> Any:
        message = AnymailMessage(
            subject=post.subject,
            body=post.text,
            from_email=post.sender,
            to=[post.to],
            reply_to=[f"{links.SENDER_NAME} <{post.reply_to}>"],
            headers={name: value for name, value in post.headers.items() if name != "Date"},
        )
        message.attach_alternative(post.html, "text/html")
        if label := labels.label(post):
            message.metadata = {labels.KEY: label}
        if self._name != "amazon_ses":  # where the configuration set decides
            message.track_clicks = message.track_opens = False  # sign-in links stay as they are
        return message
