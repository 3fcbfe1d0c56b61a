"""Mail comes in its reader's language, whole, and says nothing that could be played."""

import json
import re
from datetime import timedelta
from random import Random
from urllib.parse import unquote

import pytest
from django.utils import timezone, translation

from games import languages
from games.accounts import players
from games.inbound.lines import from_html
from games.models import Club, Game, Outbound, Player
from games.outbound import emails
from games.outbound.compose.fitting import fit_cell
from games.reading import reader
from games.reading.inputs import Passage, ReadingContext, TypedText
from games.reading.results import Understood
from games.records import exporting
from games.rules.moves import write_move
from games.teams import leaving
from games.text import phrases
from games.wording import Message, Refused
from games.wording.frame import Frame
from games.wording.verbs import Verb
from games.words.packs import SHIPPED, shipped
from tests.support import clubs, pseudo
from tests.support.deals import ALICE, BOB, CAROL, DAVE, SALAD, WON, WORDS
from tests.support.mail import Mail, letter, reply
from tests.support.random_games import random_game

pytestmark = pytest.mark.any_database

FOREIGN = languages.codes()[1:]
OFFER = Frame.IN_THIS_LANGUAGE.wordings
TYPED = (
    *("help\nrules\nmap\nstats", "rnach\nxylophone", "What now?", "ranch", "piano", "games"),
    *("undo", "resign", "foul", "play cairo simple double", "play xylophone", "tell xylophone"),
    *("say", "nudge", "away until 5 Jan", "away until 31 Feb", "quiet 22-7", "reminders 2d, 7d"),
    *("reminders 3 xylophone", "large print", "login", "language xylophone", "words: xylophone"),
    *("ranch, stop\nclue ranches 2", f"substitute {CAROL}", f"play {DAVE} easy simple"),
    *("address new@example.net", "unsubscribe"),
)


def a_clubs_mail(office):
    players.vouch_for([ALICE, BOB, CAROL, DAVE, "al@example.net"])
    founded = office.reply(office.write(ALICE, "club Alice", cc=f"{BOB}, {CAROL}, {DAVE}"), "yes")
    for guest in (BOB, CAROL, DAVE):
        office.reply(guest, "yes")
    office.write("al@example.net", f"join {Club.objects.get().shown_code}")
    Club.objects.update(language="en")
    won, lost = clubs.deal(Club.objects.get(), office)
    for typed in ("members", "standings", "start round", "club rules easy", "sit out"):
        office.reply(founded, typed)
    clubs.play(won, WON)
    clubs.play(lost, clubs.LOST)
    clubs.sweep(office)
    for typed in ("standings", "digest on", "digest off", "pause club", "leave club"):
        office.reply(founded, typed)


def every_kind_of_mail(office, time_machine):
    """Random positions and endings, the answers to many replies, and what time brings."""
    a_clubs_mail(office)
    for seed in range(12):
        start, moves = random_game(Random(seed))
        office.game(
            key={"a": start.key.a, "b": start.key.b},
            turns=start.position.bank.turns,
            mistakes=start.position.bank.mistakes,
            house_rules=list(start.position.house_rules),
            moves=[{"side": side, **write_move(move)} for side, move in moves[: seed * 6]],
        )
    office.game(WON, mission="Prague")
    for typed in TYPED:
        office.game(SALAD, mission="Berlin")
        office.reply(BOB, typed)
    office.game(SALAD)
    office.reply(BOB, "substitute computer")
    office.game(b=["computer"])
    office.reply(ALICE, "clue qwfpgj 2")
    office.game(SALAD, a=[ALICE, DAVE])
    office.reply(ALICE, "whisper xylophone")
    office.send(reply(office.latest(ALICE), "board", sender="al@work.example"))
    office.send(letter(ALICE, "timezone Europe/Oslo"))
    leaving.delete_account(Player.objects.get(email=DAVE))
    time_machine.move_to(timezone.now() + timedelta(days=2, hours=1))
    office.work()
    return [mail for mails in office.inbox.values() for mail in mails]


def lines_of(mail):
    html = from_html(re.sub(r"(?s)<tr>\n.*?</tr>", "", mail.html)).lines
    text = [line for line in mail.text.splitlines() if not line.startswith(("|", "  "))]
    return {*(line.text for line in html), *text}


