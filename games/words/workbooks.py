"""An .xlsx workbook into rows of cells, within limits on the work that a small file can cause."""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from games.words import delimited
from games.words.cells import Row, Sheet, without_markup
from games.words.layout import width_of
from games.words.problems import BadList, ListProblem

_MOST_XML = 5_000_000  # bytes, unpacked
_MOST_TAGS = 300_000
_MOST_SHEETS = 30
_MOST_CELLS = 2_000_000  # with the empty ones, and one for each row
_MOST_TEXT = 1_000_000  # characters
_SHEET = re.compile(rb"[<:]sheet\s")

# It warns of each feature that it would not save again.
warnings.filterwarnings("ignore", module="openpyxl")


def read(data: bytes) -> list[Sheet]:
    """The sheets that are visible and hold anything."""
    from openpyxl import load_workbook  # slow to import, and seldom needed

    try:
        book = load_workbook(_bounded(data), read_only=True, data_only=True, keep_links=False)
        sheets = list(_sheets(book))
    except BadList:
        raise
    except Exception:  # zipfile and openpyxl raise errors of every kind for a damaged file
        raise BadList(ListProblem.DAMAGED(), ListProblem.SAVE_AS_TEXT()) from None
    return [delimited.unpacked(sheet) for sheet in sheets if sheet.rows] or [Sheet([])]


def _bounded(data: bytes) -> BytesIO:
    """A copy of the workbook's XML alone. It is measured as it unpacks, as its sizes may lie."""
    copy, room, tags, sheets = BytesIO(), _MOST_XML, [0], 0
    with ZipFile(BytesIO(data)) as packed, ZipFile(copy, "w") as unpacked:
        for name in dict.fromkeys(packed.namelist()):
            if not name.endswith((".xml", ".rels")) or name.startswith("customXml/"):
                continue
            if packed.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("Other methods unpack without a limit")
            with packed.open(name) as part:
                xml = part.read(room + 1)
            if b"<!DOCTYPE" in xml or b"\0" in xml:
                raise BadZipFile("No spreadsheet declares entities, or writes UTF-16")
            room, sheets = room - len(xml), sheets + len(_SHEET.findall(xml))
            tags.append(xml.count(b"<"))
            if room < 0 or sum(tags) > _MOST_TAGS or sheets > _MOST_SHEETS:
                raise BadList(ListProblem.HUGE_WORKBOOK())
            unpacked.writestr(name, xml)
    if sheets * max(tags) > 4 * _MOST_TAGS:  # every sheet may name the same part
        raise BadList(ListProblem.HUGE_WORKBOOK())
    return copy


def _sheets(book: Any) -> Iterator[Sheet]:
    cells_left, text_left = _MOST_CELLS, _MOST_TEXT
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = []
        for line, cells in enumerate(sheet.iter_rows(), 1):
            filled = [cell for cell in cells if cell.value is not None]
            cells_left -= len(cells) + 1
            text_left -= sum(cell.column + len(str(cell.value)) for cell in filled)
            if cells_left < 0 or text_left < 0:
                raise BadList(ListProblem.HUGE_WORKBOOK())
            width = filled[-1].column if filled else 0
            texts = tuple(_text(cell.value) for cell in cells[:width])
            if any(map(str.strip, texts)):
                rows.append(Row(line, texts, all(cell.font and cell.font.b for cell in filled)))
        yield Sheet(_evened(rows), sheet.title)


def _evened(rows: list[Row]) -> list[Row]:
    """With their empty cells, as the same table has in a CSV file."""
    width = width_of(rows)
    return [row._replace(cells=row.cells + ("",) * (width - len(row.cells))) for row in rows]


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case float():
            return f"{value:.15g}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
    text = re.sub(r"_x00[01][0-9A-F]_", " ", str(value))  # Excel's escapes of control characters
    return without_markup(text)
