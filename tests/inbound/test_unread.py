"""Whatever is not wholly read is asked about, and a signature is asked about once."""

from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from games.inbound import mime, typed_text
from games.inbound.quotes import OurCopy
from games.models import Game, Note, Player, Question, Team
from games.reading import reader
from games.reading.inputs import ReadingContext
from games.reading.results import Understood
from tests.support.apps.draft import Draft
from tests.support.apps.layouts import apple_body, owa_body, plain_part, top_posted
from tests.support.deals import ALICE, BOB, SALAD, WORDS
from tests.support.mail import reply

OURS = "DUET BY MAIL / Prague with Alice\n\nAlice gave the clue SALAD 3.\nReply with a word.\n"
INTRO = "On Mon, 5 Jan 2026 at 10:02, Duet by Mail <play@duet.test> wrote:"
HEADERS = "From: Duet by Mail <play@duet.test>\nSent: 5 January 2026 10:02\nSubject: Your guess"
MARKED = "".join(f"> {line}\n" for line in OURS.splitlines())
LAYOUTS = (
    "{}",
    f"{{}}\n\n{INTRO}\n{MARKED}",
    f"{INTRO}\n{MARKED}\n{{}}",
    f"{{}}\n{HEADERS}\n\n{OURS}",
)
GUESSING = {"guessing": True, "may_stop": True}
REPLIES = (
    ("lemonade", GUESSING),
    ("Hello Alice,\n\nranch\nlemonade\nstop\n\nLove,\nBob\n\nSent from my iPad", GUESSING),
    ("ranch, stop\n\n______\n\nclue tiny 2\nfor doll", GUESSING),
    ("Hi,\ndinner 2\nThanks", {"cluing": True}),
    ("name Robert", GUESSING),
)
SIGNATURE = "Robert Smith\nAcme Ltd\nSuite 4"

# Letters of several scripts, with something in them that no word of the grammar has.
unknown_lines = st.builds(
    "{}{}{}".format,
    st.text("abcdeinorstéñжд語 ,.!", max_size=30),
    st.sampled_from(["qz", "TBC", " Not! ", "нет", "🙅", "❌", "(?)", " nein "]),
    st.text("abcdeinorst ,.!:0123", max_size=30),
)


def read(text, context):
    names = frozenset({"bob"})
    mail = mime.parse(f"\n{text}".encode())
    typed = typed_text.extract_typed_text(mail, OurCopy("Your guess", OURS, "<p>x</p>"), names)
    others = frozenset({"alice"})
    return reader.read(
        typed, ReadingContext(WORDS, WORDS, own_names=names, other_names=others, **context)
    )


@pytest.mark.parametrize("layout", LAYOUTS, ids=["alone", "above", "below", "unmarked"])
@pytest.mark.parametrize(("typed", "context"), REPLIES, ids=lambda value: str(value)[:20])
@settings(max_examples=40)
@given(line=unknown_lines, data=st.data())
def test_an_unknown_line_anywhere_is_never_understood(layout, typed, context, line, data):
    whole = layout.format(typed)
    assert isinstance(read(whole, context), Understood)
    lines = whole.split("\n")
    at = data.draw(st.integers(0, len(lines)))
    assume(not line.lstrip().startswith(("note", "reset")))  # a command, and so not unknown
    lines.insert(at, data.draw(st.sampled_from(["", "> "])) + line)
    assert not isinstance(read("\n".join(lines), context), Understood)


@pytest.mark.parametrize(
    "app",
    [apple_body, owa_body, lambda draft: plain_part(draft, top_posted(draft))],
    ids=["apple", "outlook", "plain"],
)
@pytest.mark.parametrize("line", ["No", "🙅", "not that", "???"])
def test_a_line_typed_into_a_real_quote_is_noticed(office, app, line):
    game = office.game(SALAD)
    turn = office.latest(BOB).message
    for seed in range(4):
        draft = Draft(turn, "lemonade", BOB)
        for form, joint, added in (("text", "\n", line), ("html", "<p ", f">{line}</p>")):
            pieces = getattr(draft, form).split(joint)
            pieces.insert(Random(seed).randrange(1, len(pieces)), added)
            setattr(draft, form, joint.join(pieces))
        office.send(draft.send(app(draft)))
        assert office.played(game, 1) == ""


@pytest.mark.parametrize(
    "typed",
    [
        "lemonade\n--\nNot really",
        "lemonade\n-- \nBob\n\nNo, hold on",
        "lemonade\n-- \nBob\nPS scrap it",
        "lemonade\n-- \nScrap that, I misread",
        "lemonade\n-- \nBob\nNo wait, I meant ranch",
        f"lemonade\n\n{INTRO} scrap it",
        f"lemonade\nscrap it {INTRO}",
        "lemonade\nSent from my iPhone by accident",
        "lemonade\nAway from my desk, so do not play it",
        "lemonade\nTeam effort",
        "lemonade\nhelp",
        "note avoid\n\nlemonade",
        "l̶e̶m̶o̶n̶a̶d̶e̶",
        "lemonade\nDuet by Mail, I will send my real guess at 10:30 and not before:\nthanks",
    ],
)
def test_nothing_swallows_text_that_may_disown_a_move(office, typed):
    game = office.game(SALAD)
    office.reply(BOB, typed)
    assert office.played(game, 1) == ""


def test_a_question_gives_one_reason(office):
    office.game(SALAD)
    turn = office.latest(BOB)
    office.reply(turn, "ranch")
    question = office.reply(turn, "dol, lnuch\n\nRose\n\nNot sure at all")
    assert "Did you mean: guess DOLL, then LUNCH?" in question.prose
    assert Question.objects.get().lines[1:-1] == [
        "The game has moved on since the position that you were looking at."
    ]


