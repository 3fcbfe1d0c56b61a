"""A language's `hints.toml`, and the English one. Hints only choose what to ask or to answer."""

from functools import cache

from games import languages
from games.languages.notation import any_of, caseless, sheets
from games.reading.commands import is_date
from games.reading.play_options import read_options
from games.reading.results import Command


class Hints:
    def __init__(self, language: str) -> None:
        both = sheets(language, "hints")

        def listed(key: str) -> str:
            return any_of(both, key)

        self.new_clause = caseless(f"[,;:.!?()]| - |{listed('moves.new_clause')}")
        self.dropped = caseless(listed("moves.dropped"))
        self.taking_back = caseless(listed("moves.taking_back"))
        self.in_passing = caseless(f"{listed('moves.in_passing')} ?$")
        self.stopping = caseless(listed("moves.stopping"))
        self.about_a_clue = caseless(listed("moves.about_a_clue"))
        self.introducing = caseless(rf"(?:{listed('moves.introducing')}|:)\W*$")
        self.counting = caseless(listed("moves.counting"))
        self.unlimited = caseless(listed("moves.unlimited"))
        self.legal = caseless(listed("moves.legal"))

        self.asking = caseless(rf"[?¿]|^\W*(?:\w+,? ){{0,2}}{listed('asking.opening')}")
        self.away = caseless(listed("asking.away"))
        self.after_the_date = caseless(f" (?:{listed('asking.after_the_date')}|-)(?: |$)")
        self.questions, self.wishes = (
            {name: caseless(listed(f"{table}.{name}")) for name in both[-1].get(table)}
            for table in ("questions", "wishes")
        )


hints_of = cache(Hints)


def query_in(sentence: str, language: str) -> str | None:
    """The common question that a sentence asks. A miss costs little: they are told what to do."""
    text, hints = sentence[:200].lower(), hints_of(language)
    names = hints.questions if hints.asking.search(text) else ("their word", "lost")
    return next((name for name in names if hints.questions[name].search(text)), None)


def wish_in(sentence: str, game_over: bool, language: str) -> Command | None:
    """The command that a sentence seems to ask for."""
    text, hints = sentence[:200].lower(), hints_of(language)
    if (found := hints.away.search(text)) and found.lastindex:
        until = hints.after_the_date.split(found[found.lastindex].rstrip(".!? "))[0]
        return Command("away", until) if is_date(until, language) else None
    name = text.strip(".!? ")
    if language != languages.ENGLISH and len(name) > 5 and languages.find(name):
        return Command("language", name)
    verbs = (verb for verb, pattern in hints.wishes.items() if pattern.search(text))
    verb = next((verb for verb in verbs if verb != "again" or game_over), None)
    if verb == "again" and read_options(text, language).easy:
        return Command("play", "easy")
    return Command(verb) if verb else None
