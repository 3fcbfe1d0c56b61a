"""What each provider's module works with."""

from typing import Any, Literal, NamedTuple, Protocol

from django.http import HttpRequest

Verdict = Literal["bounce", "complaint"] | None


class Call(HttpRequest):
    """A request read whole. Django's upload limit, right for pages, is below a mail's size."""

    body = b""

    def __init__(self, request: HttpRequest) -> None:
        super().__init__()
        self.META, self.method = request.META, request.method
        self.content_type, self.content_params = request.content_type, request.content_params
        self.body = request.read()


class Arrival(NamedTuple):
    raw: bytes
    recipients: list[str]  # of the envelope
    sender: str | None  # of the envelope, if the provider says


class Provider(Protocol):
    VIEWS: str  # the dotted path of Anymail's views, up to "Inbound" or "Tracking"

    def arrival(self, view: Any, call: Call) -> Arrival | None:
        """Has `view` check the call first. None if it brings no mail."""

    def verdict(self, event: Any) -> Verdict:
        """Only what shows that the address takes no mail, or does not want ours."""
