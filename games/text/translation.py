"""gettext for code that may not import Django. Text is English until the app sets `backend`."""

from gettext import NullTranslations
from typing import Any

backend: Any = NullTranslations()


def gettext(message: str) -> str:
    return str(backend.gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return str(backend.ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    return str(backend.pgettext(context, message))


def gettext_noop(message: str) -> str:
    """Puts `message` in the catalogues, for code that translates it later."""
    return message