@pytest.mark.slow
def test_no_text_of_any_mail_is_outside_the_catalogues(office, time_machine, pseudo_language):
    mails = every_kind_of_mail(office, time_machine)
    data = [
        *WORDS,
        *(word for game in Game.objects.all() for word in (game.code, *game.words)),
        *map(languages.own_name, languages.codes()),
        *languages.codes(),
        Club.objects.get().shown_code,
        *(languages.translated(c, w) for c in languages.codes() for w in OFFER),
        *languages.table("en", "language")["examples"],
        "DUET BY MAIL Alice Bob Carol Dave and salad weather hint xylophone rnach ranches qwfpgj",
        "Europe Oslo UTC until Jan",
    ]
    found = {
        (word, line)
        for mail in mails
        for line in (
            mail.subject,
            *lines_of(mail),
            *re.findall(r'(?:alt|label)="(.*?)"', mail.html),
        )
        for word in pseudo.leaks(line, data)
    }
    assert len(mails) > 100 and found == set()
    assert {mail["Content-Language"] for mail in mails} == {pseudo.CODE}


@pytest.mark.slow
def test_no_line_of_our_mail_is_a_move_or_stops_the_mail(
    office, time_machine, monkeypatch, subtests
):
    build, translated = emails.build, {code: [] for code in FOREIGN}

    def build_in_each_language(mail, message, game, seen):
        for code, mails in translated.items():
            with translation.override(code):
                email = build(mail, Message.from_json(message.to_json()), game, seen)
                mails.append(Mail(email.to[0], emails.as_bytes(email)))
        return build(mail, message, game, seen)

    monkeypatch.setattr(emails, "build", build_in_each_language)
    every_kind_of_mail(office, time_machine)
    for code, mails in translated.items():
        with subtests.test(code):
            assert len(mails) > 100 and {mail["Content-Language"] for mail in mails} == {code}
            assert_no_line_is_a_move(mails, code)


def assert_no_line_is_a_move(mails, code):
    situations = [
        ReadingContext(WORDS, WORDS, guessing=True, may_stop=True, language=code),
        ReadingContext(WORDS, WORDS, cluing=True, language=code),
    ]
    playable = set()
    for line in {line for mail in mails for line in lines_of(mail)}:
        for situation in situations:
            reading = reader.read(TypedText([Passage([line])]), situation)
            verbs = [command.verb for command in reading.commands]
            if isinstance(reading, Understood) and (reading.moves or "unsubscribe" in verbs):
                playable.add(line)
    assert playable == set()
    too_wide = {
        x for mail in mails for x in mail.text.splitlines() if len(x) > 72 and "//" not in x
    }
    assert too_wide == set()


def meaning(text, code):
    """What the text would do in a game, or else as an answer. Words passed on are left out."""
    board = ("XYLOPHONE",)
    for phase in ({"guessing": True, "may_stop": True}, {"cluing": True}, {"asked": True}):
        context = ReadingContext(board, board, language=code, **phase)
        read = reader.read(TypedText([Passage([text])]), context)
        done = (*map(type, read.moves), *(command.verb for command in read.commands))
        if done or (read.assent and context.asked):
            return (read.assent if context.asked else None, *done)
    return None


@pytest.mark.parametrize("code", FOREIGN)
def test_whatever_a_translation_says_to_type_does_what_the_english_does(code):
    wordings = {w for family in phrases.CODES.values() for c in family for w in c.wordings}
    pairs = {(verb.value, languages.translated(code, verb.value)) for verb in Verb}
    for english in wordings:
        typed = [
            re.findall(r'"([^"{}]+)"', t) for t in (english, languages.translated(code, english))
        ]
        assert len(typed[0]) <= len(typed[1]), english
        pairs.update(zip(*typed, strict=False))
    does = {(en, own): meaning(en, "en") for en, own in pairs}
    commands = {pair: done for pair, done in does.items() if done}
    assert len(commands) > 40
    assert [pair for pair, done in commands.items() if meaning(pair[1], code) != done] == []


def test_two_partners_each_read_their_own_language(office):
    office.game()
    assert office.reply(ALICE, "language de")["Content-Language"] == "de"
    answer = office.reply(ALICE, "salad für zwei")
    assert "Prag mit Bob" in answer.subject and '<html lang="de">' in answer.html
    turn = office.latest(BOB)
    assert (turn["Content-Language"], turn.line("Turns left")) == ("en", "9")


@pytest.mark.parametrize(
    ("code", "one", "two", "own"),
    [
        ("de", "Alice hat", "Alice und Carol haben", "Deine Seite hat"),
        ("es", "Alice dio", "Alice y Carol dieron", "Tu lado dio"),
        ("fr", "Alice a donné", "Alice et Carol ont donné", "Votre camp a donné"),
    ],
)
def test_the_storys_verbs_agree_with_who_played(office, code, one, two, own):
    for address in (BOB, CAROL):
        Player.objects.create(email=address, language=code)
    office.game(SALAD)
    assert one in office.latest(BOB).prose
    office.game(SALAD, a=[ALICE, CAROL])
    assert two in office.latest(BOB).prose and own in office.latest(CAROL).prose


