import pytest

from games.models import Game, Player, Team
from games.teams import leaving, notes, packs, progress
from games.words.packs import shipped
from tests.support.deals import ALICE, BOB, CAROL, SALAD, WON


def statuses(team):
    found = progress.standings(team.current_map())
    return {s.city.name: s.status for s in found if s.status != "locked"}


@pytest.mark.parametrize("fields", [{}, {"turns": 9, "mistakes": 9}])
def test_a_won_standard_game_is_prague_and_opens_its_neighbours(office, fields):
    team = office.game(WON, **fields).team
    assert statuses(team) == {"Prague": "won", "Berlin": "open", "Moscow": "open", "Cairo": "open"}
    assert "This win opens Berlin, Cairo and Moscow" in office.latest(BOB).prose


@pytest.mark.parametrize(
    "fields", [{"turns": 11}, {"mission": "Prague", "turns": 11}, {"for_fun": True}]
)
def test_an_easier_game_opens_nothing(office, fields):
    assert statuses(office.game(WON, **fields).team) == {"Prague": "open"}


@pytest.mark.parametrize(
    ("typed", "mission", "counts"),
    [
        ("play cairo", "Cairo", True),
        ("Cairo!", "Cairo", True),
        ("play", "Berlin", True),
        ("play prague", "Prague", True),
        ("play easy", "", False),
        ("play rio", "Rio de Janeiro", False),
        ("Play Bogotá", "Bogota", False),
        ("play washington", "Washington, D.C.", False),
    ],
)
def test_a_reply_to_the_debrief_starts_the_next_mission(office, typed, mission, counts):
    office.game(WON)
    answer = office.reply(BOB, typed)
    game = Game.objects.latest("id")
    assert (game.mission, bool(game.city), answer["X-Duet-Game"]) == (mission, counts, game.code)
    assert ("for fun" in answer.prose) == (bool(mission) and not counts)
    assert answer.expect == office.latest(ALICE).expect == "clue"


def test_a_misspelt_city_is_asked_about_and_an_unknown_one_refused(office):
    office.game(WON)
    assert 'We don\'t know "atlantis"' in office.reply(BOB, "play atlantis").prose
    office.reply(office.reply(BOB, "play ciaro"), "yes")
    assert [game.mission for game in Game.objects.order_by("id")] == ["Prague", "Cairo"]


def test_the_map_by_mail_shows_progress_attempts_and_notes(office):
    office.game(WON)
    office.game("a resign", mission="Cairo")
    office.reply(ALICE, "team The Owls\nnote Bob loves puns")
    office.game(SALAD, mission="Cairo")
    text = office.reply(BOB, "map").prose
    assert "Cities won by The Owls: 1 of 26" in text
    assert "== In play == Cairo (9-5), 2 attempts" in text
    assert "Prague (9-9), 1 attempt, best score 23" in text
    assert "Alice: Bob loves puns" in text


def test_a_note_is_sealed_from_the_other_side_until_the_game_ends(office):
    team = office.game(SALAD, a=[ALICE, CAROL]).team
    office.reply(ALICE, "note salad means ranch")

    def readers():
        return {p.email for p in Player.objects.all() if notes.readable(team, p)}

    assert readers() == {ALICE, CAROL}
    assert "salad means" not in office.reply(BOB, "map").text
    office.reply(office.reply(BOB, "resign"), "yes")
    assert readers() == {ALICE, BOB, CAROL}


def test_a_fresh_map_keeps_the_old_one(office):
    team = office.game(WON).team
    office.reply(ALICE, "new map")
    assert statuses(team) == {"Prague": "open"}
    assert team.maps.get(number=1).won() == {"Prague"}
    assert "already a fresh one" in office.reply(ALICE, "new map").prose


def test_a_person_can_be_on_many_teams_and_games_lists_their_own_moves_first(office):
    office.game("b weather 2")
    office.game(SALAD, b=[CAROL])
    office.game(WON, a=[BOB], b=[ALICE])
    text = office.reply(ALICE, "games").prose
    assert text.index("Prague with Bob: your move") < text.index("Prague with Carol: their move")
    assert Team.objects.count() == 2


def test_a_new_board_avoids_the_teams_recent_words(office):
    office.game("a resign")
    office.reply(ALICE, "play prague")
    for _ in range(6):
        office.reply(office.reply(ALICE, "play prague"), "yes")
    words = [word for game in Game.objects.all() for word in game.words]
    assert len(words) == len(set(words)) == 200


def test_a_team_plays_with_its_own_list_or_a_shipped_one(office):
    team = office.game(WON).team
    assert "no word list of its own" in office.reply(ALICE, "play own words").prose
    own = [f"СЛОВО{letter}" for letter in "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫ"]
    packs.save_own(team, own, Player.objects.get(email=ALICE))
    assert set(office.reply(ALICE, "play cairo").words("Open to you")) < set(own)
    assert set(office.reply(ALICE, "play moscow simple").words("Open to you")) < set(
        shipped("simple")
    )


def test_deleting_an_account_ends_its_games_and_leaves_the_history(office):
    won, running = office.game(WON), office.game(SALAD)
    old = office.latest(BOB)
    leaving.delete_account(Player.objects.get(email=BOB))
    office.work()
    assert office.played(running, 1) == "resign"
    assert office.latest(ALICE).subject == "Game over (Prague with A former player)"
    assert won.replay(won.moves.all()).position.score == 23
    assert Team.objects.get().name == "Alice and a former player"
    assert office.latest(BOB) is old
    assert "don't recognise" in office.reply(old, "board").prose
    assert "nobody left" in office.reply(ALICE, "again").prose
