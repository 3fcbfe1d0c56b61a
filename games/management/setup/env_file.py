"""Changes some settings in a `.env` file, however broken, and keeps the rest of it."""

import os
import re
import tempfile
from contextlib import suppress
from io import StringIO
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from games.text.decoding import decode

_NEEDS_NO_QUOTES = re.compile(r"[\w@%+:/.,~\[\]-]*")


def read(path: Path) -> dict[str, str]:
    return {entry.key.upper(): entry.value or "" for entry in _entries(path) if entry.key}


def update(path: Path, values: dict[str, str]) -> None:
    """The file is replaced whole or not at all, and only its owner can read it."""
    # These go first, where a quote that another line leaves open cannot swallow them.
    text = "".join(f"{name}={_quoted(value)}\n" for name, value in values.items())
    replaced = re.compile(rf"(?im)^[ \t]*(export[ \t]+)?({'|'.join(values)})\b.*\n?")
    for entry in _entries(path):
        original = entry.original.string
        if entry.error:
            text += replaced.sub("", original)
        elif (entry.key or "").upper() in values:
            text += "\n" * original.removesuffix(original.lstrip()).count("\n")
        else:
            text += original
    _replace(path.resolve(), text.removesuffix("\n") + "\n")


def _entries(path: Path) -> list[Binding]:
    text = decode(path.read_bytes()).text if path.exists() else ""
    return list(parse_stream(StringIO(text, newline=None)))


def _quoted(value: str) -> str:
    if _NEEDS_NO_QUOTES.fullmatch(value):
        return value
    return '"' + re.sub(r'(["\\])', r"\\\1", value) + '"'


def _replace(path: Path, text: str) -> None:
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.")  # mode 0600
    try:
        with os.fdopen(descriptor, "wb") as draft:
            with suppress(OSError):  # under sudo, the server's user must still be able to read it
                os.fchown(descriptor, path.stat().st_uid, path.stat().st_gid)
            draft.write(text.encode())
            draft.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
