from html import escape
from random import Random

import pytest

from games.models import Game, Outbound, Outcome, Question
from tests.support.apps.draft import MOZILLA, Draft, entity, multipart
from tests.support.apps.layouts import OUTLOOK, mutt, plain_part, top_posted
from tests.support.apps.more_people import MORE_CLIENTS
from tests.support.apps.more_robots import MORE_ROBOTS
from tests.support.apps.people import CLIENTS
from tests.support.apps.robots import ROBOTS
from tests.support.apps.text import quoted
from tests.support.deals import ALICE, BOB, CAROL, SALAD, WORDS
from tests.support.mail import letter, reply

pytestmark = pytest.mark.any_database

APPS = CLIENTS | MORE_CLIENTS | {"mutt_interleaved": lambda d: d.send(mutt(d, interleave=True))}
MACHINES = ROBOTS | MORE_ROBOTS
# These add text that nothing marks as theirs, which costs each player one question.
UNMARKED = {
    *("qq_zh", "corporate_disclaimer", "disclaimer_no_quote", "signature_address"),
    *("external_banner", "gmail_nl_signature", "outlook_de_legal", "outlook_fr", "wp_pl_latin2"),
    *("antivirus_footer_below", "spanish_disclaimer_no_quote", "gateway_banner_on_top"),
    *("foreign_greeting", "warning_above_reply", "another_name_in_to", "first_contact_banner"),
    *("gmail_signature_below", "yandex_html_only", "bottom_html_only"),
}
# Without our copy of the mail that they quote, every other app's reply is asked about.
QUOTE_NOTHING = {"no_quote", "phone_gateway", "original_as_attachment"}
HIDDEN_IN_THE_QUOTE = {"bottom_unmarked", "interleaved_indented", "interleaved_unmarked"}
BOUNCES = {"dsn_hard_bounce", "qmail_bounce", "arf_complaint", "exim_bounce", "exchange_ndr"}
BAIT = [*(word.lower() for word in WORDS), "stop", "yes", "guess LEMONADE", "dinner 5", "resign"]


def _some_quickly(names):
    """Every eighth is among the quick tests, and the slow stage has them all."""
    return [pytest.param(x, marks=[pytest.mark.slow] * bool(at % 8)) for at, x in enumerate(names)]


def try_reply(office, phase, typed, app):
    """What an app's reply plays in a game of its own, and how many mails its sender gets."""
    game, who = (office.game(), ALICE) if phase == "clue" else (office.game(SALAD), BOB)
    mails = office.send(app(Draft(office.latest(who).message, typed, who)))
    return office.played(game, game.move_count), sum(mail.to == who for mail in mails)


@pytest.mark.parametrize("name", _some_quickly(APPS))
def test_every_apps_reply_is_played_as_typed_and_an_empty_one_plays_nothing(office, name):
    if name in UNMARKED:
        assert try_reply(office, "clue", "dinner 2", APPS[name]) == ("", 1)
        assert "Did you mean: give the clue DINNER 2?" in office.latest(ALICE).prose
        office.reply(ALICE, "yes")
        assert try_reply(office, "guess", "ranch\ndoll", APPS[name]) == ("", 1)
        office.send(APPS[name](Draft(office.latest(BOB).message, "yes", BOB)))
        assert office.played(Game.objects.latest("id"), 1) == "RANCH, DOLL"
    assert try_reply(office, "clue", "dinner 2", APPS[name]) == ("dinner 2", 1)
    assert try_reply(office, "guess", "ranch\ndoll", APPS[name]) == ("RANCH, DOLL", 1)
    assert try_reply(office, "clue", "", APPS[name]) == ("", 1)
    assert try_reply(office, "guess", "", APPS[name]) == ("", 1)


@pytest.mark.parametrize("name", APPS)
@pytest.mark.slow
def test_without_our_copy_a_reply_that_quotes_is_not_played_unasked(office, name):
    def without_our_copy(draft):
        Outbound.objects.update(copy=None)
        return APPS[name](draft)

    played = "RANCH" if name in QUOTE_NOTHING else ""
    assert try_reply(office, "guess", "ranch", without_our_copy) == (played, 1)
    asked = name not in QUOTE_NOTHING | HIDDEN_IN_THE_QUOTE
    assert office.latest(BOB).expect == ("yes" if asked else "guess")
    assert try_reply(office, "guess", "", without_our_copy) == ("", 1)


