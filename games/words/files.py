"""Turns a file or pasted text into sheets of cells, or says why it cannot be read."""

import re
from typing import NamedTuple

from games.text.translation import gettext_noop
from games.words import delimited, workbooks
from games.words.cells import Sheet
from games.words.problems import MAX_BYTES, BadList, ListProblem

TEXTS = (".txt", ".csv", ".tsv", ".tab")
SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
DOCUMENTS = (".docx", ".doc", ".odt", ".pages", ".rtf", ".pdf")

# The encodings that can only be guessed. The preview offers them all under these names.
CODE_PAGES = {
    "cp1252": gettext_noop("Western (Windows)"),
    "mac-roman": gettext_noop("Western (Mac Roman)"),
    "cp850": gettext_noop("Western (DOS 850)"),
    "cp437": gettext_noop("Western (DOS 437)"),
    "iso8859-15": gettext_noop("Western (ISO 8859-15)"),
    "cp1250": gettext_noop("Central European (Windows)"),
    "iso8859-2": gettext_noop("Central European (ISO 8859-2)"),
    "cp852": gettext_noop("Central European (DOS 852)"),
    "mac-latin2": gettext_noop("Central European (Mac)"),
    "cp1254": gettext_noop("Turkish (Windows)"),
    "cp857": gettext_noop("Turkish (DOS 857)"),
    "mac-turkish": gettext_noop("Turkish (Mac)"),
    "cp1257": gettext_noop("Baltic (Windows)"),
    "cp775": gettext_noop("Baltic (DOS 775)"),
    "cp1251": gettext_noop("Cyrillic (Windows)"),
    "koi8-u": gettext_noop("Cyrillic (KOI8)"),
    "cp866": gettext_noop("Cyrillic (DOS 866)"),
    "mac-cyrillic": gettext_noop("Cyrillic (Mac)"),
    "cp1253": gettext_noop("Greek (Windows)"),
    "cp737": gettext_noop("Greek (DOS 737)"),
    "mac-greek": gettext_noop("Greek (Mac)"),
    "cp1255": gettext_noop("Hebrew (Windows)"),
    "cp1256": gettext_noop("Arabic (Windows)"),
    "cp1258": gettext_noop("Vietnamese (Windows)"),
    "cp874": gettext_noop("Thai (Windows)"),
    "cp932": gettext_noop("Japanese (Shift JIS)"),
    "euc_jis_2004": gettext_noop("Japanese (EUC)"),
    "gb18030": gettext_noop("Chinese (GB 18030)"),
    "big5hkscs": gettext_noop("Chinese (Big5)"),
    "cp949": gettext_noop("Korean (Windows)"),
}
# These are rare, and Western lists get taken for them, so they are only ever chosen.
_NEVER_GUESSED = {"mac-turkish", "mac-latin2", "cp1258", "big5hkscs"}
_UNICODE = {
    **dict.fromkeys(("ascii", "utf-8", "utf-8-sig"), "UTF-8"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "UTF-16"),
    **dict.fromkeys(("utf-32", "utf-32-le", "utf-32-be"), "UTF-32"),
}
_CONTENT_TYPES = {
    "text/csv": ".csv",
    "text/tab-separated-values": ".tsv",
    "application/vnd.ms-excel": ".xls",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
    "application/vnd.oasis.opendocument.spreadsheet": ".ods",
}
# Files that people send by mistake, so that the refusal can say what they sent.
_UNREAD_KINDS = {
    rb"PK\x03\x04.*word/(?:document|_rels)": ListProblem.WORD,
    rb"PK\x03\x04.*ppt/(?:presentation|slides|_rels)": ListProblem.SLIDES,
    rb"PK\x03\x04.*opendocument\.(?:text|presentation)": ListProblem.OPEN_DOCUMENT,
    rb"PK\x03\x04.*Index(?:/\w+\.iwa|\.zip)": ListProblem.IWORK,
    rb"PK\x03\x04(?!.*(?:xl/|\[Content_Types]|opendocument|content\.xml))": ListProblem.ARCHIVE,
    rb"\xd0\xcf\x11\xe0.*W\0o\0r\0d\0D\0o\0c\0u\0": ListProblem.DOCUMENT,
    rb"%PDF-": ListProblem.PDF,
    rb"\{\\rtf": ListProblem.RICH_TEXT,
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|\0\0\0.ftyp": ListProblem.PICTURE,
    rb"\x1f\x8b": ListProblem.COMPRESSED,
    rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:\?xml|!doctype|html|table)\b": ListProblem.MARKUP,
}


class ListFile(NamedTuple):
    sheets: list[Sheet]
    encoding: str = ""  # for a text file: UTF-8, UTF-16, UTF-32, or a key of CODE_PAGES
    is_typed: bool = False  # it was typed or pasted into a mail or a form


def suffix_of(name: str, content_type: str) -> str:
    """Blank unless an attachment is of a kind that people keep lists in."""
    name = name.strip().lower()
    named = (suffix for suffix in (*TEXTS, *SPREADSHEETS, *DOCUMENTS) if name.endswith(suffix))
    return next(named, _CONTENT_TYPES.get(content_type.partition(";")[0].strip().lower(), ""))


def read(source: bytes | str, code_page: str = "") -> ListFile:
    """`code_page` is a player's choice or a mail's label. It replaces our guess at an encoding."""
    if isinstance(source, str):
        _check_size(source[: MAX_BYTES + 1].encode(errors="replace"))
        return ListFile([delimited.read(source)], is_typed=True)
    for signature, kind in _UNREAD_KINDS.items():
        if re.match(signature, source[:MAX_BYTES], re.DOTALL):
            raise BadList(ListProblem.UNREAD_KIND(kind=kind()), ListProblem.SAVE_AS_TEXT())
    _check_size(source)
    if source.startswith((workbooks.ZIP_SIGNATURE, workbooks.XLS_SIGNATURE)):
        return ListFile(workbooks.read(source))
    codec = _detect_encoding(source)
    if codec in CODE_PAGES and code_page in CODE_PAGES:
        codec = code_page
    # A wrong guess can turn a letter into a control code, which must not vanish from its word.
    text = re.sub("[\x80-\x9f]", "\ufffd", source.decode(codec, "replace"))
    return ListFile([delimited.read(text)], _UNICODE.get(codec, codec))


def _check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BadList(ListProblem.TOO_LARGE(most=MAX_BYTES // 1000))


def _detect_encoding(data: bytes) -> str:
    import chardet  # It takes 12 MB, and most processes never read a file.

    codec = chardet.detect(
        data,
        max_bytes=MAX_BYTES,
        include_encodings=[*_UNICODE, *(CODE_PAGES.keys() - _NEVER_GUESSED)],
        compat_names=False,
        prefer_superset=False,
    )["encoding"]
    if codec is None:
        raise BadList(ListProblem.BINARY(), ListProblem.SAVE_AS_TEXT())
    return codec
