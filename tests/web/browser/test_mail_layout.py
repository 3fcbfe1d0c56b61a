"""Mail in Chromium, with what mail apps do not support taken out of it."""

import base64
import re

import pytest

from games import languages
from games.models import Player
from tests.support.chromium import chromium
from tests.support.deals import ALICE, BOB, WON

LONG_WORDS = [
    *("W" * 30, "M" * 9, "O" * 9, "QOGQOGQO", "Щ" * 12, "語" * 30, "Æ" * 8, "I" * 30, "Ü" * 14),
    *("DONAUDAMPFSCHIFFFAHRT", "WASHINGTON", "MOZZARELLA", "MICROWAVE", "NEW AMSTERDAMMER"),
    *("ДОСТОПРИМЕЧАТЕЛЬНОСТЬ", "ΗΛΕΚΤΡΟΚΑΡΔΙΟΓΡΑΦΗΜΑ", "MERRY-GO-ROUND", "HIPPOPOTAMUS"),
    *("COMMONWEALTH", "CHAMPAGNE", "WOODWORM", "SNOWMAN", "MAMMOTH", "OX", "ONOMATOPOEIA"),
]
SPILLS = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), spills = [];
  while (walker.nextNode()) {
    const text = walker.currentNode, range = document.createRange();
    range.selectNode(text);
    const ink = range.getBoundingClientRect();
    const cell = text.parentElement.closest("td")?.getBoundingClientRect();
    if (text.data.trim() && (ink.left < cell.left || ink.right > Math.min(cell.right, innerWidth)))
      spills.push(text.data);
  }
  return spills;
}"""


@pytest.fixture
def mails(office):
    """The widest mail of each kind, in normal and in large print."""
    office.game(WON)
    office.reply(ALICE, f"name {'W' * 40}")
    for size in ("normal print", "large print"):
        office.reply(BOB, size)
        office.reply(BOB, "map\nboard")
        office.game(words=LONG_WORDS, turns=11, mistakes=11)
        office.reply(ALICE, f"{'m' * 25} 2\ntell https://example.org/{'w' * 80}")
        office.reply(BOB, f"snowman\nWhat about {'W' * 60}?")
        office.reply(BOB, "resign")
        office.reply(BOB, "yes")
    return office.inbox[BOB]


@pytest.fixture
def first_mails(office):
    """Beginners' turn emails in each language, on a shared side and with the tightest bank."""
    mails = []
    for code in languages.codes():
        a, b, c = (f"{name}@{code}.example.org" for name in ("alexandra", "benedikt", "charlotte"))
        Player.objects.bulk_create(Player(email=one, language=code) for one in (a, b, c))
        office.game(a=[a, c], b=[b], turns=8, mistakes=0)
        office.reply(a, "salad 3")
        office.reply(b, "ranch, doll, napoleon, lunch")
        office.reply(b, "caesar, russia")
        office.reply(b, "weather 2")
        mails += [mail for one in (a, b, c) for mail in office.inbox[one]]
    return mails


@pytest.fixture
def browser(mails):
    """Started after the mail is written, which takes queries."""
    with chromium() as running:
        yield running


def shown(mail):
    html = re.sub(r"(?:overflow-wrap|word-wrap|word-break):[\w-]+", "", mail.html)
    for part in mail.message.walk():
        if part["Content-ID"]:
            data = base64.b64encode(part.get_content()).decode()
            html = html.replace(f"cid:{part['Content-ID'][1:-1]}", f"data:image/png;base64,{data}")
    return html


def test_no_word_leaves_its_cell_or_the_screen(mails, page):
    for mail in mails:
        page.set_content(shown(mail))
        for width in (320, 375, 539, 540, 1000):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(SPILLS) == [], (mail, width)
            assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)")


def test_a_phones_first_screen_reaches_the_grid_and_its_words_grow_with_the_screen(
    first_mails, mails, page
):
    page.set_viewport_size({"width": 375, "height": 667})
    assert len(first_mails) >= 40
    for mail in first_mails:
        page.set_content(shown(mail))
        task, row = (page.locator(part).first.bounding_box() for part in (".task", ".grid tr"))
        assert task["y"] < row["y"] <= 667 - row["height"], mail

    page.set_content(shown(next(mail for mail in mails if ">MICROWAVE<" in mail.html)))
    smallest = []
    for width in (320, 375, 540):
        page.set_viewport_size({"width": width, "height": 800})
        sizes = "cells => cells.map(cell => parseFloat(getComputedStyle(cell).fontSize))"
        smallest.append(min(page.eval_on_selector_all(".grid td", sizes)))
    assert smallest == [8, 9.5, 14]


def test_the_html_keeps_to_what_outlook_supports(mails):
    for mail in mails:
        assert len(mail.html.encode()) < 30_000
        assert "}}" not in mail.html
        assert not re.search(r'src="(?!cid:)|url\(', mail.html)
        assert set(re.findall(r'<(\w+)[^>]*[";]padding[:-]', mail.html)) <= {"td", "a"}
        for cell in re.findall(r"<td([^>]*)>(?:(?!<td).)*?<a [^>]*padding:", mail.html):
            assert "mso-padding-alt" in cell or 'height="48"' in cell
        for_outlook = re.sub(r"<!--\[if mso\]>|<!\[endif\]-->", "", mail.html)
        assert re.search(r'<table[^>]* width="560"[^>]*><tr><td>\s*<div[^>]*max-width', for_outlook)
        assert for_outlook.count("<table") == for_outlook.count("</table>")
