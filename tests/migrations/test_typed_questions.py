"""Questions and waiting mail from before questions had types."""

from importlib import import_module

import pytest
from django.apps import apps

from games.models import Kind, Outbound, Player, Question
from games.models.question import MoveBack, PassOn, PlayMoves, RunCommands, StartGame
from games.outbound import outbox
from tests.support.deals import BOB, SALAD
from tests.support.mail import reply

MIGRATIONS = ("0012_typed_questions", "0013_one_form_for_questions_and_copies")
REQUEST = {"partners": [BOB], "teammates": [], "terms": {}}
FORGOTTEN = {"address": "", "commands": [], "held": None}


def convert():
    for name in MIGRATIONS:
        import_module(f"games.migrations.{name}").convert(apps, None)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("topic", "details", "asked"),
    [
        (
            "moves",
            {"moves": [{"stop": True}], "asked_again": True},
            PlayMoves(moves=[{"stop": True}]),
        ),
        ("moves", FORGOTTEN, PlayMoves(commands=[])),
        ("commands", {"commands": [["back", ""]]}, RunCommands(commands=[["back", ""]])),
        (
            "commands",
            {"commands": [], "talk": "Hello", "edges": ["1"]},
            PassOn("Hello", signature_hashes=["1"]),
        ),
        ("start", REQUEST | {"left_out": "x"}, StartGame(REQUEST, "x")),
        ("start", FORGOTTEN, StartGame()),
        ("address", {"address": BOB, "held": None, "undo": True}, MoveBack(BOB)),
    ],
)
def test_a_stored_question_gets_its_type(topic, details, asked):
    Question.objects.create(topic=topic, details=details)
    convert()
    assert Question.objects.get().asked == asked


@pytest.mark.parametrize(
    "held",
    [
        {"forms": [[["ranch", ""], [], [], [], ""]]},
        {"typed": [[[["ranch"], "body"], [["Life is good"], "nameless"]], None, True]},
    ],
)
def test_a_reply_that_was_held_for_an_alias_is_still_acted_on(office, held):
    office.game(SALAD)
    (mail,) = office.send(reply(office.latest(BOB), "doll", sender="rob@work.example"))
    held = {"mail": Question.objects.get().asked.held["mail"], **held}
    Question.objects.update(details={"address": "rob@work.example", "held": held, "edges": []})
    convert()
    assert "Did you mean: guess RANCH?" in office.reply(mail, "yes").prose


def test_mail_that_was_waiting_is_sent(office):
    game = office.game(SALAD)
    outbox.draft(Kind.ANSWER, Player.objects.get(email=BOB), game=game).save()
    title, line = ({"code": "HelpChapter.YOU", "part": part, "with": {}} for part in (0, 3))
    message = {"title": "Old", "lines": [], "link": None, "alert": False, "aside": False}
    waiting = Outbound.objects.unwritten().filter(kind=Kind.ANSWER)
    waiting.update(message=message | {"sections": [[title, [line], "plain", "section"]]})
    convert()
    office.work()
    assert (
        office.latest(BOB).subject.startswith("Old") and "for the list" in office.latest(BOB).prose
    )


def test_waiting_mail_with_codes_that_are_gone_is_still_sent(office):
    def phrase(code, **parameters):
        return {"code": code, "part": 0, "with": parameters}

    office.game()
    mail = outbox.draft(Kind.ANSWER, Player.objects.get(email=BOB))
    lines = [
        phrase("ListProblem.NOT_TEXT", kind=phrase("ListProblem.BINARY_WORKBOOK")),
        phrase("Report.ONE_ATTEMPT", city={"term": "Cairo"}),
    ]
    mail.message = {"title": "Old", "lines": lines, "sections": [], "link": None}
    mail.message |= {"alert": False, "aside": False}
    mail.save()
    convert()
    office.work()
    prose = office.latest(BOB).prose
    assert "This file is a binary workbook (.xlsb)" in prose and "Cairo, 1 attempt" in prose
