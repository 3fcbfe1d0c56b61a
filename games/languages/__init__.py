"""The languages that the server speaks. Each is a folder here: see docs/languages.md. Pure."""

import gettext
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

ENGLISH = "en"
ROOT = Path(__file__).parent


@cache
def codes() -> tuple[str, ...]:
    """English first."""
    found = (path.parent.name for path in ROOT.glob("*/language.toml"))
    return tuple(sorted(found, key=lambda code: (code != ENGLISH, code)))


@cache
def table(code: str, name: str) -> dict[str, Any]:
    """The TOML file `name` in a language's folder, or nothing if there is none."""
    path = ROOT / code / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def own_name(code: str) -> str:
    return str(table(code, "language")["name"])


def find(text: str) -> str | None:
    """The language that `text` names, by a code such as `de-AT` or a name such as `Deutsch`."""
    typed = _plain(text)
    region_free = typed.replace("_", "-").partition("-")[0] if len(typed) <= 6 else typed
    return _by_name().get(typed) or (region_free if region_free in codes() else None)


def translated(code: str, message: str) -> str:
    """`message` in that language, whichever one is active."""
    return _catalogue(code).gettext(message)


@cache
def _by_name() -> dict[str, str]:
    return {
        _plain(name): code
        for code in codes()
        for name in (own_name(code), *table(code, "language")["also_called"])
    }


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("django", ROOT, [code], fallback=True)


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.strip()[:40].casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))
