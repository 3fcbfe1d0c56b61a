"""Word lists as spreadsheets save them."""

import csv
import io
import zipfile
from pathlib import Path

from openpyxl import Workbook

from games.words.lists import draft
from games.words.problems import BadList

WORDS = (
    "ranch,doll,stop,resign,yes,ice cream,crème,tiger,piano,whale,storm,bridge,apple,moon,castle,"
    "glove,robot,violin,desert,anchor,pepper,ladder,comet,tunnel,mirror,candle,jungle,helmet"
).split(",")
CARDS = tuple(word.upper() for word in WORDS)
# LibreOffice saved these. Each has the sheets About, Hidden and Ours, and formulas below the words.
WORKBOOKS = sorted((Path(__file__).parents[1] / "words/workbooks").iterdir())
WORKBOOK_CARDS = (*CARDS, "1984", "X-RAY")
XLSX = "vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def read_list(source):
    """Raises BadList for a list that a player could not save as it is."""
    parsed = draft(source).parsed
    if parsed.problem:
        raise BadList(parsed.problem)
    return parsed


def table(heading, *columns, words=WORDS):
    """`columns` are formats, which may use {word}, {n}, {kind}, {who} and {other}."""
    rows = [
        [
            column.format(
                word=word,
                n=n,
                kind=("thing", "place", "animal", "food")[n * n % 7 % 4],
                who=("Alice", "Bob")[n % 2],
                other=f"{word[::-1]}o",
            )
            for column in columns
        ]
        for n, word in enumerate(words, 1)
    ]
    return [heading.split(","), *rows] if heading else rows


CATEGORIES = table("Category,Word,Added by", "{kind}", "{word}", "{who}")


def as_csv(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def as_xlsx(rows=None, /, **sheets):
    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, lines in (sheets or {"Sheet1": rows}).items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for line in lines:
            sheet.append([int(c) if str(c).isdecimal() else c or None for c in line])
    book.save(saved)
    return saved.getvalue()


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def members_of(workbook):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
