"""Workbooks, files that are not read, and letters in old encodings."""

import codecs
import json
import random
from datetime import datetime
from zipfile import ZIP_STORED

import pytest

from games.words.lists import Choices, ListNote, draft
from games.words.problems import BadList
from tests.support.spreadsheets import (
    CARDS,
    CATEGORIES,
    WORDS,
    WORKBOOK_CARDS,
    WORKBOOKS,
    as_xlsx,
    members_of,
    read_list,
    table,
    zipped,
)

WESTERN, CENTRAL = "cp1252 mac_roman cp850 cp437", "cp1250 iso8859_2 cp852 mac_latin2"
ENGLISH = " ".join(word for word in WORDS if word.isascii())
SPELLINGS = {
    "año niño árbol corazón montaña camión león pájaro": WESTERN,
    "école forêt château hôpital île garçon rivière": WESTERN,
    "äpfel bär tür käse löwe brücke": WESTERN,
    "äpple björn båt fågel sjö": WESTERN,
    "café": WESTERN,
    "piñata zürich": WESTERN,
    "o’clock": "cp1252 mac_roman",
    "jabłko żaba książka łódź słońce miś": CENTRAL,
    "žába loď měsíc kočka myš klíč řeka": CENTRAL,
    "béka könyv hajó tűz föld kígyó erdő": CENTRAL,
    "kurbağa güneş yıldız köpek ağaç çiçek": "cp1254 cp857",
    "яблоко лягушка книга лодка солнце луна звезда": "cp1251 koi8_u cp866 mac_cyrillic",
}
SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize("words", SPELLINGS)
def test_a_guessed_encoding_is_warned_of_and_the_right_one_can_be_chosen(words):
    for encoding in SPELLINGS[words].split():
        choices = Choices(encoding=codecs.lookup(encoding).name)
        for case in (str.lower, str.title, str.upper):
            text = case("\r\n".join(f"{ENGLISH} {words}".split()))
            if text.encode(encoding, "ignore").decode(encoding) == text:
                guessed, chosen = draft(data := text.encode(encoding)), draft(data, choices)
                warned = ListNote.GUESS in [warning.code for warning in guessed.warnings()]
                assert warned or guessed.parsed == read_list(text), (encoding, case)
                assert (chosen.parsed, chosen.warnings()) == (read_list(text), []), (encoding, case)


def test_the_warning_names_the_encoding_and_the_words_to_check():
    (warning,) = draft("\n".join(WORDS).encode("cp1252")).warnings()
    assert "guessed Western (Windows), so check the spelling of CRÈME" in warning


def test_unicode_is_no_guess_and_cannot_be_overruled():
    read = draft("\n".join(WORDS).encode(), Choices(encoding="cp850"))
    assert (read.parsed.words, read.notes()) == (CARDS, ["We read the file as UTF-8."])
    assert draft("\n".join(WORDS).encode()).warnings() == []


def test_utf8_that_a_spreadsheet_took_for_western_is_refused():
    with pytest.raises(BadList, match=r"Line 7 has a letter that was lost.*CRÃ¨ME"):
        read_list("\n".join(WORDS).encode().decode("cp1252").encode())


def test_letters_that_were_saved_as_question_marks_are_refused():
    with pytest.raises(BadList, match="Line 1 has a letter that was lost"):
        read_list("\n".join(["łódź", *WORDS]).encode("cp1252", "replace"))


@pytest.mark.parametrize("path", WORKBOOKS, ids=lambda path: path.suffix)
def test_each_kind_of_workbook_is_read(path):
    read = draft(path.read_bytes())
    assert [sheet.name for sheet in read.file.sheets] == ["About", "Ours"]
    assert (read.parsed.words, read.warnings()) == (WORKBOOK_CARDS, [])


def test_the_longest_list_fits_in_a_workbook_with_other_columns():
    words = [f"слово{n}" for n in range(5000)]
    rows = table(
        "No.,Word,Kind,By,Note", "{n}", "{word}", "{kind}", "{who}", "{other}", words=words
    )
    assert len(read_list(as_xlsx(rows)).words) == 5000


def test_the_first_visible_sheet_with_a_list_is_read():
    other = [[f"{word}s"] for word in WORDS]
    book = as_xlsx(Hidden=other, About=[["By Alice"]], Empty=[], Ours=CATEGORIES, More=other)
    assert draft(book).parsed.words == CARDS
    assert "We read the sheet “Ours”." in draft(book).notes()
    assert draft(book, Choices(sheet=2)).parsed.words[0] == "RANCHS"


def test_cells_are_read_as_the_spreadsheet_shows_them():
    cells = [
        *WORDS,
        1984,
        2.5,
        True,
        datetime.fromisoformat("2026-05-04"),
        "#N/A",
        "<b>x</b>_x000D_",
    ]
    words = read_list(as_xlsx([[cell] for cell in cells])).words
    assert words == (*CARDS, "1984", "2.5", "TRUE", "2026-05-04", "X")


def changed(old, new):
    members = members_of(as_xlsx(CATEGORIES))
    assert old in members[SHEET]
    return zipped(members | {SHEET: members[SHEET].replace(old, new)})


def test_a_workbook_may_state_its_size_wrongly():
    assert read_list(changed(b"A1:C29", b"A1:A1")).words == CARDS


END = b"</sheetData>"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def with_a_stray_cell(column, line):
    return changed(END, f'<row r="{line}"><c r="{column}{line}"><v>1</v></c></row>'.encode() + END)


REFUSED = {
    "older Office document": lambda: OLE + "WordDocument".encode("utf-16-le") + bytes(600_000),
    "OpenDocument text": lambda: zipped(
        {"mimetype": "application/vnd.oasis.opendocument.text"}, ZIP_STORED
    ),
    "Numbers": lambda: zipped({"Index/Document.iwa": ""}),
    "Word document": lambda: zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
    "zip archive": lambda: zipped({"words.txt": "ant"}),
    "web page": lambda: b"<html><table><tr><td>ant</td></tr></table></html>",
    "damaged": lambda: as_xlsx(CATEGORIES)[:-200],
    "has a password": lambda: OLE + bytes(4000),
    "far more": lambda: changed(END, b" " * 20_000_000 + END),
    "far more than": lambda: with_a_stray_cell("Z", 1_048_576),
    "far more than a": lambda: with_a_stray_cell("XFD", 1_048_576),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_is_not_read_is_refused_with_its_cause(cause):
    with pytest.raises(BadList, match=cause):
        read_list(REFUSED[cause]())


@pytest.mark.slow
@pytest.mark.parametrize("path", WORKBOOKS, ids=lambda path: path.suffix)
def test_a_workbook_with_any_bytes_changed_is_read_or_refused(path):
    data, pick, refusals = path.read_bytes(), random.Random(1), 0
    for at in pick.sample(range(len(data)), 60):
        try:
            read_list(data[:at] + b"\xff" * 8 + data[at + 8 :])
        except BadList:
            refusals += 1
    assert refusals > 3


def test_a_list_as_a_program_prints_it_is_read():
    assert draft(json.dumps(WORDS)).parsed.words == draft("\n".join(WORDS)).parsed.words