@pytest.mark.parametrize("name", sorted(APPS.keys() - UNMARKED))
@pytest.mark.slow
def test_our_status_line_and_our_buttons_are_ours_in_every_apps_quote(office, name):
    def answer(who, typed):
        office.send(APPS[name](Draft(office.latest(who).message, typed, who)))
        return office.latest(who)

    game = office.game(f"{SALAD}; b RANCH, DOLL, RUSSIA; b weather 2", mistakes=5)
    assert answer(BOB, "").expect == "nothing"  # under the Undo button
    answer(ALICE, "storm")
    answer(ALICE, "whale")
    assert office.played(game, game.move_count) == "STORM, WHALE"
    office.reply(office.write(ALICE, f"play {CAROL}"), "yes")
    first = answer(CAROL, "yes")
    assert (first.expect, first["Content-Language"]) == ("clue", "en")


@pytest.mark.parametrize("name", MACHINES)
def test_a_machine_is_neither_obeyed_nor_answered(office, name):
    assert try_reply(office, "guess", "", MACHINES[name]) == ("", 0)
    assert office.outcome() == (Outcome.BOUNCE if name in BOUNCES else Outcome.MACHINE)


@pytest.mark.parametrize(
    "typed",
    [
        "ranch\n\n-- \nBob\nI am out of the office on Fridays",
        "ranch\nsay I am out of the office all week, and bored",
        "ranch\n\nSorry for the delay, I'm currently on holiday.",
        "guess ranch\nI am out of the office this week",
        "Sorry, I was out of the office.\nranch",
        "Hi Alice,\n\nI'm out of the office on Friday. I fancy ranch for this one.",
    ],
)
def test_a_person_who_mentions_the_office_is_no_machine(office, typed):
    game = office.game(SALAD)
    answer = office.reply(BOB, typed)
    assert office.played(game, 1) == ""
    office.reply(answer, "yes")
    assert office.played(game, 1) == "RANCH"


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
def test_nothing_is_played_unasked_when_the_quote_and_the_signature_are_full_of_moves(office, seed):
    random = Random(seed)

    def junk():
        lines = (random.sample(BAIT, random.choice([1, 1, 3])) for _ in range(random.randint(1, 6)))
        return "\n".join(random.choice([" ", ", "]).join(words) for words in lines)

    def app(draft):
        draft.text = f"{junk()}\n\n{draft.text}" if seed % 2 else junk()
        draft.html = "<br>".join(map(escape, draft.text.split("\n")))
        sign_off = random.choice(["-- ", "Thanks,", "Best wishes", "Bob", "________"])
        draft.typed += f"\n\n{sign_off}\n{junk()}"
        return CLIENTS[random.choice(sorted(CLIENTS))](draft)

    for phase, typed in (("guess", "ranch"), ("guess", ""), ("clue", "dinner 2"), ("clue", "")):
        assert try_reply(office, phase, typed, app) == ("", 1)


@pytest.mark.parametrize(
    ("label", "codec"),
    [
        ("iso-8859-1", "cp1252"),
        ("us-ascii", "utf-8"),
        ("iso-8859-1", "utf-8"),
        ("rot13", "utf-8"),
        ("utf-16", "utf-8"),
        ("utf-8", "utf-16"),
        ("utf-16le", "utf-16-le"),
        ("utf-7", "utf-7"),
    ],
)
def test_a_wrong_charset_label_does_not_spoil_a_clue(office, label, codec):
    def app(draft):
        data = top_posted(draft).encode(codec, "replace")
        return draft.send(entity(f"text/plain; charset={label}", data, "base64"))

    assert try_reply(office, "clue", "café 2", app) == ("café 2", 1)


def mislabelled(label):
    def app(draft):
        data = top_posted(draft).encode("cp1252", "replace")
        return draft.send(entity(f"text/plain; charset={label}", data, "base64"))

    return app


@pytest.mark.parametrize("label", ["utf-8", "us-ascii", "x-nonsense", "punycode"])
def test_a_clue_whose_letters_had_to_be_guessed_is_asked_about(office, label):
    app = mislabelled(label)
    assert try_reply(office, "clue", "café 2", app) == ("", 1)
    (asked,) = Question.objects.all()
    question = office.latest(Outbound.objects.get(question=asked).to)
    assert "did not name its character set" in question.prose
    office.send(app(Draft(question.message, "yes\n\nMerci, à bientôt", question.to)))
    assert office.played(Game.objects.get()).endswith("café 2")


