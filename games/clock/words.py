"""Puts a player's words for times into the English ones that the clock reads, by `dates.toml`."""

from functools import cache

from games.languages import ENGLISH
from games.languages.notation import Glossary, LanguageFile

ENGLISH_SHEET = LanguageFile(ENGLISH, "dates")


def in_english(text: str, language: str, table: str) -> str:
    """`table` is `dates`, `hours` or `durations`."""
    if language == ENGLISH:
        return text
    return " ".join(_glossary(language, table).translate(text.replace("’", "'")).split())


def is_listed(text: str, language: str, key: str) -> bool:
    """Whether `text` is one of the words for `off`, or for `default`."""
    both = LanguageFile(language, "dates"), ENGLISH_SHEET
    return any(text.lower().strip(" .!") in sheet.spellings(key) for sheet in both)


@cache
def _glossary(language: str, table: str) -> Glossary:
    sheet = LanguageFile(language, "dates")
    meanings = [(str(number), [x]) for number, x in enumerate(sheet.get("numbers"), 1)]
    for key in ("weekdays", "months") if table == "dates" else ():
        pairs = zip(ENGLISH_SHEET.get(key), sheet.get(key), strict=False)
        meanings += [(english, [entry]) for english, entry in pairs]
    return Glossary(sheet, [*meanings, *sheet.get(table).items()])
