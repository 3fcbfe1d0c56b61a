"""Recognises what beginners ask and wish for. A miss costs little: they are told what to do."""

from games import languages
from games.inbound.reading.commands import is_date
from games.inbound.reading.heuristics.hints import hints_of
from games.inbound.reading.results import Command
from games.inbound.reading.tokenizer import normalise


def query_in(sentence: str, language: str) -> str | None:
    text, hints = normalise(sentence[:200]).lower(), hints_of(language)
    names = hints.questions if hints.asking.search(text) else ("lost",)
    return next((name for name in names if hints.questions[name].search(text)), None)


def wish_in(sentence: str, game_over: bool, language: str) -> Command | None:
    text, hints = normalise(sentence[:200]).lower(), hints_of(language)
    if (found := hints.away.search(text)) and found.lastindex:
        until = hints.after_the_date.split(found[found.lastindex].rstrip(".!? "))[0]
        return Command("away", until) if is_date(until, language) else None
    if (
        language != languages.ENGLISH
        and len(name := text.strip(".!? ")) > 5
        and languages.find(name)
    ):
        return Command("language", name)
    verbs = (verb for verb, pattern in hints.wishes.items() if pattern.search(text))
    return next((Command(verb) for verb in verbs if verb != "again" or game_over), None)
