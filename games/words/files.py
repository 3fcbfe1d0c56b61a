"""What kind of file a list came in, and its sheets."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from games.words import code_pages, delimited, workbooks
from games.words.cells import Sheet
from games.words.problems import MAX_BYTES, BadList, ListProblem

TEXTS = (".txt", ".csv", ".tsv", ".tab")
SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
DOCUMENTS = (".docx", ".doc", ".odt", ".pages", ".rtf", ".pdf")

_TYPES = {
    "text/csv": ".csv",
    "text/tab-separated-values": ".tsv",
    "application/vnd.ms-excel": ".xls",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
    "application/vnd.oasis.opendocument.spreadsheet": ".ods",
}
_ZIP = b"PK\x03\x04"
_ZIPPED = {  # by the name of a member, which even the start of a file shows
    rb"xl/workbook\.bin": ListProblem.BINARY_WORKBOOK,
    rb"xl/(?:workbook|worksheets|_rels|sharedStrings|styles)": None,
    rb"word/(?:document|_rels)": ListProblem.WORD,
    rb"ppt/(?:presentation|slides|_rels)": ListProblem.SLIDES,
    rb"vnd\.oasis\.opendocument|META-INF/manifest\.xml": ListProblem.OPEN_DOCUMENT,
    rb"Index/\w+\.iwa|Index\.zip": ListProblem.IWORK,
}
_FORMATS = {
    rb"\xd0\xcf\x11\xe0": ListProblem.DOCUMENT,
    rb"%PDF-": ListProblem.PDF,
    rb"\{\\rtf": ListProblem.RICH_TEXT,
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|\0\0\0.ftyp": ListProblem.PICTURE,
    rb"\x1f\x8b": ListProblem.COMPRESSED,
    rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:\?xml|!doctype|html|table)\b": ListProblem.MARKUP,
}
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class ListFile(NamedTuple):
    sheets: list[Sheet]
    encoding: str = ""  # of a text file: UTF-8, UTF-16, UTF-32, or a key of CODE_PAGES
    is_typed: bool = False  # into a mail or a form


def suffix_of(name: str, content_type: str) -> str:
    """Blank unless an attachment is of a kind that people keep lists in."""
    name = name.strip().lower()
    named = (suffix for suffix in (*TEXTS, *SPREADSHEETS, *DOCUMENTS) if name.endswith(suffix))
    return next(named, _TYPES.get(content_type.partition(";")[0].strip().lower(), ""))


def read(source: bytes | str, encoding: str = "", label: str = "") -> ListFile:
    """`encoding` is used if the file is not Unicode. `label` is a mail's word for it."""
    if isinstance(source, str):
        _check_size(source[: MAX_BYTES + 1].encode(errors="replace"))
        return ListFile([delimited.read(_repaired(source))], is_typed=True)
    if kind := _unread_kind(source[:MAX_BYTES]):
        raise BadList(ListProblem.UNREAD_KIND(kind=kind()), ListProblem.SAVE_AS_TEXT())
    _check_size(source)
    if source.startswith(_ZIP):
        return ListFile(workbooks.read(source))
    with suppress(UnicodeDecodeError):
        text, encoding = _decode(source, encoding, label)
        if len(_BINARY.findall(text)) <= len(text) / 50:
            return ListFile([delimited.read(_repaired(text))], encoding)
    raise BadList(ListProblem.BINARY(), ListProblem.SAVE_AS_TEXT())


def _check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BadList(ListProblem.TOO_LARGE(most=MAX_BYTES // 1000))


def _unread_kind(data: bytes) -> ListProblem | None:
    if data.startswith(_ZIP):
        kinds = (kind for member, kind in _ZIPPED.items() if re.search(member, data))
        return next(kinds, None if b"[Content_Types].xml" in data else ListProblem.ARCHIVE)
    return next((kind for start, kind in _FORMATS.items() if re.match(start, data)), None)


def _decode(data: bytes, chosen: str, label: str) -> tuple[str, str]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32"), "UTF-32"
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if marked or abs(data[::2].count(0) - data[1::2].count(0)) > len(data) / 50:
        little = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16" if marked else "utf-16-le" if little else "utf-16-be"), "UTF-16"
    data = data.removeprefix(codecs.BOM_UTF8)
    text = data.decode(errors="replace")
    lost = text.count("\ufffd") - data.count("\ufffd".encode())
    if not lost or sum(not letter.isascii() for letter in text) > 4 * lost:
        return text, "UTF-8"
    if chosen not in code_pages.CODE_PAGES:
        named = ""
        with suppress(LookupError, ValueError):
            named = codecs.lookup(label).name.replace("-", "_")
        chosen = code_pages.guess(data, named)
    return data.decode(chosen, "replace"), chosen


def _repaired(text: str) -> str:
    """Undoes a spreadsheet's reading UTF-8 as Windows' Western page, which gives CAFÃ‰."""
    if re.search("[ÃÅÐÑ][^\0-\x7f]|â€", text):
        with suppress(UnicodeError):
            return text.encode("cp1252").decode()
    return text
