import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Game, WordList
from tests.support import deals
from tests.support.deals import ALICE
from tests.web import pages
from tests.web.pages import do, prose, team_url

WORDS = [f"Café{letter}" for letter in "abcdefghijklmnopqrstuvwxy"]


@pytest.mark.parametrize("uploaded", [False, True])
def test_a_word_list_is_shown_before_it_is_saved_and_then_dealt(visit, uploaded):
    game, alice, text = pages.game(deals.WON), visit(ALICE), ";".join([*WORDS, "CAFÉA"])
    form = (
        {"file": SimpleUploadedFile("w.csv", text.encode("utf-16"))}
        if uploaded
        else {"words": text}
    )
    read = do(alice, team_url(game, "words/"), "preview", **form)
    assert "We read 25 words" in prose(read)
    assert "1 left out as repeats: CAFÉA" in prose(read)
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
