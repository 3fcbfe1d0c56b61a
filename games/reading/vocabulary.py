"""The kinds of span, and the phrases of each: a language's `replies.toml`, and the English one."""

import re
from collections import defaultdict
from enum import StrEnum, auto
from functools import cache

from games.languages import ENGLISH
from games.languages.notation import LanguageFile, any_of, caseless, plain, sheets
from games.reading.tokenizer import PhraseBook


class SpanKind(StrEnum):
    """The grammar's tokens. A span may be of several kinds."""

    # A word of the board
    WORD = auto()
    LONE_WORD = auto()  # capitalised and alone on its line, as a signature is
    NAMELIKE = auto()  # it may be somebody's name, or a cry
    HOMONYM = auto()  # it has a meaning in replies too, as PASS has
    # A word and its number
    CLUE = auto()
    LOOSE_CLUE = auto()  # it may be something else: "High five", "Gate 9"
    ECHO = auto()  # a clue that has been given already
    # A whole sentence
    COMMAND = auto()
    SAFE_COMMAND = auto()  # it has no free text, and may stand beside a move
    LOOSE_COMMAND = auto()  # it may be a remark: "Note that the shop is shut"
    # These are listed in `replies.toml`, which says what each is.
    GREETING = auto()
    WISH = auto()
    SIGN_OFF = auto()
    SMILE = auto()
    NAME = auto()
    FILLER = auto()
    ONLY = auto()
    AFFIRM = auto()
    GUESS = auto()
    LEAD = auto()
    FIRST_LEAD = auto()
    EVERYDAY_LEAD = auto()
    CLUE_LEAD = auto()
    MEANT_LEAD = auto()
    ARTICLE = auto()
    LINK = auto()
    ALSO = auto()
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()
    FOURTH = auto()
    LAST = auto()
    STOP = auto()
    YES = auto()
    FIRM_YES = auto()
    ACCEPT = auto()
    NO = auto()
    NEVER = auto()
    PASS_ON = auto()
    # The rest
    OWN_NAME = auto()
    NUMBER = auto()
    PAUSE = auto()  # any punctuation, which is also one of the next two
    COMMA = auto()
    END = auto()  # of a sentence or a line
    BULLET = auto()
    OPEN = auto()
    CLOSE = auto()
    UNKNOWN = auto()


Kinds = frozenset[SpanKind]
PLACES = (SpanKind.FIRST, SpanKind.SECOND, SpanKind.THIRD, SpanKind.FOURTH)


class Lexicon:
    """Each set of words holds them in lower case, in every way that they are typed."""

    def __init__(self, language: str) -> None:
        self._sheets = both = sheets(language, "replies")
        self._false_friends = both[0].spellings("words.false_friends")
        english = {p: kinds for p, kinds in _kinds(ENGLISH).items() if p not in self._false_friends}
        self.kinds = english | _kinds(language)
        self.phrases = PhraseBook(self.kinds)
        self.numbers = {
            spelling: number
            for sheet in reversed(both)
            for number, entry in enumerate(sheet.get("numbers.names"))
            for name in sheet.expand([entry])
            for spelling in (name, plain(name), name.translate(sheet.respelt))
            if spelling not in self._false_friends
        }
        self.before_number, self.after_number = (
            PhraseBook({phrase for sheet in both for phrase in _as_tokenised(sheet, key)})
            for key in ("numbers.before", "numbers.after")
        )
        self.small_words = self._words("words.small")
        self.own_small_words = both[0].spellings("words.small")
        self.own_negation, self.own_contrast = (
            caseless(both[0].pattern(f"patterns.{name}")) for name in ("negation", "contrast")
        )
        self.names = self._words("words.names")
        self.cries = self._words("words.cries")
        months = (x.expand(x.get("months")) for x in sheets(language, "dates"))
        days = LanguageFile(language, "dates").spellings("weekdays")
        self.counted = set(map(plain, self._words("words.counted").union(days, *months)))
        self.negation = self._pattern("negation")
        self.caution = self._pattern("negation", "contrast")
        self.rearranging = self._pattern("rearranging")
        self.past_tense = caseless(both[0].pattern("patterns.past_tense"))
        self.after_an_ordinal = self._pattern("after_an_ordinal")

    def number_of(self, text: str) -> int | None:
        return int(text) if text.isdecimal() and len(text) < 5 else self.numbers.get(text.lower())

    def hesitates(self, line: str) -> bool:
        """Whether a short line asks or doubts. Long legal notices are full of such words."""
        return len(line.split()) < 8 and bool("?" in line or self.caution.search(line))

    def _words(self, key: str) -> set[str]:
        own, english = self._sheets[0], self._sheets[-1]
        return own.spellings(key) | (english.spellings(key) - self._false_friends)

    def _pattern(self, *names: str) -> re.Pattern[str]:
        return caseless("|".join(any_of(self._sheets, f"patterns.{name}") for name in names))


lexicon_of = cache(Lexicon)


@cache
def _kinds(language: str) -> dict[str, Kinds]:
    """A key of `[phrases]` names one kind or several, as in `greeting-wish`."""
    sheet = LanguageFile(language, "replies")
    found: dict[str, set[SpanKind]] = defaultdict(set)
    for key in sheet.get("phrases"):
        for phrase in _as_tokenised(sheet, f"phrases.{key}"):
            found[phrase].update(map(SpanKind, key.split("-")))
    return {phrase: frozenset(kinds) for phrase, kinds in found.items()}


def _as_tokenised(sheet: LanguageFile, key: str) -> set[str]:
    """Apostrophes are optional, and so are accents and hyphens outside English."""
    found = set(sheet.phrases(key))
    if sheet.language != ENGLISH:
        found = {plain(x) for text in found for x in (text, text.translate(sheet.respelt))}
        found |= {text.replace("-", " ") for text in found}
    bare = {text.replace("'", "") for text in found}
    if sheet.elisions:
        elision = re.compile(rf"(?<![\w-])({'|'.join(sheet.elisions)})'")
        found = {elision.sub(r"\1 ", text) for text in found}
    return found | bare
