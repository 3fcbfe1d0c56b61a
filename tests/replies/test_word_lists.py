"""A team's own words, sent by mail."""

import pytest

from games.models import Game, WordList
from games.teams import packs
from tests.support import deals
from tests.support.deals import ALICE, BOB, SALAD
from tests.support.mail import letter, reply
from tests.support.spreadsheets import (
    CATEGORIES,
    WORDS,
    WORKBOOK_CARDS,
    WORKBOOKS,
    XLSX,
    as_csv,
    as_xlsx,
    table,
)

pytestmark = pytest.mark.slow

# Board words and commands, none of which may be acted on.
LIST = ["ranch", "doll", "stop", "resign", "yes", "ice cream", "crème"]
LIST += [f"thing{letter}" for letter in "abcdefghijklmnopqrstuvw"]


def saved():
    return [word.lower() for word in WordList.objects.get().words]


@pytest.mark.parametrize(
    "typed",
    [
        "words:\n" + "\n".join(LIST),
        "Words\n\n" + "\n\n".join(LIST),
        "WORD LIST: " + ", ".join(LIST),
        "My words: " + ", ".join(LIST),
        "words:\nMy words: " + ", ".join(LIST),
        "Hi,\n\nHere are our words:\n- " + "\n- ".join(LIST) + "\n\nThanks,\nBob",
    ],
    ids=["lines", "paragraphs", "commas", "mine", "two headings", "with courtesies"],
)
def test_a_pasted_list_is_shown_then_saved_and_dealt(office, typed):
    game = office.game(SALAD)
    question = office.reply(BOB, typed)
    assert "Save these 30 words" in question.prose
    assert (WordList.objects.exists(), office.played(game, 1)) == (False, "")
    assert "dealt from these 30 words" in office.reply(question, "yes").prose
    assert (saved(), office.played(game, 1)) == (LIST, "")
    office.reply(BOB, "play cairo")
    assert {word.lower() for word in Game.objects.latest("id").words} < set(LIST)


@pytest.mark.parametrize("typed", ["words", "Our word list is attached.", "Here you go", ""])
@pytest.mark.parametrize(("name", "encoding"), [("Words.TXT", "utf-16"), ("w.csv", "cp1252")])
def test_an_attached_list_is_read_in_its_own_encoding(office, typed, name, encoding):
    office.game(SALAD)
    mail = reply(office.latest(BOB), typed)
    data = "\r\n".join(LIST).encode(encoding)
    mail.add_attachment(data, "application", "octet-stream", filename=name)
    office.reply(office.answer_to(mail), "yes")
    assert saved() == LIST


def test_a_fresh_mail_may_have_the_heading_as_its_subject(office):
    game = office.game(SALAD)
    office.reply(office.answer_to(letter(BOB, "\n".join(LIST), subject="Word list")), "yes")
    assert (saved(), office.played(game, 1)) == (LIST, "")


@pytest.mark.parametrize(
    ("typed", "file", "cause"),
    [
        ("words:\nranch\ndoll", None, "the list has 2"),
        ("words", as_xlsx(CATEGORIES)[:-99], "damaged"),
        ("Here you go", b"%PDF-1.7", "This file is a PDF"),
        ("words: column F", as_xlsx(CATEGORIES), "It has A (“Category”), B (“Word”) and C"),
        ("words:\n" + "\n".join(f"entry number {n}" for n in range(1900)), None, "Attach it"),
    ],
    ids=["short", "damaged", "pdf", "no such column", "long"],
)
def test_a_bad_list_is_refused_with_its_cause_and_plays_nothing(office, typed, file, cause):
    game = office.game(SALAD)
    mail = reply(office.latest(BOB), typed)
    if file:
        mail.add_attachment(file, "application", "octet-stream", filename="w.xlsx")
    assert cause in office.answer_to(mail).prose
    assert office.played(game, 1) == ""


def test_a_move_with_the_word_words_is_no_list(office):
    game = office.game(words=["WORDS" if word == "RANCH" else word for word in deals.WORDS])
    office.reply(ALICE, "salad 3")
    office.reply(BOB, "words")
    assert office.played(game, 1) == "WORDS"
    office.game()
    assert "at least 25" not in office.reply(ALICE, "Words: 2").prose


def test_an_alias_cannot_send_a_list(office):
    office.game(SALAD)
    office.send(reply(office.latest(BOB), "words: " + ", ".join(LIST), sender="bob@work.example"))
    assert BOB in office.reply(BOB, "yes").prose
    assert office.latest(BOB).expect == "guess"


