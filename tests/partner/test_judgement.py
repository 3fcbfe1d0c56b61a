"""The partner plays as a sensible person would."""

from random import Random

import pytest

from games.partner import Style, cluing, listener, next_move
from games.partner.odds import odds
from games.rules import Bank, Duet, Guess, Key, Mark, Phase, Side, Stop
from games.words.packs import shipped
from tests.support.deals import duet

A, B = Side.A, Side.B


def its_turn(game, side=B):
    """The words that it guesses, and `stop`."""
    played = []
    while game.view(side).must_guess and (move := next_move(game.view(side))):
        played.append(move.word if isinstance(move, Guess) else "stop")
        game = game.play(side, move)
    return played


def test_it_finds_what_a_clue_means_and_stops():
    *words, last = its_turn(duet("a emperor 2"))
    assert (set(words), last) == ({"NAPOLEON", "CAESAR"}, "stop")


def test_it_goes_back_to_an_unfinished_clue():
    game = duet("a emperor 2; b CAESAR, stop; b rain 1; a STORM, stop; a insect 1")
    assert sorted(its_turn(game)) == ["ANT", "NAPOLEON", "stop"]


def test_a_clue_for_0_steers_it_away():
    plain, warned = (odds(duet(f"a {clue} 0").view(B)) for clue in ("qzxv", "harpoon"))
    assert warned["WHALE"].agent < plain["WHALE"].agent / 4
    assert next_move(duet("a harpoon 0").view(B)) != Guess("WHALE")


def test_its_own_key_sets_the_odds():
    blind = odds(duet("a qzxv 1").view(B))
    assert blind["CASTLE"] == pytest.approx((3 / 9, 1 / 9))  # its own agent
    assert blind["PIANO"] == pytest.approx((5 / 13, 1 / 13))
    assert blind["TIGER"] == pytest.approx((1 / 3, 1 / 3))  # its own assassin


def test_once_one_of_its_assassins_is_an_agent_it_leaves_the_other_two():
    game = duet("a dessert 1; b ICE CREAM, stop; b rain 1; a STORM, stop; a drink 1")
    assert odds(game.view(B))["LEMONADE"] == (0, 0.5)
    assert next_move(game.view(B)) != Guess("LEMONADE")


def test_it_stops_with_time_in_hand_but_not_on_the_last_turn():
    script = "a insect 1; b ANT"
    assert next_move(duet(script).view(B)) == Stop()
    assert isinstance(next_move(duet(script, turns=1, mistakes=1).view(B)), Guess)


def test_in_sudden_death_it_guesses_what_it_is_sure_of_and_then_waits():
    game = duet("a emperor 2; b CAESAR, stop", turns=1, mistakes=1)
    assert game.position.phase is Phase.SUDDEN_DEATH
    assert its_turn(game) == ["NAPOLEON"]


def test_in_sudden_death_it_guesses_anyway_when_only_it_can():
    all_of_b = "b qzxv 9; a RUSSIA, WHALE, STORM, NAPOLEON, RIFLE, MOON, RAINBOW, BRIDGE, CASTLE"
    game = duet(all_of_b, turns=1, mistakes=1)
    assert (game.position.phase, game.position.to_move) == (Phase.SUDDEN_DEATH, (B,))
    assert isinstance(next_move(game.view(B)), Guess)


def test_it_gives_up_a_clue_that_would_lead_to_an_assassin():
    dealt = Key.shuffled(Random(0))
    agents = [at for at, mark in enumerate(dealt.a) if mark == Mark.AGENT]
    words = list(shipped("standard")[:25])
    words[agents[0]], words[agents[1]], words[agents[2]] = "TRUMPET", "TROMBONE", "VIOLIN"

    def meant():
        return set(next_move(Duet.start(words, dealt, Bank.of(9, 9)).view(A)).meant)

    assert meant() >= {"TRUMPET", "TROMBONE", "VIOLIN"}
    words[dealt.a.index(Mark.ASSASSIN)] = "CLARINET"
    assert not meant() >= {"TRUMPET", "TROMBONE", "VIOLIN"}


def test_its_clues_are_bolder_when_time_is_short():
    def words_meant(turns):
        deals = [(Random(n).sample(shipped("standard"), 25), Random(n)) for n in range(4)]
        games = [Duet.start(w, Key.shuffled(r), Bank.of(turns, turns)) for w, r in deals]
        return sum(next_move(game.view(A)).number for game in games)

    assert words_meant(turns=3) > words_meant(turns=11) >= 8


def deal(seed, turns=9):
    random = Random(seed)
    words = random.sample(shipped("standard"), 25)
    return Duet.start(words, Key.shuffled(random), Bank.of(turns, turns))


def test_a_bold_computer_means_more_words_than_a_careful_one():
    bold, careful = (
        sum(next_move(deal(seed, 11).view(A), style).number for seed in range(5))
        for style in (Style.BOLD, Style.CAREFUL)
    )
    assert bold > careful + 2


@pytest.mark.parametrize("turns", [1, 2])
def test_its_last_clue_covers_all_that_it_has_left(turns):
    found = "b qzxv 7; a RUSSIA, WHALE, STORM, NAPOLEON, RIFLE, MOON, stop; a insect 1; b ANT, stop"
    clue = next_move(duet(found, turns=turns + 2, mistakes=0).view(B))
    assert (clue.number, set(clue.meant)) == (3, {"RAINBOW", "BRIDGE", "CASTLE"})


def test_it_expects_less_of_a_partner_who_has_guessed_wildly():
    def sharpness(guesses):
        return listener.sharpness(duet(f"b ocean 1; a {guesses}").view(B), Style.NORMAL)

    assert sharpness("PENCIL") < listener.sharpness(duet().view(B), Style.NORMAL)
    assert sharpness("PENCIL") < 0.85 * sharpness("WHALE")


def test_in_sudden_death_it_guesses_when_asked_to():
    view = duet("a insect 1; b ANT, stop", turns=1, mistakes=1).view(B)
    assert next_move(view) is None
    assert isinstance(next_move(view, asked=True), Guess)


def test_it_takes_the_surest_word_first_even_if_another_would_be_worth_more():
    found = "b qzxv 7; a RUSSIA, WHALE, STORM, NAPOLEON, RIFLE, MOON, stop"
    game = duet(f"{found}; a insect 2", turns=3, mistakes=3)
    assert next_move(game.view(B)) == Guess("ANT")


def test_it_does_not_follow_a_clue_that_failed_with_another_word_for_it():
    game = duet("b ocean 1; a PENCIL; a insect 1; b ANT, stop")
    clues = {group.clue.word for group in cluing.groups(game.view(B), Style.NORMAL, [1, 2, 3])}
    assert len(clues) > 20 and clues.isdisjoint({"sea", "ocean"})
