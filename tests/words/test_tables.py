"""Finding the words in a table, and keeping all the words of a list that is none."""

import csv
import random

import pytest

from games.words.lists import Choices, ListNote, draft
from games.words.packs import shipped
from games.words.problems import BadList
from tests.support.spreadsheets import CARDS, CATEGORIES, WORDS, as_csv, as_xlsx, read_list, table

NUMBERED = table("No.,Word", "{n}", "{word}")
PROSE = "a {word}, as one of us once saw it"
TABLES = {
    "numbered": NUMBERED,
    "categories": table("Word,Category,Added by", "{word}", "{kind}", "{who}"),
    "words in the middle": CATEGORIES,
    "unknown headings and a counter": table("Lfd,Ausdruck", "{n}", "{word}"),
    "a gap in the counter": [["Lfd", "Ausdruck"], ["n/a", WORDS[0]], *NUMBERED[2:]],
    "no heading and a counter": table("", "{n}", "{word}", "{kind}"),
    "no heading and repeats": table("", "{kind}", "{word}", "{who}"),
    "no heading and prose": table("", "{word}", PROSE),
    "codes and dates": table("Ref,Thing,When", "W{n:03}", "{word}", "2026-01-{n:02}"),
    "a translation": table("Translation,Word", "{other}", "{word}"),
    "two languages, numbered": table("#,English,Elvish", "{n}", "{word}", "{other}"),
    "related words": table("Related words,Word", "{other}", "{word}"),
    "a hint": table("Hint,Codename", "{other}", "{word}"),
    "titles": [["Our holiday"], ["Exported", "2026-01-05"], [], *CATEGORIES],
    "titles and unknown headings": [["Urlaub"], [], *table("Lfd,Ausdruck", "{n}", "{word}")],
    "a title over one column": [["Our holiday"], [], *table("Word", "{word}")],
    "a margin": [[], [], *(["", "", *row] for row in CATEGORIES)],
    "blank rows": [row for each in CATEGORIES for row in (each, ["", "", ""])],
    "a total": [*table("Word,Uses", "{word}", "3"), [], ["Total: 28"]],
    "its heading again": [*CATEGORIES[:15], CATEGORIES[0], *CATEGORIES[15:]],
    "a name for one column": table("Our Duet words", "{word}"),
    "a heading in German": table("Wörter", "{word}"),
}
FIRST_ROW_IN_DOUBT = {
    "unknown headings and repeats": table("rodzaj,wyraz,kto", "{kind}", "{word}", "{who}"),
    "unknown headings and prose": table("selitys,ilmaus", PROSE, "{word}"),
    "an index with no name": table(",ausdruck", "{n}", "{word}"),
    "an unknown heading and a translation": table("thing,translation", "{word}", "{other}"),
    "on its side": list(zip(*CATEGORIES, strict=True)),
    "a column for each theme": [["Easy", "Hard"], *zip(WORDS[::2], WORDS[1::2], strict=True)],
    "a capital": table("Holiday", "{word}"),
    "a title and a gap": [["summer holiday"], [], *table("", "{word}")],
    "a title over bullets": table("holiday", "- {word}"),
    "a title over unknown headings": [["Our words"], *table("Rodzaj,Wyraz", "{kind}", "{word}")],
}
COLUMNS_IN_DOUBT = {
    "a few remarks": [[w, "too easy" * (n % 9 == 4)] for n, w in enumerate(WORDS)],
    "a translation": table("", "{word}", "{other}"),
    "two translations": table("", "{word}", "{other}", "{other}s"),
    "a late remark": [*([word] for word in shipped("standard")), ["zebu", "too hard"]],
}
SAVERS = {
    "commas": as_csv,
    "semicolons": lambda rows: as_csv(rows, ";").encode("cp1252"),
    "tabs": lambda rows: as_csv(rows, "\t").encode("utf-16"),
    "declared": lambda rows: f"sep=^\r\n{as_csv(rows, '^')}".encode("utf-8-sig"),
    "quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "xlsx": as_xlsx,
}


@pytest.mark.parametrize("name", TABLES)
def test_only_the_words_of_a_table_are_dealt_however_it_is_saved(name):
    for how, save in SAVERS.items():
        assert read_list(save(TABLES[name])).words == CARDS, how


def warnings(source, choices=None):
    return [warning.code for warning in draft(source, choices).warnings()]


@pytest.mark.parametrize("name", FIRST_ROW_IN_DOUBT)
def test_a_first_row_that_may_be_a_heading_is_warned_of_until_the_player_chooses(name):
    for how, save in SAVERS.items():
        source = save(FIRST_ROW_IN_DOUBT[name])
        assert ListNote.FIRST_ROW in warnings(source), how
    assert ListNote.FIRST_ROW not in warnings(source, Choices(heading=0))


