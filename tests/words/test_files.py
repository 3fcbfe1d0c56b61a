"""Workbooks, files that are not read, and letters in old encodings."""

import random
from datetime import datetime

import pytest

from games.words.lists import Choices, draft, read_list
from games.words.problems import BadList
from tests.support.spreadsheets import CARDS, CATEGORIES, WORDS, as_xlsx, members_of, zipped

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
    "яблоко лягушка книга лодка солнце луна звезда": "cp1251 koi8_r cp866 mac_cyrillic",
}
SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize("words", SPELLINGS)
def test_old_encodings_are_read_with_the_right_letters(words):
    for encoding in SPELLINGS[words].split():
        for case in (str.lower, str.title, str.upper):
            text = case("\r\n".join(f"{ENGLISH} {words}".split()))
            if text.encode(encoding, "ignore").decode(encoding) == text:
                assert read_list(text.encode(encoding)) == read_list(text), (encoding, case)


def test_a_guess_is_owned_up_to_and_can_be_overruled():
    data = "\n".join(WORDS).encode("mac_roman")
    assert "guessed Western (Mac Roman), so check the spelling of CRÈME" in draft(data).warning()
    assert "CRÅME" in draft(data, Choices(encoding="cp850")).parsed.words
    assert draft("\n".join(WORDS).encode()).warning() is None


def test_a_mails_label_settles_a_tie():
    data = "\n".join([*ENGLISH.split(), "pčela"]).encode("cp1250")
    assert draft(data).parsed.words[-1] == "PÈELA"
    assert draft(data, label="windows-1250").parsed.words[-1] == "PČELA"


def test_utf8_that_a_spreadsheet_took_for_western_is_repaired():
    assert read_list("\n".join(WORDS).encode().decode("cp1252").encode()).words == CARDS


def test_letters_that_were_saved_as_question_marks_are_refused():
    with pytest.raises(BadList, match="Line 1 has a letter that was lost"):
        read_list("\n".join(["łódź", *WORDS]).encode("cp1252", "replace"))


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
REFUSED = {
    "older Office file": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600_000),
    "OpenDocument": lambda: zipped({"mimetype": "", "META-INF/manifest.xml": ""}),
    "Numbers": lambda: zipped({"Index/Document.iwa": ""}),
    "Word document": lambda: zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
    "zip archive": lambda: zipped({"words.txt": "ant"}),
    "web page": lambda: b"<html><table><tr><td>ant</td></tr></table></html>",
    "damaged": lambda: as_xlsx(CATEGORIES)[:-200],
    "is damaged": lambda: changed(b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
    "far more": lambda: changed(END, b" " * 20_000_000 + END),
    "far more than": lambda: changed(END, b"<row/>" * 400_000 + END),
    "far more than a": lambda: changed(END, b'<row><c r="XFD1"/></row>' * 200 + END),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_is_not_read_is_refused_with_its_cause(cause):
    with pytest.raises(BadList, match=cause):
        read_list(REFUSED[cause]())


def test_a_workbook_with_any_byte_changed_is_read_or_refused():
    members, pick, refusals = members_of(as_xlsx(CATEGORIES)), random.Random(1), 0
    for name in sorted(members) * 4:
        at = pick.randrange(len(members[name]))
        try:
            read_list(zipped(members | {name: members[name][:at] + b"<" + members[name][at:]}))
        except BadList:
            refusals += 1
    assert refusals > 10
