import ast
import json
import pickle
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path
from string import Formatter

import pytest
from django.utils import translation

import games
from games.models import Kind, Outbound, Player, Question, Topic
from games.models.question import PlayMoves
from games.outbound import outbox
from games.reading.results import Reason
from games.rules import Fault
from games.text import Joint, Phrase, joined, listed, phrases
from games.text.strings import in_full
from games.web.tags import long_date
from games.wording import Ask, Message, Notice, Refusal, Report, Why, Wish
from tests.support.deals import ALICE, BOB, SALAD
from tests.support.server import Server

FILES = {path: ast.parse(path.read_text()) for path in Path(games.__file__).parent.rglob("*.py")}
SOURCE = list(FILES.values())


def placeholders(code):
    return {name for text in code.wordings for _, name, _, _ in Formatter().parse(text) if name}


def code_in(node):
    family = isinstance(node, ast.Attribute) and phrases.CODES.get(getattr(node.value, "id", ""))
    return family.__members__.get(node.attr) if family else None


def test_each_use_of_a_code_gives_its_parameters():
    checked = 0
    for call in (n for tree in SOURCE for n in ast.walk(tree) if isinstance(n, ast.Call)):
        method = getattr(call.func, "attr", "")
        named = call.args[0] if method == "of" and call.args else call.func
        named = call.func.value if method == "phrases" else named
        for code in filter(
            None,
            map(code_in, (named.body, named.orelse) if isinstance(named, ast.IfExp) else [named]),
        ):
            assert placeholders(code) <= {keyword.arg for keyword in call.keywords}, code
            checked += 1
    assert checked > 250


def test_no_two_codes_of_a_family_share_a_wording():
    assert [
        family for family in phrases.CODES.values() if len(family) < len(family.__members__)
    ] == []


def test_every_fault_and_every_doubt_has_a_wording():
    assert all(placeholders(Refusal[f.name]) <= {"partner", "clue", "word", "most"} for f in Fault)
    assert all(placeholders(Why[r.name]) <= {"typed", "capitals", "word"} for r in Reason)


def test_a_process_that_only_sends_knows_every_code_that_mail_can_hold(tmp_path, sink):
    script = (
        "import django; django.setup(); import games.workers.tasks;"
        "from games.text.phrases import CODES; print(*sorted(CODES))"
    )
    env = Server(tmp_path, sink).env | {"DJANGO_SETTINGS_MODULE": "duet_site.settings"}
    known = subprocess.check_output(
        [sys.executable, "-c", script], env=env, cwd=tmp_path, text=True
    )
    not_pages = (tree for path, tree in FILES.items() if "games/web/" not in path.as_posix())
    classes = (n for tree in not_pages for n in ast.walk(tree) if isinstance(n, ast.ClassDef))
    families = {c.name for c in classes if "Code" in map(ast.unparse, c.bases)}
    assert families - set(known.split()) == set()


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        (
            Notice.IS_AWAY(name=Player(name="{x} %s"), day=date(2027, 1, 5)),
            "{x} %s is away until 5 January 2027.",
        ),
        (
            Notice.REMINDERS_SET.phrases(waits=(timedelta(hours=1.5), timedelta(days=2)))[1],
            "When it is your move, we will remind you after 1 hour and 30 minutes and 2 days.",
        ),
        (
            Ask.DID_YOU_MEAN(
                wish=joined((Wish.GUESS(word="RANCH"), None, Wish.STOP()), Joint.THEN)
            ),
            "Did you mean: guess RANCH, then stop?",
        ),
        (Report.PER_CLUE(agents=5 / 3), "On average, a clue has found 1.7 agents."),
        (Phrase("As it was {typed}"), "As it was {typed}"),
    ],
)
def test_a_phrase_is_its_text_and_is_the_same_after_storing(phrase, text):
    stored = json.dumps(phrases.to_json(phrase))
    assert phrase == Phrase.from_json(json.loads(stored)) == text
    assert pickle.loads(pickle.dumps(phrase)).code is phrase.code


def test_queued_mail_is_worded_when_it_is_sent(office, monkeypatch):
    office.game(SALAD)
    alice = Player.objects.get(email=ALICE)
    question = Question.ask(PlayMoves(), [Ask.DID_YOU_MEAN(wish=Wish.RESIGN())])
    outbox.queue(Kind.ANSWER, alice, Message.of(Notice.NUDGE, name="Bob"), question=question)
    assert "nudge from" not in json.dumps(Outbound.objects.latest("id").message)

    german = {"A nudge from {name}": "{name} stupst dich an", "resign the game": "aufgeben"}
    monkeypatch.setattr(phrases, "gettext", lambda wording: german.get(wording, wording))
    office.work()
    assert office.latest(ALICE).subject == "Bob stupst dich an"
    assert "Did you mean: aufgeben?" in office.latest(ALICE).prose


def test_rows_that_hold_english_are_sent_and_answered(office):
    game = office.game(SALAD)
    question = Question.objects.create(
        topic=Topic.MOVES,
        phrases=["Did you mean: guess RANCH?", "You wrote {rnach}."],
        details={"moves": [{"guess": "RANCH"}], "commands": []},
        move_count=1,
    )
    mail = outbox.draft(Kind.ANSWER, Player.objects.get(email=BOB), game=game, question=question)
    mail.message = {
        "title": "A title",
        "lines": ["100% {old}"],
        "sections": [["A heading", ["A line"], "small", "section"]],
        "link": ["A label", "https://duet.test/x", "link"],
        "alert": False,
        "aside": False,
        "brief": False,
        "offers_languages": False,
    }
    mail.save()
    office.work()
    for text in ("A title", "100% {old}", "A heading", "A line", "A label", "You wrote {rnach}."):
        assert text in office.latest(BOB).prose
    office.reply(BOB, "yes")
    assert office.played(game, 1) == "RANCH"


@pytest.mark.parametrize(
    ("language", "items", "last", "written"),
    [
        ("es", ["Ana", "Isabel"], "and", "Ana e Isabel"),
        ("es", ["Inés", "Ana y Eva", "HILO"], "and", "Inés, Ana y Eva e HILO"),
        ("es", ["AGUA", "HIELO"], "and", "AGUA y HIELO"),
        ("es", ["PLATA", "ORO"], "or", "PLATA u ORO"),
        ("es", ["PLATA", "ORO"], "and", "PLATA y ORO"),
        ("en", ["Ana", "Isabel"], "and", "Ana and Isabel"),
    ],
)
def test_a_list_is_joined_as_the_language_does_it(language, items, last, written):
    with translation.override(language):
        assert listed(items, last) == written


@pytest.mark.parametrize("write", [in_full, long_date])
@pytest.mark.parametrize(
    ("language", "day", "written"),
    [("fr", 1, "1er mai 2031"), ("fr", 21, "21 mai 2031"), ("de", 1, "1. Mai 2031")],
)
def test_the_first_of_a_month_is_written_as_the_language_does_it(write, language, day, written):
    with translation.override(language):
        assert write(date(2031, 5, day)) == written
