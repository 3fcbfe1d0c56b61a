"""Every word that the grammar knows: a language's `replies.toml`, and the English one."""

import re
from enum import StrEnum
from functools import cache
from itertools import product

from games.inbound.reading.tokenizer import PhraseBook
from games.languages import ENGLISH
from games.languages.notation import LanguageFile, any_of, caseless, plain, sheets


class SpanKind(StrEnum):
    """What a span is. The grammar is written in these letters."""

    WORD = "w"  # on the board
    CLUE = "c"  # a word and its number
    STOP = "s"
    LEAD = "l"  # "I'll go with"
    CLUE_LEAD = "k"  # "my clue is"
    MEANT_LEAD = "m"  # "meant for"
    LINK = "j"  # "and then"
    SUFFIX = "z"  # "as well"
    NUMBER = "d"
    ECHO = "e"  # the clue that is being answered
    COMMAND = "v"
    YES = "y"
    NO = "x"
    PASS_ON = "p"  # the second choice in a question: "and tell"
    GREETING = "g"  # only before a move
    WISH = "t"  # before or after
    SIGN_OFF = "f"  # only after
    NAME = "n"
    OWN_NAME = "o"
    OPEN = "<"
    CLOSE = ">"
    BREAK = ","
    UNKNOWN = "u"


LAST = 1000  # the place of a guess that follows all the others
_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": LAST}
_PHRASES = "greeting wish sign_off name link suffix meant_lead lead clue_lead stop".split()
_TABLES = (
    {f"phrases.{name}": SpanKind[name.upper()] for name in _PHRASES},
    {
        "answers.yes": SpanKind.YES,
        "answers.no": SpanKind.NO,
        "answers.never": SpanKind.NO,
        "answers.pass_on": SpanKind.PASS_ON,
    },
    {"answers.accept": SpanKind.YES},
)
_NO_CLUES = ("phrases.link", "phrases.suffix", "answers.yes", "answers.no")
_ACTING = frozenset((SpanKind.STOP, SpanKind.YES, SpanKind.NO))


class Meanings(PhraseBook):
    def __init__(self, kinds: dict[str, SpanKind]) -> None:
        super().__init__(kinds)
        self.kinds = kinds


class Lexicon:
    """The sets of words hold each in lower case, in every way that it is typed."""

    def __init__(self, language: str) -> None:
        self._sheets = both = sheets(language, "replies")
        own = both[0]
        self._false_friends = own.spellings("words.false_friends")
        self.phrases, self.answers, self.acceptances = map(Meanings, self._tables())
        self.link_or_suffix = own.spellings("phrases.link") & own.spellings("phrases.suffix")
        self.never = self._words("answers.never")
        self.plain_yes = self._words("answers.plain")
        self.brief_yes = self._words("answers.brief")
        self.mild_yes = self._words("answers.mild")
        self.adding = self._words("answers.adding")

        self.numbers = {
            spelling: number
            for sheet in reversed(both)
            for number, entry in enumerate(sheet.get("numbers.names"))
            for name in sheet.expand([entry])
            for spelling in (name, plain(name), name.translate(sheet.respelt))
            if spelling not in self._false_friends
        }
        self.counts = self._keys("numbers.before")
        self.before_number = PhraseBook(self.counts)
        self.after_number = PhraseBook(self._keys("numbers.after"))
        self.doubtful_numbers = self._words("numbers.doubtful")

        self.small_words = self._words("words.small")
        self.harmless = self._words("words.harmless")
        self.exclamations = self._words("words.exclamations")
        self.pet_names = self._words("words.pet_names")
        self.names = self._words("words.names")
        months = (x.expand(x.get("months")) for x in sheets(language, "dates"))
        clues = self._words("words.doubtful_clues").union(*months)
        self.doubtful_clues = set(map(plain, clues))
        if language != ENGLISH:
            days = LanguageFile(language, "dates").spellings("weekdays")
            self.doubtful_clues |= days.union(*map(own.spellings, _NO_CLUES))
        self.doubtful_stops = self._words("words.doubtful_stops")

        self.hesitation = self._pattern("hesitation")
        self.everyday = self._pattern("everyday")
        self.goes_on = self._pattern("goes_on")
        self.firm_stop = self._pattern("firm_stop")
        self.tally = self._pattern("tally")
        self.announcing = self._pattern("announcing")
        self.pointing_back = self._pattern("pointing_back")
        self.after_an_ordinal = self._pattern("after_an_ordinal")
        self._places = {n: caseless(any_of(both, f"places.{name}")) for name, n in _PLACES.items()}
        self.to_start = caseless(any_of(both, "places.to_start"))
        self._own_small_words = own.spellings("words.small")
        self._own_hesitation = caseless(own.pattern("patterns.hesitation"))

    def number_of(self, text: str) -> int | None:
        return int(text) if text.isdecimal() and len(text) < 5 else self.numbers.get(text.lower())

    def place_in(self, text: str) -> int:
        """The place among the guesses that "second" or "I'll start with" gives, or 0."""
        return next((place for place, words in self._places.items() if words.search(text)), 0)

    def hesitates(self, line: str) -> bool:
        """Whether a short line has a word of doubt. Long legal notices are full of such words."""
        return len(line.split()) < 8 and bool(self.hesitation.search(line))

    def is_a_small_word(self, text: str) -> bool:
        """Whether it joins, denies or hesitates in the player's own language."""
        return text.lower() in self._own_small_words or bool(self._own_hesitation.fullmatch(text))

    def _tables(self) -> list[dict[str, SpanKind]]:
        """A phrase of both languages has its own meaning, or none if each would be acted on."""
        own, english = _own_tables(self._sheets[0].language), _own_tables(ENGLISH)
        if own is english:
            return own
        taken = self._false_friends.union(*own[:2])
        clashing = {
            phrase
            for ours, theirs in product(own, english)
            for phrase in ours.keys() & theirs.keys()
            if ours[phrase] is not theirs[phrase] and {ours[phrase], theirs[phrase]} <= _ACTING
        }
        return [
            {phrase: kind for phrase, kind in theirs.items() if phrase not in taken}
            | {phrase: kind for phrase, kind in ours.items() if phrase not in clashing}
            for ours, theirs in zip(own, english, strict=True)
        ]

    def _words(self, key: str) -> set[str]:
        own, english = self._sheets[0], self._sheets[-1]
        return own.spellings(key) | (english.spellings(key) - self._false_friends)

    def _keys(self, key: str) -> set[str]:
        return {phrase for sheet in self._sheets for phrase in _as_tokenised(sheet, key)}

    def _pattern(self, name: str) -> re.Pattern[str]:
        return caseless(any_of(self._sheets, f"patterns.{name}"))


lexicon_of = cache(Lexicon)


@cache
def _own_tables(language: str) -> list[dict[str, SpanKind]]:
    sheet = LanguageFile(language, "replies")
    return [
        {phrase: kind for key, kind in table.items() for phrase in _as_tokenised(sheet, key)}
        for table in _TABLES
    ]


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