def test_a_signature_costs_one_question_though_the_chat_above_it_changes(office):
    game = office.game(SALAD)
    office.reply(office.reply(BOB, f"ranch\n\nHow is the dog?\n\n{SIGNATURE}"), "yes")
    office.reply(BOB, f"doll\n\n{SIGNATURE}")
    assert office.played(game, 1) == "RANCH, DOLL"
    assert office.reply(BOB, f"lemonade\nNot!\n\n{SIGNATURE}").subject.startswith("Not played")
    assert office.reply(BOB, f"{SIGNATURE}\n\nlemonade").expect == "yes"
    assert "Acme" not in Player.objects.get(email=BOB).boilerplate


def test_a_signature_is_learnt_from_the_first_yes_and_for_that_player_alone(office):
    office.reply(office.write(ALICE, f"play {BOB}"), f"Yes please\n\n{SIGNATURE}")
    office.reply(BOB, "yes")
    assert office.reply(BOB, f"xylophone 2\n\n{SIGNATURE}").expect == "yes"
    office.reply(ALICE, f"clue quixotic 2\n\n{SIGNATURE}")
    assert office.played(Game.objects.get()) == "quixotic 2"


@pytest.mark.parametrize("answer", ["no", "doll", f"ranch\n\n{SIGNATURE}"])
def test_nothing_is_learnt_without_a_yes(office, answer):
    game = office.game(SALAD)
    office.reply(office.reply(BOB, f"ranch\n\n{SIGNATURE}"), answer)
    assert office.reply(BOB, f"lunch\n\n{SIGNATURE}").expect == "yes"
    assert "RANCH" not in office.played(game)


@pytest.mark.parametrize("remark", ["TBC", "Not sure", "maybe", "🙅", "Unsure really", "Draft"])
def test_a_remark_that_was_confirmed_once_is_no_signature(office, remark):
    game = office.game(SALAD)
    office.reply(office.reply(BOB, f"ranch\n\n{remark}"), "yes")
    office.reply(BOB, f"lemonade\n\n{remark}")
    assert office.played(game, 1) == "RANCH"


def test_a_stop_is_not_taken_for_the_last_line_of_a_footer(office):
    game = office.game(SALAD)
    footer = "This mail is confidential. To opt out of our mail, answer with the word\nSTOP"
    office.reply(office.reply(BOB, f"ranch\n\n{footer}"), f"yes\n\n{footer}")
    office.reply(BOB, f"doll\nSTOP\n\n{footer}")
    assert office.played(game, 1) == "RANCH, DOLL, stop"


def test_a_yes_with_a_new_legal_notice_is_asked_once_more_and_no_more(office):
    game, notice = office.game(SALAD), "If this mail was not meant for you, please delete it now."
    again = office.reply(office.reply(BOB, "rnach"), f"yes\n\n{notice}")
    assert (again.expect, office.played(game, 1)) == ("yes", "")
    office.reply(office.reply(again, f"yes\n\n{notice}"), f"doll\n\n{notice}")
    assert office.played(game, 1) == "RANCH, DOLL"


def test_a_yes_that_hesitates_is_not_made_firm_by_repeating_it(office):
    game = office.game(SALAD)
    office.reply(BOB, "lemonde")
    for _ in range(3):
        office.reply(BOB, "Yes\n\nWait no")
    assert office.played(game, 1) == ""


@pytest.mark.parametrize(
    ("footer", "questions"),
    [("-- \nLife is a {}, so enjoy it", 2), ("Scanned. Id: 9f{}", 1), ("Buy a {} here today", 2)],
)
def test_a_footer_that_changes_with_each_mail_is_no_dead_end(office, footer, questions):
    game, goods = office.game(SALAD), iter(["kettle", "ladder", "sofa", "lamp", "rug", "van"])
    for word in ("ranch", "doll"):
        answer = office.reply(BOB, f"{word}\n\n{footer.format(next(goods))}")
        while answer.expect == "yes":
            answer = office.reply(answer, f"yes\n\n{footer.format(next(goods))}")
    assert office.played(game, 1) == "RANCH, DOLL"
    assert sum(mail.expect == "yes" for mail in office.inbox[BOB]) == questions


def test_saying_that_an_address_is_yours_does_not_confirm_what_it_wrote(office):
    game = office.game(SALAD)
    typed = "lemonade\n\nPressed the button too early"
    (question,) = office.send(reply(office.latest(BOB), typed, sender="rob@work.example"))
    assert "Did you mean: guess LEMONADE?" in office.reply(question, "yes").prose
    assert office.played(game, 1) == ""


@pytest.mark.parametrize(
    "typed",
    [
        "Ok team, we are nearly there!",
        "Team meeting is at the usual place",
        "Note that the shop shuts early.",
        "team Owls\n\nBlorp the wug",
        "Thanks,\nBob\nTeam Leader",
        "We have moved. New address: sam@elsewhere.test",
    ],
)
def test_a_command_among_other_text_or_like_a_sentence_is_not_carried_out(office, typed):
    office.game(SALAD)
    office.reply(BOB, typed)
    assert (Team.objects.get().name, Note.objects.count()) == ("Alice and Bob", 0)
    assert not office.inbox["sam@elsewhere.test"]


def test_a_yes_carries_out_the_command_that_was_asked_about(office):
    office.game(SALAD)
    question = office.reply(BOB, f"team Owls\n\n{SIGNATURE}")
    assert 'Did you mean: call your team "Owls"?' in question.prose
    office.reply(question, "yes")
    assert Team.objects.get().name == "Owls"