@pytest.mark.parametrize("typed", ["words", "Here you go", ""])
@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("Wörter.xlsx", as_xlsx(CATEGORIES), "Line 1 is a heading"),
        ("w.tsv", as_csv(CATEGORIES, "\t").encode("utf-16"), "We read the file as UTF-16."),
        ("w.csv", as_csv(CATEGORIES, ";").encode("cp1252"), "We guessed Western (Windows)"),
    ],
    ids=["xlsx", "tsv", "csv"],
)
def test_the_answer_to_a_spreadsheet_says_how_it_was_read(office, typed, name, data, said):
    office.game(SALAD)
    mail = reply(office.latest(BOB), typed)
    mail.add_attachment(data, "application", "octet-stream", filename=name)
    question = office.answer_to(mail)
    assert "We took the words from column B (“Word”)." in question.prose
    assert said in question.prose
    office.reply(question, "yes")
    assert saved() == WORDS


@pytest.mark.parametrize("path", WORKBOOKS, ids=lambda path: path.suffix)
def test_each_kind_of_workbook_may_be_attached(office, path):
    office.game(SALAD)
    mail = reply(office.latest(BOB), "Here you go")
    mail.add_attachment(path.read_bytes(), "application", "octet-stream", filename=path.name)
    office.reply(office.answer_to(mail), "yes")
    assert tuple(WordList.objects.get().words) == WORKBOOK_CARDS


def test_the_answer_warns_of_a_first_row_and_a_second_column_and_says_what_to_do(office):
    office.game(SALAD)
    mail = reply(office.latest(BOB), "words")
    data = as_csv(table("Elvish,Dwarvish", "{word}", "{other}")).encode()
    mail.add_attachment(data, "text", "csv", filename="w.csv")
    prose = office.answer_to(mail).prose
    assert "it will be dealt: ELVISH and DWARVISH. If it is a heading, delete that line" in prose
    assert "more than one column" in prose
    assert 'write "words: column B"' in prose


@pytest.mark.parametrize("column", ["B", "2", "english"])
def test_a_mail_may_name_the_column(office, column):
    office.game(SALAD)
    mail = reply(office.latest(BOB), f"words: column {column}")
    book = as_xlsx(table("Word,English", "{other}", "{word}"))
    mail.add_attachment(book, "application", XLSX, filename="list")
    office.reply(office.answer_to(mail), "yes")
    assert saved() == WORDS


def test_a_file_name_may_be_encoded_as_outlook_does(office):
    office.game(SALAD)
    mail = reply(office.latest(BOB), "Here you go")
    mail.add_attachment(as_xlsx(CATEGORIES), "application", "octet-stream", filename="NAME")
    office.send(mail.as_bytes().replace(b'"NAME"', b'"=?utf-8?B?V8O2cnRlci54bHN4?="'))
    assert "Save these 28 words" in office.latest(BOB).prose


def test_cells_that_are_pasted_into_a_mail_keep_their_columns(office):
    office.game(SALAD)
    mail = reply(office.latest(BOB), "")
    rows = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in CATEGORIES)
    mail.set_content(f"<div>words:</div><table>{rows}</table>", subtype="html")
    office.reply(office.answer_to(mail), "yes")
    assert saved() == WORDS


def test_a_text_file_with_no_mail_around_it_is_a_list(office):
    game = office.game(SALAD)
    mail = reply(office.latest(BOB), "")
    mail.set_content("\n".join(LIST), filename="ours.txt")
    office.reply(office.answer_to(mail), "yes")
    assert (saved(), office.played(game, 1)) == (LIST, "")


def test_a_move_is_played_whatever_is_attached(office):
    game = office.game(SALAD)
    mail = reply(office.latest(BOB), "ranch")
    mail.add_attachment(as_xlsx(CATEGORIES), "application", XLSX, filename="budget.xlsx")
    office.send(mail)
    assert office.played(game, 1) == "RANCH"


def test_words_that_differ_by_an_accent_are_both_dealt_but_never_together(office):
    game = office.game(SALAD)
    office.reply(office.reply(BOB, "words: " + ", ".join([*LIST[:24], "ano", "año"])), "yes")
    game.team.refresh_from_db()
    boards = [set(packs.deal(game.team)) for _ in range(40)]
    assert {len(board) for board in boards} == {25}
    assert {"".join(board & {"ANO", "AÑO"}) for board in boards} == {"ANO", "AÑO"}
