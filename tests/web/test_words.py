import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Game, WordList
from tests.support import deals
from tests.support.deals import ALICE
from tests.support.spreadsheets import CARDS, CATEGORIES, WORKBOOK_CARDS, WORKBOOKS, as_csv, as_xlsx
from tests.web import pages
from tests.web.pages import do, prose, team_url

WORDS = [f"Café{letter}" for letter in "abcdefghijklmnopqrstuvwxy"]


@pytest.mark.parametrize("uploaded", [False, True])
def test_a_word_list_is_shown_before_it_is_saved_and_then_dealt(visit, uploaded):
    game, alice, text = pages.game(deals.WON), visit(ALICE), ";".join([*WORDS, "CAFÉ-A"])
    form = (
        {"file": SimpleUploadedFile("w.csv", text.encode("utf-16"))}
        if uploaded
        else {"words": text}
    )
    read = do(alice, team_url(game, "words/"), "preview", **form)
    assert "We read 25 words" in prose(read)
    assert "1 left out as repeats: CAFÉ-A" in prose(read)
    assert not WordList.objects.exists()
    pages.confirm(alice, read)
    do(alice, team_url(game, "play/cairo/"), "start")
    assert sorted(Game.objects.latest("id").words) == [word.upper() for word in WORDS]


def test_bad_lists_and_packs_are_refused(visit):
    game, alice = pages.game(), visit(ALICE)
    url = team_url(game, "words/")
    huge = SimpleUploadedFile("w.txt", b"word\n" * 200_000)
    assert "the list has 2" in prose(do(alice, url, "preview", words="one, two"))
    assert "larger than 500 KB" in prose(do(alice, url, "preview", file=huge))
    assert "damaged" in prose(do(alice, url, "save", reading="nonsense"))
    assert do(alice, url, "choose", pack="own").status_code == 422
    do(alice, url, "choose", pack="simple")
    game.team.refresh_from_db()
    assert game.team.pack == "simple"


def previewed(visit, data):
    game, alice = pages.game(), visit(ALICE)
    url = team_url(game, "words/")
    return alice, url, do(alice, url, "preview", file=SimpleUploadedFile("list", data))


@pytest.mark.parametrize("path", WORKBOOKS, ids=lambda path: path.suffix)
def test_each_kind_of_workbook_may_be_uploaded(visit, path):
    alice, _, read = previewed(visit, path.read_bytes())
    pages.confirm(alice, read)
    assert tuple(WordList.objects.get().words) == WORKBOOK_CARDS


def test_a_first_row_in_doubt_is_warned_of_and_can_be_made_the_heading(visit):
    alice, url, read = previewed(visit, "\n".join(["Holiday", *CARDS]).encode())
    assert "Line 1 may be a heading, but it will be dealt: HOLIDAY." in prose(read)
    again = alice.post(url, pages.hidden_fields(read) | {"do": "preview", "heading": 1})
    assert (again.context["words"], again.context["warnings"]) == (CARDS, [])


def test_a_list_with_a_fault_can_be_corrected_and_is_not_saved_before(visit):
    text = "\n".join([*CARDS, "x" * 31])
    alice, url, read = previewed(visit, text.encode())
    assert "Line 29 has an entry of more than 30" in prose(read)
    assert pages.confirm(alice, read).status_code == 422
    assert not WordList.objects.exists()
    alice.post(url, pages.hidden_fields(read) | {"edited": text[:-28]})
    assert WordList.objects.get().words == [*CARDS, "XXX"]


@pytest.mark.parametrize("added", ["cat, dog", "Ranch", "- cat"])
def test_a_correction_that_would_be_changed_is_shown_before_it_is_saved(visit, added):
    alice, url, read = previewed(visit, as_xlsx(CATEGORIES))
    again = alice.post(url, pages.hidden_fields(read) | {"edited": "\n".join([*CARDS, added])})
    assert "We tidied your corrections" in prose(again)
    assert not WordList.objects.exists()
    pages.confirm(alice, again)
    assert tuple(WordList.objects.get().words) == again.context["words"]


def test_another_sheet_gets_its_own_heading_and_column(visit):
    book = as_xlsx(First=CATEGORIES, Second=[[f"{card}S"] for card in CARDS])
    alice, url, read = previewed(visit, book)
    again = alice.post(url, pages.hidden_fields(read) | {"do": "preview", "sheet": 1})
    assert again.context["words"] == tuple(f"{card}S" for card in CARDS)


def test_choices_that_make_no_sense_are_ignored(visit):
    alice, url, read = previewed(visit, as_csv(CATEGORIES).encode("cp1252"))
    odd = {"do": "preview", "columns": ["x", "99"], "encoding": "rot13", "sheet": 7, "heading": "x"}
    assert alice.post(url, pages.hidden_fields(read) | odd).context["words"] == CARDS
    assert "damaged" in prose(do(alice, url, "preview", upload="é"))
