"""What a carrier is, and the ways in which sending fails."""

from typing import Protocol

from games.outbound.post import Post

NO_MAIL_GOES_OUT = "No mail can go out: "  # starts the stored error when the route is at fault


class Undelivered(Exception):
    """Its text is for the operator."""


class Deferred(Undelivered):
    """This mail may go through later."""


class Rejected(Undelivered):
    """This mail will never go through, but the address is not to blame."""


class Bounced(Rejected):
    """The address does not take mail."""


class Unreachable(Deferred):
    """No mail can go out for now."""

    def __str__(self) -> str:
        return NO_MAIL_GOES_OUT + super().__str__()


class Paused(Unreachable):
    """A failed login or a sending cap. Mail waits for as long as it takes."""


class Carrier(Protocol):
    def send(self, post: Post) -> None:
        """Raises a kind of Undelivered."""

    def close(self) -> None: ...
