"""Who may post to a webhook."""

from base64 import b64encode

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare


def missing_secrets() -> list[str]:
    """The settings without which the webhooks are off."""
    needed = ["WEBHOOK_SECRET"]
    if settings.DUET_PROVIDER == "mailgun":
        needed.append("MAILGUN_WEBHOOK_SIGNING_KEY")
    return [f"ANYMAIL_{name}" for name in needed if not settings.ANYMAIL.get(name)]


def secrets() -> list[str]:
    """Each is `user:password`. There are two while one is being replaced."""
    chosen = settings.ANYMAIL.get("WEBHOOK_SECRET", [])
    return [str(secret) for secret in (chosen if isinstance(chosen, list) else [chosen])]


def knows_secret(request: HttpRequest) -> bool:
    """Anymail checks this too, but only once the body has been read."""
    scheme, _, proof = request.headers.get("Authorization", "").partition(" ")
    return scheme.lower() == "basic" and any(
        constant_time_compare(proof.strip(), b64encode(secret.encode())) for secret in secrets()
    )