@pytest.mark.parametrize("name", COLUMNS_IN_DOUBT)
def test_a_second_column_that_is_dealt_is_warned_of_until_the_player_chooses(name):
    for how, save in SAVERS.items():
        source = save(COLUMNS_IN_DOUBT[name])
        assert ListNote.SEVERAL_COLUMNS in warnings(source), how
    assert ListNote.SEVERAL_COLUMNS not in warnings(source, Choices(columns=(0, 1)))


def test_a_workbook_with_no_known_heading_is_warned_of_since_its_first_row_may_be_bold():
    (warning,) = draft(as_xlsx(table("animal", "{word}"))).warnings()
    assert warning == "Line 1 may be a heading, but it will be dealt: ANIMAL."


@pytest.mark.parametrize("separator", ["\n", "\n\n", ", "])
def test_a_plain_list_gets_no_warning(separator):
    assert warnings(separator.join(WORDS)) == warnings(separator.join(CARDS).encode()) == []


@pytest.mark.parametrize("width", [1, 2, 3, 5, 8, 25, 400])
def test_a_grid_gives_all_its_words(width):
    for seed in range(12):
        pick = random.Random(seed)
        words = pick.sample(shipped("standard"), pick.choice([25, 27, 60, 400]))
        case = pick.choice([str.lower, str.title, str.upper])
        rows = [list(map(case, words[at : at + width])) for at in range(0, len(words), width)]
        assert read_list(as_csv(rows)).words == tuple(words), seed


def test_a_card_in_a_grid_may_look_like_a_heading():
    words = ["ranch", "name", "word", *WORDS[1:23]]
    assert len(read_list(as_csv(words[at : at + 5] for at in range(0, 25, 5))).words) == 25


def test_a_numbered_grid_gives_all_its_words():
    rows = [[n + 1, *WORDS[4 * n : 4 * n + 4]] for n in range(7)]
    assert read_list(as_csv(rows)).words == CARDS


def test_a_phone_may_capitalise_the_first_word():
    assert read_list("\n".join(WORDS).capitalize()).words == CARDS


@pytest.mark.parametrize(
    "text",
    [
        "My words: " + ", ".join(WORDS),
        "My words\n" + ", ".join(WORDS),
        "Holiday: " + ", ".join(WORDS),
        "My words: " + "\n".join(WORDS),
        "\n".join(f"Set {'ABCD'[n]}: " + ", ".join(WORDS[7 * n : 7 * n + 7]) for n in range(4)),
        "Holiday\n=======\n" + "\n".join(WORDS),
        "| Thing | Kind |\n|---|---|\n" + "\n".join(f"| {word} | easy |" for word in WORDS),
        ", ".join(WORDS[:10]) + "; " + "; ".join(WORDS[10:20]) + "\n" + "\t".join(WORDS[20:]),
        as_csv([[", ".join(WORDS)]]),
    ],
)
def test_labels_and_titles_of_a_typed_list_are_not_dealt(text):
    assert read_list(text).words == CARDS


def test_a_comma_or_a_colon_inside_an_entry_does_not_split_it():
    words = [*WORDS, "Washington, D.C.", "Mission: Impossible", 'The "Big" Apple']
    cards = (*CARDS, "WASHINGTON D.C.", "MISSION: IMPOSSIBLE", 'THE "BIG" APPLE')
    lists = [table(heading, *columns, words=words) for heading, *columns in SHAPES]
    for source in ["\n".join(words), *(save(rows) for save in SAVERS.values() for rows in lists)]:
        assert read_list(source).words == cards
    assert read_list(as_csv([words])).words == cards
    assert read_list(", ".join(WORDS) + ", “Washington, D.C.”").words == cards[:-2]


SHAPES = [("", "{word}"), ("No.,Word", "{n}", "{word}")]


def test_a_table_that_a_spreadsheet_took_for_one_column_is_pointed_out():
    read = draft(as_xlsx([[line] for line in as_csv(CATEGORIES, ";").splitlines()]))
    assert "no comma or semicolon, so check these: CATEGORY WORD ADDED BY" in read.notes()[0]


def test_a_short_table_is_not_made_up_from_its_other_columns():
    with pytest.raises(BadList, match="the list has 22"):
        read_list(as_csv(CATEGORIES[:23]))


def test_a_player_may_choose_other_columns_and_another_heading():
    text = as_csv(table("Word,Elvish", "{word}", "{other}"))
    assert draft(text, Choices(columns=(1,))).parsed.words[:2] == ("HCNARO", "LLODO")
    assert draft(text, Choices(heading=0, columns=(0,))).parsed.words == ("WORD", *CARDS)
    assert draft(text, Choices(heading=3, columns=(0,))).parsed.words == CARDS[2:]
