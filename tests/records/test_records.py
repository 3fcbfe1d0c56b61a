import gzip
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Game, Outbound, Player
from tests.support import frozen
from tests.support.deals import ALICE, BOB, CAROL, KEY, SALAD, WON, WORDS, record


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


def exported():
    return [json.loads(line) for line in run("exportgames").splitlines()]


@pytest.fixture
def load(office, tmp_path):
    def load(*lines, encoding="utf-8", newline="\n"):
        text = newline.join(
            x if isinstance(x, str) else json.dumps(x, ensure_ascii=False) for x in lines
        )
        (tmp_path / "games.jsonl").write_bytes(text.encode(encoding))
        return run("importgames", str(tmp_path / "games.jsonl"))

    return load


def test_only_the_sides_are_required(office, load):
    load({"sides": {"a": [ALICE], "b": [BOB]}})
    office.work()
    (game,) = exported()
    assert (game["mission"], game["state"], game["turns_left"], game["score"]) == (
        "Prague",
        "clue",
        9,
        None,
    )
    assert office.latest(BOB).words("Open to you") == game["words"]


def test_a_record_comes_back_as_it_went_in(load):
    fields = record(
        f"{SALAD}; b RANCH, foul, stop", game="k7qf2m", mission="Cairo", house_rules=["double"]
    )
    fields["moves"][0]["for"] = ["RANCH"]
    load(fields | {"state": "won", "turns_left": 99, "agents_found": 15, "score": 40})
    (game,) = exported()
    for move in game["moves"]:
        del move["at"]
    derived = {"state": "clue", "turns_left": 7, "agents_found": 1, "score": None}
    assert game == fields | {"format": 2, "turns": 9, "mistakes": 5, "language": "en"} | derived


def test_an_export_can_be_imported_again(office, load):
    load(
        record(WON, for_fun=True),
        record("a resign", turns=5, mistakes=2),
        record(SALAD, b=[BOB, CAROL]),
    )
    office.work()
    office.reply(CAROL, "ranch")
    first = exported()
    load(*(game | {"game": f"copy{n}"} for n, game in enumerate(first)))
    assert [g | {"game": ""} for g in exported()[3:]] == [g | {"game": ""} for g in first]
    assert (first[1]["mission"], first[2]["moves"][-1]["player"]) == (None, CAROL)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "\n\n"])
def test_a_file_is_taken_as_editors_save_it(load, encoding, newline):
    loose = record(
        "a café 3; b icecream", a=[f" Alice <{ALICE.upper()}>"], mission="bogotá", turns=8.0
    )
    loose["words"] = [word.lower() for word in WORDS]
    load("", loose, loose, "", encoding=encoding, newline=newline)
    game = exported()[1]
    assert (game["mission"], game["words"], game["sides"]["a"]) == ("Bogota", list(WORDS), [ALICE])
    assert [game["moves"][0]["clue"], game["moves"][1]["guess"]] == ["café", "ICE CREAM"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{not json", "not one JSON object"),
        ("[]", "must be a JSON object"),
        ("[" * 100_000, "recursion"),
        ({}, '"sides" needs'),
        (record(b=["bob"]), "not an email address"),
        (record(b=[ALICE]), "more than one seat"),
        (record(b=["play@duet.test"]), "own address"),
        (record(format=3), "formats 1 and 2, not 3"),
        (record(mission="Atlantis"), "no mission called"),
        (record(turns="9"), "whole number"),
        (record(turns=3, mistakes=4), "from 0 to 3 mistakes"),
        (record(house_rules=["cheat"]), "not one of"),
        (record(words=list(WORDS[:24])), "25 different words"),
        (record(key={"a": KEY.a, "b": "G"}), "side b of the key"),
        (record(f"{SALAD}; a RANCH"), "move 2: it is the other side's turn"),
        (record(moves=[{"side": "a", "clue": "x"}]), "move 1: a clue needs"),
        (record(moves=[{"side": "c", "stop": True}]), '"side" is'),
        (record(game="first"), "twice"),
        (record(game="taken"), "exists already"),
        (record(game="a/b"), "letters, digits"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_record_names_its_line_and_nothing_is_imported(load, line, cause):
    load(record(game="taken"))
    before = [model.objects.count() for model in (Game, Player, Outbound)]
    with pytest.raises(CommandError, match=f"line 3: .*{cause}.*Nothing was imported"):
        load(record(game="first", a=[CAROL]), "", line)
    assert [model.objects.count() for model in (Game, Player, Outbound)] == before


@pytest.mark.parametrize("folder", frozen.ALL, ids=lambda folder: folder.name)
def test_the_exports_of_earlier_versions_load(load, folder):
    old = frozen.records(folder)
    load(*old)
    for was, now in zip(old, exported(), strict=True):
        assert {field: now[field] for field in was} == was | {"format": 2}


def test_a_file_that_is_not_text_is_named_as_such(db, tmp_path):
    (tmp_path / "games.gz").write_bytes(gzip.compress(json.dumps(record()).encode()))
    with pytest.raises(CommandError, match="line 1: this is not text in UTF-8"):
        run("importgames", str(tmp_path / "games.gz"))


def test_a_missing_file_is_named(db):
    with pytest.raises(CommandError, match=r"nowhere\.jsonl cannot be read"):
        run("importgames", "nowhere.jsonl")


def test_newgame_needs_no_invitation_and_the_operator_can_substitute(office):
    code = run("newgame", ALICE, BOB).strip()
    run("substitute", code, BOB, CAROL)
    office.work()
    assert office.inbox[ALICE][0].expect == office.latest(CAROL).expect == "clue"
    with pytest.raises(CommandError, match="has seen the other side's key"):
        run("substitute", code, ALICE, BOB)


@pytest.mark.parametrize(("bob", "cause"), [(ALICE.upper(), "different"), ("bob", "not an email")])
def test_newgame_refuses_bad_addresses(db, bob, cause):
    with pytest.raises(CommandError, match=cause):
        run("newgame", ALICE, bob)
