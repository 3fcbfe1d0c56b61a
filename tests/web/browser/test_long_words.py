"""Each language's pages on a small phone."""

import re

import pytest
from playwright.sync_api import expect

from games import languages
from tests.support import deals
from tests.support.deals import ALICE, BOB
from tests.support.server import Server

# Words that run over two lines without a hyphen, and boxes that their text runs out of.
CRAMPED = """() => {
  const found = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (parent.closest("svg, select, .unseen, .skip")) continue;
    for (const word of text.data.matchAll(/\\p{L}{2,}/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const boxes = [...range.getClientRects()];
      const broken = boxes.length > 1 && getComputedStyle(parent).hyphens !== "auto";
      if (broken || boxes.some((box) => box.right > innerWidth)) found.push(word[0]);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) found.push("scrolls sideways");
  return found;
}"""


def tour(page, server):
    for path in ("/", "/rules/", "/sign-in/", "/practice/"):
        page.goto(server.url + path)
        yield path
    page.locator("[value=sample]").click()
    page.wait_for_url(re.compile("/teams/"))
    team = page.url
    for path in ("", "play/cairo/", "settings/", "words/"):
        page.goto(team + path)
        yield f"team {path}"
    page.goto(server.run("login", ALICE).strip())
    page.locator("main button").click()
    page.wait_for_url(f"{server.url}/")
    for path in ("/", "/settings/", "/games/clue/", "/games/won/", "/games/guess/"):
        page.goto(server.url + path)
        yield f"player {path}"


@pytest.mark.parametrize("code", languages.codes()[1:])
def test_no_word_is_cut_on_a_small_phone(page, tmp_path, code):
    page.set_viewport_size({"width": 320, "height": 640})
    cramped = {}
    with Server(tmp_path, DUET_LANGUAGE=code) as server:
        server.load(
            deals.record(game="clue", house_rules=["double"]),
            deals.record(f"{deals.SALAD}; b RANCH", game="guess", a=(BOB,), b=(ALICE,)),
            deals.record(deals.WON, game="won"),
        )
        page.goto(f"{server.url}/?language={code}")
        for name in tour(page, server):
            page.evaluate("document.querySelectorAll('details').forEach((one) => one.open = true)")
            if found := page.evaluate(CRAMPED):
                cramped[name] = found
        page.locator("[value=DOLL].card").click()
        picked = languages.translated(code, "%(word)s is picked. Confirm it below the board.")
        expect(page.locator("#announcer")).to_have_text(picked % {"word": "DOLL"})
    assert not cramped, cramped
