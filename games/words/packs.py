"""The word packs that come with the server."""

from functools import cache
from importlib.resources import files

SHIPPED: tuple[str, ...] = ("standard", "simple")


@cache
def shipped(name: str) -> tuple[str, ...]:
    """A pack's words, in capitals. Raises KeyError for a name that is not in SHIPPED."""
    if name not in SHIPPED:
        raise KeyError(name)
    return tuple(files("games.words").joinpath(f"{name}.txt").read_text("utf-8").splitlines())
