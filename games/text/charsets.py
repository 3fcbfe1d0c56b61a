"""Turns the bytes of a mail or a file into text, trusting the bytes over their label."""

import codecs
from contextlib import suppress

# Mail apps use these labels for the larger sets that Windows really writes.
_REALLY = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "big5": "cp950",
}
_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_UNKNOWN_TO_PYTHON = {"iso-8859-8-i": "iso8859-8", "windows-874": "cp874", "windows-31j": "cp932"}
_MAIL_CHARSETS = ("cp", "iso", "gb", "euc", "koi8", "mac", "shift", "big5", "tis", "ascii")


def decode(data: bytes, label: str = "", errors: str = "replace") -> str:
    """Without a usable label: UTF-8 if it is valid, else Windows' Western page."""
    for mark, codec in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(codec, errors)
    data, label = data.removeprefix(codecs.BOM_UTF8), label.strip().lower()
    if label.startswith("utf-16") and b"\0" in data:
        little = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if little else "utf-16-be", errors)
    if data.isascii():
        if b"\x1b$" in data or label.startswith("iso-2022"):
            return data.decode("iso2022_kr" if "kr" in label else "iso2022_jp_2", "replace")
        if label.endswith("utf-7"):  # which can spell half a surrogate pair
            return data.decode("utf-7", "replace").encode(errors="replace").decode()
        return data.decode()
    with suppress(UnicodeDecodeError):
        return data.decode()  # text in another charset is almost never valid UTF-8
    codec = codec_for(label)
    if codec == "cp1252":
        mostly = data.decode("utf-8", "replace")
        if _beyond_ascii(mostly) > 2 * mostly.count("\ufffd"):
            return mostly
    return data.decode(codec, errors)


def codec_for(label: str) -> str:
    try:
        name = codecs.lookup(_UNKNOWN_TO_PYTHON.get(label, label.removeprefix("x-"))).name
    except (LookupError, ValueError):
        return "cp1252"
    return _REALLY.get(name, name) if name.startswith(_MAIL_CHARSETS) else "cp1252"


def _beyond_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))
