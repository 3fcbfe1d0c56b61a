"""A whole game in letters, by two people who never read the instructions."""

from tests.support.deals import ALICE, BOB

SIGNED = "\n\nRobert Smith\nSmith & Sons, Unit 4"
LETTERS = [
    (ALICE, "Hello dear,\n\nI don't understand. What do I do?\n\nLove, Alice", ""),
    (ALICE, "We had frost last night. My clue is dinner and it is for three words.", "dinner 3"),
    (BOB, f"Is lunch safe?{SIGNED}", ""),
    (BOB, f"ranch - salad dressing\ncaesar - caesar salad{SIGNED}", "RANCH, CAESAR"),
    (BOB, f"Lunch too at a pinch, and then piano.{SIGNED}", "LUNCH, PIANO"),
    (BOB, f"Blast! Never mind. Let's go for weather, for two of them.{SIGNED}", "weather 2"),
    (ALICE, "Well it must be storm, and rainbow of course. That's my lot.", "STORM, RAINBOW, stop"),
    (ALICE, "The knee is much better. I shall say EVERYTHING, for six.", "everything 6"),
    (
        BOB,
        f"doll, ant, moon, bridge, napoleon, ice cream{SIGNED}",
        "DOLL, ANT, MOON, BRIDGE, NAPOLEON, ICE CREAM",
    ),
    (BOB, f"That leaves me. Try this one for size - enormous 4{SIGNED}", "enormous 4"),
    (ALICE, "Whose turn is it?", ""),
    (
        ALICE,
        "Dear Bob,\n\nI think whale and russia, then castle, and I'll risk rifle.\n\nLove, Alice",
        "WHALE, RUSSIA, CASTLE, RIFLE",
    ),
]
PLAYED_AT_ONCE = {
    "",
    "DOLL, ANT, MOON, BRIDGE, NAPOLEON, ICE CREAM",
    "WHALE, RUSSIA, CASTLE, RIFLE",
}


def test_each_letter_plays_what_it_meant_after_one_yes_at_most(office):
    game = office.game()
    for who, letter, meant in LETTERS:
        before = game.moves.count()
        answer = office.reply(who, letter)
        if meant not in PLAYED_AT_ONCE:
            assert answer.expect == "yes", letter
            assert office.played(game, before) == ""
            office.reply(answer, "That's right, dear" + SIGNED * (who == BOB))
        assert office.played(game, before) == meant
    assert office.latest(BOB).subject.startswith("You won!")
    office.reply(ALICE, "What fun that was. Do ring me on Sunday.")
    assert "Do ring me on Sunday." in office.latest(BOB).prose
