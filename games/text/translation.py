"""gettext for code that may not import Django, or that every mail runs.

Text is English until the app sets `backend`.
"""

from collections.abc import Callable
from functools import lru_cache
from gettext import NullTranslations
from typing import Any

backend: Any = NullTranslations()
active_language: Callable[[], str | None] = str


def gettext(message: str) -> str:
    return remembered(active_language(), message)


@lru_cache(maxsize=8192)
def remembered(language: str | None, message: str) -> str:
    """Django looks through a chain of catalogues each time, and a mail has fifty texts."""
    return str(backend.gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return str(backend.ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    return str(backend.pgettext(context, message))


def gettext_noop(message: str) -> str:
    """Puts `message` in the catalogues, for code that translates it later."""
    return message
