"""Turns the bytes of a mail or a settings file into text, and says if that took a guess."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

# Mail apps put these labels on the larger character sets that Windows really writes.
_MEANT = {
    "iso-8859-1": "cp1252",
    "iso-8859-8-i": "iso-8859-8",
    "gb2312": "gb18030",
    "ks_c_5601-1987": "cp949",
    "shift_jis": "cp932",
    "windows-874": "cp874",
}
# Python has other codecs too, such as the very slow punycode, which are not character sets.
_CHARACTER_SETS = tuple("ascii big5 cp euc gb iso koi8 mac shift tis utf".split())
# Nobody types these, so they show that the wrong character set was used.
_NEVER_TYPED = re.compile("[\x1b\x80-\x9f\ud800-\udfff]")
_SAMPLE = 64 * 1024  # bytes that chardet looks at


class Decoded(NamedTuple):
    text: str
    guessed: bool = False  # any letter beyond ASCII may be wrong


def decode(data: bytes, label: str = "") -> Decoded:
    """By the label if the bytes fit it, and otherwise by chardet."""
    data = data.removeprefix(codecs.BOM_UTF8)
    if codec := trusted_codec(data, label):
        return Decoded(data.decode(codec).removeprefix("\ufeff"))
    if label.strip().lower() == "utf-8" and not data.decode(errors="ignore").isascii():
        return Decoded(data.decode(errors="replace"), guessed=True)  # a relay has added a footer
    import chardet

    found = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=_SAMPLE, prefer_superset=True
    )
    codec = (found["encoding"] or "ascii").lower()
    text = _NEVER_TYPED.sub("\ufffd", data.decode(codec, "replace")).removeprefix("\ufeff")
    return Decoded(text, guessed=not codec.startswith("utf") or "\ufffd" in text)


def trusted_codec(data: bytes, label: str) -> str | None:
    """None if the bytes do not fit their label.

    Other text is hardly ever valid UTF-8 by accident, so that overrules the label. The exceptions
    are UTF-7, UTF-16, which has zero bytes, and ISO 2022, which has escapes.
    """
    label = label.strip().lower()
    if not (label.endswith("utf-7") or b"\0" in data or b"\x1b" in data):
        with suppress(UnicodeError):
            data.decode()
            return "utf-8"
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(_MEANT.get(label, label or "utf-8")).name
        if codec.startswith(_CHARACTER_SETS) and not _NEVER_TYPED.search(data.decode(codec)):
            return codec
    return None
