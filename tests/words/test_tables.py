"""Finding the words in a table, and keeping all the words of a list that is none."""

import csv
import random

import pytest

from games.words.lists import Choices, draft, read_list
from games.words.packs import shipped
from games.words.problems import BadList
from tests.support.spreadsheets import CARDS, CATEGORIES, WORDS, as_csv, as_xlsx, table

NUMBERED = table("No.,Word", "{n}", "{word}")
PROSE = "a {word}, as one of us once saw it"
TABLES = {
    "numbered": NUMBERED,
    "categories": table("Word,Category,Added by", "{word}", "{kind}", "{who}"),
    "words in the middle": CATEGORIES,
    "unknown headings and a counter": table("Lfd,Ausdruck", "{n}", "{word}"),
    "unknown headings and repeats": table("rodzaj,wyraz,kto", "{kind}", "{word}", "{who}"),
    "unknown headings and prose": table("selitys,ilmaus", PROSE, "{word}"),
    "no heading and a counter": table("", "{n}", "{word}", "{kind}"),
    "no heading and repeats": table("", "{kind}", "{word}", "{who}"),
    "no heading and prose": table("", "{word}", PROSE),
    "an index with no name": table(",ausdruck", "{n}", "{word}"),
    "codes and dates": table("Ref,Thing,When", "W{n:03}", "{word}", "2026-01-{n:02}"),
    "a translation": table("Translation,Word", "{other}", "{word}"),
    "two languages, numbered": table("#,English,Elvish", "{n}", "{word}", "{other}"),
    "an unknown heading and a translation": table("thing,translation", "{word}", "{other}"),
    "related words": table("Related words,Word", "{other}", "{word}"),
    "a hint": table("Hint,Codename", "{other}", "{word}"),
    "a few remarks": [[w, "too easy" * (n % 9 == 4)] for n, w in enumerate(WORDS)],
    "titles": [["Our holiday"], ["Exported", "2026-01-05"], [], *CATEGORIES],
    "titles and unknown headings": [["Urlaub"], [], *table("Lfd,Ausdruck", "{n}", "{word}")],
    "a title over one column": [["Our holiday"], [], *table("Word", "{word}")],
    "a margin": [[], [], *(["", "", *row] for row in CATEGORIES)],
    "blank rows": [row for each in CATEGORIES for row in (each, ["", "", ""])],
    "a total": [*table("Word,Uses", "{word}", "3"), [], ["Total: 28"]],
    "its heading again": [*CATEGORIES[:15], CATEGORIES[0], *CATEGORIES[15:]],
    "on its side": list(zip(*CATEGORIES, strict=True)),
    "a name for one column": table("Our Duet words", "{word}"),
    "a heading in German": table("Wörter", "{word}"),
    "a column for each theme": [["Easy", "Hard"], *zip(WORDS[::2], WORDS[1::2], strict=True)],
    "in one column by mistake": [[line] for line in as_csv(CATEGORIES, ";").splitlines()],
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
        "Holiday\n" + "\n".join(f"- {word}" for word in WORDS),
        "Summer holiday\n\n" + "\n".join(WORDS),
        "| Thing | Kind |\n|---|---|\n" + "\n".join(f"| {word} | easy |" for word in WORDS),
        ", ".join(WORDS[:10]) + "; " + "; ".join(WORDS[10:20]) + "\n" + "\t".join(WORDS[20:]),
        as_csv([[", ".join(WORDS)]]),
    ],
)
def test_labels_and_titles_of_a_typed_list_are_not_dealt(text):
    assert read_list(text).words == CARDS


def test_a_files_first_cell_is_a_heading_if_it_alone_is_bold_or_has_a_capital():
    assert read_list(as_csv(table("Holiday", "{word}")).encode()).words == CARDS
    assert read_list(as_xlsx(table("holiday", "{word}"), bold=True)).words == CARDS


def test_a_comma_or_a_colon_inside_an_entry_does_not_split_it():
    words = [*WORDS, "Washington, D.C.", "Mission: Impossible", 'The "Big" Apple']
    cards = (*CARDS, "WASHINGTON D.C.", "MISSION: IMPOSSIBLE", 'THE "BIG" APPLE')
    lists = [table(heading, *columns, words=words) for heading, *columns in SHAPES]
    for source in ["\n".join(words), *(save(rows) for save in SAVERS.values() for rows in lists)]:
        assert read_list(source).words == cards
    assert read_list(as_csv([words])).words == cards
    assert read_list(", ".join(WORDS) + ", “Washington, D.C.”").words == cards[:-2]


SHAPES = [("", "{word}"), ("No.,Word", "{n}", "{word}")]


def test_a_stray_quote_swallows_no_other_line():
    assert read_list('"' + "\n".join(WORDS)).words == CARDS


def test_a_short_table_is_not_made_up_from_its_other_columns():
    with pytest.raises(BadList, match="the list has 22"):
        read_list(as_csv(CATEGORIES[:23]))


def test_a_player_may_choose_other_columns_and_another_heading():
    text = as_csv(table("Word,Elvish", "{word}", "{other}"))
    assert draft(text, Choices(columns=(1,))).parsed.words[:2] == ("HCNARO", "LLODO")
    assert draft(text, Choices(heading=0, columns=(0,))).parsed.words == ("WORD", *CARDS)
    assert draft(text, Choices(heading=3, columns=(0,))).parsed.words == CARDS[2:]