def test_a_move_in_ascii_is_played_whatever_the_charset_of_the_quote(office):
    assert try_reply(office, "guess", "ranch", mislabelled("utf-8")) == ("RANCH", 1)


@pytest.mark.parametrize(
    ("html", "text", "played"),
    [
        ("ranch", "lemonade", ""),
        ("<s>lemonade</s> ranch", "lemonade ranch", ""),
        ('<span style="display:none">lemonade</span>ranch', "ranch", "RANCH"),
        ("<b>ran</b>ch<!-- lemonade --><style>tiger{}</style>", "ranch", "RANCH"),
        ("<ol><li>ranch<li>doll</ol>", "1. ranch 2. doll", "RANCH, DOLL"),
        ('<div class="gmail_signature">lemonade</div>', "lemonade", ""),
    ],
)
def test_only_what_the_writer_saw_is_played(office, html, text, played):
    assert try_reply(office, "guess", "", lambda d: d.send(d.both(text, html))) == (played, 1)


def test_attachments_and_the_subject_are_never_moves(office):
    def app(draft):
        note = entity("text/plain", b"ranch", extra="Content-Disposition: attachment\n")
        forwarded = entity("message/rfc822", b"Subject: x\n\nranch")
        body = multipart("mixed", plain_part(draft, ""), note, forwarded)
        return draft.send(body, headers={"Subject": "ranch"})

    assert try_reply(office, "guess", "", app) == ("", 1)


def test_text_typed_inside_an_unmarked_quote_is_played(office):
    def app(draft):
        quote = draft.text.replace("== The board ==", "ranch\ndoll\n== The board ==")
        return draft.send(plain_part(draft, f"Hello,\n\n{draft.say(OUTLOOK)}\n\n{quote}"))

    assert try_reply(office, "guess", "", app) == ("RANCH, DOLL", 1)


def test_text_typed_behind_quote_marks_is_asked_about(office):
    office.game(SALAD)
    message = reply(office.latest(BOB), "")
    message.set_content(message.get_content().replace("> == The board", "> ranch\n> == The board"))
    assert "Did you mean: guess RANCH?" in office.answer_to(message).prose


@pytest.mark.parametrize("pasted", ["RANCH PIANO RUSSIA WHALE DOLL", "RANCH\nPIANO\nRUSSIA"])
def test_a_piece_of_the_grid_without_quote_marks_is_not_played(office, pasted):
    assert try_reply(office, "guess", pasted, CLIENTS["no_quote"]) == ("", 1)


@pytest.mark.parametrize("with_original", [True, False])
def test_an_app_that_puts_new_text_in_quote_marks_is_asked_and_can_say_yes(office, with_original):
    def app(draft):
        old = f"\n\n{draft.say(MOZILLA)}\n{draft.text}" * with_original
        return draft.send(plain_part(draft, quoted(draft.typed + old)))

    assert try_reply(office, "guess", "ranch", app) == ("", 1)
    office.send(app(Draft(office.latest(BOB).message, "yes", BOB)))
    assert office.played(Game.objects.get(), 1) == "RANCH"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('lemonade <img class="emoji" alt="🙅" src="x">', "lemonade"),
        ("lemonade", "lemonade\nNot!"),
        ('lemonade<div id="AppleMailSignature">Bob says no</div>', "lemonade"),
        ('lemonade<div class="gmail_signature">Bob<br>PS or not</div>', "lemonade"),
        ('lemonade<div id="Signature"><br></div>Bob Says No', "lemonade"),
        ('lemonade<div id="Signature">Sent from my iPad</div>Bob Says No', "lemonade"),
        ('<div class="gmail_signature">Bob</div>Not<br>lemonade', "lemonade"),
    ],
)
def test_text_is_left_over_whichever_form_or_element_holds_it(office, html, text):
    assert try_reply(office, "guess", "", lambda d: d.send(d.both(text, html))) == ("", 1)


def test_a_stranger_with_a_bulk_senders_header_is_answered_only_if_they_ask_to_play(office):
    bulk = {"List_Unsubscribe": "<mailto:leave@example.org>"}
    assert office.send(letter(ALICE, "Our spring sale", **bulk)) == []
    assert office.write(ALICE, f"play {BOB}", **bulk).expect == "yes"