def buttons(mail):
    return [unquote(body) for body in re.findall(r'href="mailto:[^"]*body=([^"]+)"', mail.html)]


@pytest.mark.parametrize("code", FOREIGN)
def test_the_undo_button_works_in_its_readers_language(office, code):
    Player.objects.create(email=ALICE, language=code)
    game = office.game(SALAD)
    (typed,) = buttons(office.latest(ALICE))
    office.reply(office.reply(ALICE, typed), "yes")
    assert typed != "undo" and office.played(game, 1) == "undo"


@pytest.mark.parametrize("code", FOREIGN)
def test_a_button_sends_an_invitation_again_in_another_language(office, code):
    office.reply(office.write(ALICE, f"play {BOB}"), "yes")
    invitation = office.latest(BOB)
    assert buttons(invitation) == ["yes", "no", *(f"language {one}" for one in FOREIGN)]
    assert languages.translated(code, OFFER[0]) in invitation.prose
    subject = f"Duet [{Outbound.objects.get(player__email=BOB).token}]"
    again = office.write(BOB, f"language {code}", to=invitation.reply_to, subject=subject)
    assert (again["Content-Language"], again.expect, len(buttons(again))) == (code, "yes", 2)


def test_other_languages_are_offered_until_a_guest_has_shown_theirs(office):
    def offers_from(starter):
        office.reply(office.write(starter, f"play {BOB}"), "yes")
        return len(buttons(office.latest(BOB))) > 2

    assert offers_from(ALICE) and offers_from(CAROL)
    office.reply(BOB, "Deutsch")
    assert not offers_from(DAVE)


def test_a_label_has_the_colon_of_its_language(office):
    office.game()
    mail = office.reply(ALICE, "Français")
    assert "Vos agents\xa0: " in mail.text and "Vos agents\xa0:</b>" in mail.html


def test_an_unknown_language_gets_the_list_and_changes_nothing(office):
    office.game()
    answer = office.reply(ALICE, "language klingon")
    assert "English (en), Deutsch (de), Español (es) and Français (fr)" in answer.prose
    assert Player.objects.get(email=ALICE).language == ""


def test_a_family_plays_in_the_language_of_its_first_mail_from_the_start(office):
    confirmation = office.write(ALICE, f"Hallo, ich möchte gern mit {BOB} spielen.")
    office.reply(confirmation, "Ja, gerne!")
    office.reply(BOB, "Ja")
    game = Game.objects.get()
    assert (game.language, game.team.name) == ("de", "Alice und Bob")
    assert set(game.words) <= set(shipped("standard", "de"))
    assert {m["Content-Language"] for mails in office.inbox.values() for m in mails} == {"de"}


def test_a_team_keeps_the_language_that_it_asks_for(office):
    office.game(WON)
    office.reply(ALICE, "play cairo français")
    office.reply(BOB, "language de")
    office.reply(BOB, "play easy")
    assert list(Game.objects.order_by("id").values_list("deal__language", flat=True)) == [
        "en",
        "fr",
        "fr",
    ]
    assert "The language of this board is Français" in office.latest(ALICE).prose


@pytest.mark.parametrize(("bobs", "dealt"), [("", "es"), ("es", "es"), ("en", "en")])
def test_a_game_is_in_its_starters_language_unless_the_team_is_mixed(office, bobs, dealt):
    office.game(WON)
    Player.objects.filter(email=BOB).update(language=bobs)
    office.reply(office.reply(ALICE, "language es"), "otra vez")
    assert Game.objects.latest("id").language == dealt


def test_a_record_names_its_language(office):
    office.game()
    game = office.game(words=None, language="Deutsch")
    assert set(game.words) <= set(shipped("standard", "de"))
    english, german = json.loads(json.dumps(list(exporting.records())))
    assert (english["language"], german["language"]) == ("en", "de")
    with pytest.raises(Refused, match="'tlh' is not one of en, de, es, fr"):
        office.game(language="tlh")


@pytest.mark.parametrize("code", languages.codes())
def test_no_word_of_our_packs_is_broken_on_the_board_of_a_mail(code):
    words = {word for pack in SHIPPED for word in shipped(pack, code)}
    assert [word for word in words if "<wbr>" in fit_cell(word, False)[1]] == []
