"""The text of a saved word list, whatever program saved it."""

import codecs
import re
import unicodedata

from charset_normalizer import from_bytes

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_FORMATS = {
    b"PK\x03\x04": "a spreadsheet, document or archive (such as .xlsx, .docx or .zip)",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or document (such as .xls or .doc)",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text (.rtf) document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed archive",
}
_CODE_PAGES = [
    *(f"cp{number}" for number in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 1258, 874)),
    *("cp932", "gb18030", "cp949", "cp950"),
]
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAVE_AS_TEXT = "Save the list as UTF-8 plain text (.txt or .csv), or paste the words in."


class BadList(ValueError):
    """A word list that cannot be used. The message is for the person who sent it."""


def decode(data: bytes) -> str:
    for magic, kind in _FORMATS.items():
        if data.startswith(magic):
            raise BadList(f"This file is {kind}, not plain text. {_SAVE_AS_TEXT}")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = None
    if text is None or len(_BINARY.findall(text)) > len(text) / 50:
        raise BadList(f"This file is binary, or text that cannot be decoded. {_SAVE_AS_TEXT}")
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 50:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return _code_page(data)
    return "utf-8"


def _code_page(data: bytes) -> str:
    if _is_western(data):
        return "cp1252"
    best = from_bytes(data, cp_isolation=_CODE_PAGES).best()
    return best.encoding if best else "cp1252"


def _is_western(data: bytes) -> bool:
    """Whether it reads well as Windows-1252, which detection misses given only a few accents."""
    text = data.decode("cp1252", errors="replace")
    unusual = [letter for letter in text if not letter.isascii()]
    return len(unusual) < len(text) / 4 and all(
        letter.lower() in "àáâãäåæçèéêëìíîïñòóôõöøùúûüßœ\xa0«»"
        or unicodedata.category(letter) in ("Pd", "Pi", "Pf")
        or letter in "•·…"
        for letter in unusual
    )
