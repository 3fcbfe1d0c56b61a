"""Cuts typed text into sentences, and labels every span of them. Nothing is left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.inbound.reading import commands
from games.inbound.reading.inputs import Passage, Place, ReadingContext
from games.inbound.reading.play_options import read_options
from games.inbound.reading.results import Command
from games.inbound.reading.tokenizer import (
    Token,
    normalise,
    spelt,
    split_sentences,
    tokenise,
)
from games.inbound.reading.vocabulary import SpanKind
from games.rules import Clue, fold

COURTESIES = frozenset(
    (SpanKind.GREETING, SpanKind.WISH, SpanKind.SIGN_OFF, SpanKind.NAME, SpanKind.OWN_NAME)
)
_BEFORE_A_COMMAND = (*COURTESIES, SpanKind.YES, SpanKind.BREAK)
_MARKS = dict.fromkeys(",;:.!", SpanKind.BREAK) | {"(": SpanKind.OPEN, ")": SpanKind.CLOSE}
_MAY_BE_AN_ARTICLE = (SpanKind.UNKNOWN, SpanKind.NAME, SpanKind.OWN_NAME)
_MOST_WORDS = 7  # tokens in a board entry, or in a clue under the `phrases` rule


class Span(NamedTuple):
    kind: SpanKind
    text: str
    word: str = ""  # the board entry
    clue: Clue | None = None
    command: Command | None = None
    also: SpanKind | None = None  # what else a board entry could be


@dataclass(slots=True, eq=False)
class Sentence:
    typed: str
    spans: list[Span]
    line: int  # these two count through all the passages
    paragraph: int
    place: Place

    @property
    def shape(self) -> str:
        return "".join(span.kind for span in self.spans if span.kind is not SpanKind.BREAK)

    @property
    def is_known(self) -> bool:
        return SpanKind.UNKNOWN not in self.shape


def sentences(passages: Sequence[Passage], context: ReadingContext) -> list[Sentence]:
    found: list[Sentence] = []
    paragraph = 0
    rows = ((text, passage.place) for passage in passages for text in (*passage.lines, ""))
    for number, (text, place) in enumerate(rows):
        paragraph += not text
        new = [Sentence(*s, number, paragraph, place) for s in _line(text, context) if s[1]]
        if new and found and (talk := _carried_on(found[-1], new, text, context)):
            found[-1].spans = [found[-1].spans[0]._replace(command=talk)]
            found[-1].typed += f"\n{text}"
        else:
            found += new
    _find_signers(found, context)
    return found


def _line(text: str, context: ReadingContext) -> Iterator[tuple[str, list[Span]]]:
    talk = commands.read_talk(text, context.language)
    may_command = True
    for part in [text] if talk else split_sentences(text, context.lexicon.after_an_ordinal):
        plain = normalise(part)
        spans = list(_scan(plain, context))
        start, command = (0, talk) if talk else _command(plain, spans, context)
        if command and may_command and not _is_no_command(command, spans[start:], context):
            answer = [span for span in spans[:start] if span.kind is SpanKind.YES and context.asked]
            spans = [Span(SpanKind.COMMAND, plain, command=command), *answer[:1]]
        may_command = may_command and all(span.kind is not SpanKind.UNKNOWN for span in spans)
        yield part, spans


def _command(plain: str, spans: list[Span], context: ReadingContext) -> tuple[int, Command | None]:
    """The command in a sentence, and how many spans come before it."""
    start, command = 0, commands.read_command(plain, context.language)
    while not command and start < min(4, len(spans)) and spans[start].kind in _BEFORE_A_COMMAND:
        plain, start = plain.removeprefix(spans[start].text).lstrip(), start + 1
        command = commands.read_command(plain, context.language)
    if command and start and command.verb in ("team", "name", "timezone"):
        return 0, None
    if context.over and not command and len(plain) < 40:
        options = read_options(plain, context.language)
        chosen = options.city or (options.easy and context.lost)
        known = chosen and not (options.unknown or options.misspelt)
        command = Command("play", plain) if known else None
    return start, None if context.invited and command == Command("play") else command


def _is_no_command(command: Command, spans: list[Span], context: ReadingContext) -> bool:
    """Whether the words of a command are a move or a courtesy here, as "note 2" may be a clue."""
    if not spans or any(span.kind in (SpanKind.UNKNOWN, SpanKind.NUMBER) for span in spans):
        return False
    if all(span.kind in (SpanKind.WISH, SpanKind.BREAK) for span in spans):
        return True  # "Encore merci" asks for no new game
    if clue := spans[0].clue:
        keyword = commands.is_keyword(clue.word, context.language)
        return context.cluing and keyword and clue.number <= 9
    second_choice = context.asked and command == Command("tell")
    declines = context.asked and command.verb == "undo" and spans[0].kind is SpanKind.NO
    return second_choice or declines or (context.guessing and spans[0].word in context.open_words)


def _carried_on(
    last: Sentence, new: list[Sentence], text: str, context: ReadingContext
) -> Command | None:
    """The command before this line, if the line is more of what it says."""
    talk, shape = last.spans[0].command, "".join(sentence.shape for sentence in new)
    # What follows a `tell` would cross the table, so it is left over, and shown to its writer.
    if talk is None or talk.verb not in ("say", "whisper", "note") or last.place != new[0].place:
        return None
    if SpanKind.COMMAND in shape or context.lexicon.announcing.match(text):
        return None
    unfinished = not talk.argument or talk.argument.endswith((":", ","))
    next_line = new[0].line == last.line + talk.argument.count("\n") + 1
    prose = SpanKind.UNKNOWN in shape and shape[0] not in (SpanKind.OWN_NAME, SpanKind.SIGN_OFF)
    # A word from the board in a whisper is a suggestion, not a guess.
    if talk.verb == "whisper" or unfinished or (next_line and prose):
        return talk._replace(argument=f"{talk.argument}\n{text}".strip())
    return None


def _scan(sentence: str, context: ReadingContext) -> Iterator[Span]:
    tokens, at, announced, last = tokenise(sentence, context.spelling), 0, False, SpanKind.BREAK
    while at < len(tokens):
        span, length = _span_at(sentence, tokens, at, context, announced)
        article = tokens[at].lower in context.spelling.articles and at + 1 < len(tokens)
        if article and length == 1 and span.kind in _MAY_BE_AN_ARTICLE:
            noun, its_length = _span_at(sentence, tokens, at + 1, context, announced)
            if noun.word or (noun.clue and announced and not context.phrases):
                span, length, at = noun, its_length, at + 1
        text = sentence[tokens[at].start : tokens[at + length - 1].end]
        if last is not SpanKind.WORD and text.lower() in context.lexicon.link_or_suffix:
            span = span._replace(kind=SpanKind.LINK) if span.kind is SpanKind.SUFFIX else span
        if text not in ('"', "'"):
            yield span._replace(text=text)
            last = span.kind
            announced = last is SpanKind.CLUE_LEAD or (announced and last is SpanKind.BREAK)
        at += length


def _span_at(
    sentence: str, tokens: Sequence[Token], at: int, context: ReadingContext, announced: bool
) -> tuple[Span, int]:
    kind, length = _phrase(tokens, at, context)
    if not tokens[at].is_word:
        return Span(kind or _mark(tokens, at), ""), 1
    word, word_length = _entry(tokens, at, context)
    leads_in = kind in (
        SpanKind.CLUE_LEAD,
        SpanKind.LEAD,
        SpanKind.GREETING,
        SpanKind.NAME,
        SpanKind.OWN_NAME,
    )
    most_words = _MOST_WORDS if context.phrases and not leads_in else 1
    clue, clue_length = _clue(sentence, tokens, at, most_words, context)
    if clue and clue_length > length:
        small = clue.word.split()[-1].lower() in context.lexicon.small_words
        if not announced and not context.cluing and fold(clue.word) in context.clues:
            return Span(SpanKind.ECHO, ""), clue_length
        if announced or not (small or (not context.cluing and (word or kind))):
            return Span(SpanKind.CLUE, "", clue=clue), clue_length
    if word_length >= max(length, 1):
        also = kind if length == word_length else None
        answers = context.asked and word in ("YES", "NO")
        if not also or (word in context.open_words and not answers):
            return Span(SpanKind.WORD, "", word, also=also), word_length
    if kind:
        return Span(kind, ""), length
    article = tokens[at].lower in context.spelling.indefinite  # "un perro" is talk, and no list
    if not article and context.lexicon.number_of(tokens[at].text) is not None:
        return Span(SpanKind.NUMBER, ""), 1
    echo = not context.cluing and fold(tokens[at].text) in context.clues
    return Span(SpanKind.ECHO if echo else SpanKind.UNKNOWN, ""), 1


def _phrase(
    tokens: Sequence[Token], at: int, context: ReadingContext
) -> tuple[SpanKind | None, int]:
    """The longest known phrase here. A yes or a no wins a tie only if there is a question."""
    lexicon = context.lexicon
    books = [lexicon.phrases, lexicon.answers][:: -1 if context.asked else 1]
    books += [lexicon.acceptances] if context.invited else []
    length, book = max(((x.length_at(tokens, at), x) for x in books), key=lambda x: x[0])
    if length:
        return book.kinds[spelt(tokens[at : at + length])], length
    name = fold(tokens[at].text)
    initial = tokens[at].text.isupper() and name in {own[0] for own in context.own_names}
    if name in context.own_names or (initial and name not in lexicon.small_words):
        return SpanKind.OWN_NAME, 1
    return (SpanKind.NAME, 1) if name in context.other_names else (None, 0)


def _mark(tokens: Sequence[Token], at: int) -> SpanKind:
    """Labels punctuation. A mark that may cross a word out is unknown."""
    token = tokens[at]
    left = at > 0 and tokens[at - 1].end == token.start
    right = at + 1 < len(tokens) and tokens[at + 1].start == token.end
    if token.text == "-" and (not at or not (left or right)):
        return SpanKind.BREAK
    bullet = token.text == "*" and not at and not right
    leads_on = at + 1 < len(tokens) and tokens[at + 1].is_word
    numbering = token.text == ")" and left and leads_on and tokens[at - 1].text.isdecimal()
    return SpanKind.BREAK if bullet or numbering else _MARKS.get(token.text, SpanKind.UNKNOWN)


def _entry(tokens: Sequence[Token], at: int, context: ReadingContext) -> tuple[str, int]:
    """The longest board entry that starts here, and how many tokens it takes."""
    best, letters, elided = ("", 0), "", False
    for length, token in enumerate(tokens[at : at + _MOST_WORDS], 1):
        if not token.is_word and token.text not in "-.&'/":
            break
        letters += fold(token.text)
        word = context.spellings.get(letters) if token.is_word else None
        if not word and length == 1 and not token.text.isascii():  # Brücke, for BRUECKE
            word = context.spellings.get(context.respelt(token.text))
        marked = elided or "'" in token.text  # "we'll" is not WELL, and "l'âme" is not LAME
        elided = elided or (token.is_word and token.text.endswith("'"))
        if word and ("'" in word or not marked):
            best = word, length
    return best


def _clue(
    sentence: str, tokens: Sequence[Token], at: int, most_words: int, context: ReadingContext
) -> tuple[Clue | None, int]:
    """The word and number that start here, and how many tokens they take."""
    lexicon = context.lexicon
    for end in range(at + 1, min(at + most_words, len(tokens) - 1) + 1):
        if not tokens[end - 1].is_word or tokens[at].text.isdecimal():
            break
        to = _past(tokens, end, "\"',:.=-(#/")
        to = _past(tokens, to + lexicon.before_number.length_at(tokens, to), ":")
        typed = tokens[to].lower if to < len(tokens) else ""
        number = lexicon.number_of(typed[1:] if re.match(r"x\d", typed) else typed)
        if number is None or number > 99:
            continue
        clinging = sentence.endswith((" -", " :"), 0, tokens[to].start)  # -3, or the face :3
        after = _past(tokens, to + 1, ",:")
        if clinging or spelt(tokens[after : after + 1]).isdecimal():
            continue
        stop = to + 1 + lexicon.after_number.length_at(tokens, to + 1)
        leads_on = stop == to + 1 < len(tokens) and tokens[stop].is_word
        if leads_on and typed in context.spelling.indefinite:  # an article, and no number
            continue
        if "(" in spelt(tokens[end:to]):
            if spelt(tokens[stop : stop + 1]) != ")":
                continue
            stop += 1
        return Clue(sentence[tokens[at].start : tokens[end - 1].end], number), stop - at
    return None, 0


def _past(tokens: Sequence[Token], at: int, marks: str) -> int:
    ahead = tokens[at : at + 5]
    return at + next((n for n, token in enumerate(ahead) if token.text not in marks), len(ahead))


def _find_signers(found: list[Sentence], context: ReadingContext) -> None:
    """Settles board words that are names or sign-offs here: "Hi Rose", "Love, Bill"."""
    places = [
        (s.spans, at) for s in found for at, x in enumerate(s.spans) if x.kind != SpanKind.BREAK
    ]
    row = [Span(SpanKind.BREAK, ""), *(spans[at] for spans, at in places), Span(SpanKind.BREAK, "")]
    last_guess = max((n for n, span in enumerate(row) if span.word and not span.also), default=0)
    for n, (spans, at) in enumerate(places, 1):
        before, span, after = row[n - 1 : n + 2]
        if span.also is SpanKind.OWN_NAME:
            in_full = after.kind is SpanKind.OWN_NAME and after in spans[at + 1 : at + 2]
            closing = before.kind in COURTESIES and (n > last_guess or len(spans) == 1 < n - 1)
            alone = len(spans) == 1 and not context.guessing
            settled = in_full or closing or alone or before.kind is SpanKind.SIGN_OFF
        elif span.also is SpanKind.NAME:
            settled = before.kind in COURTESIES and before in spans[:at][-1:]
        else:
            signed = (after.also or after.kind) is SpanKind.OWN_NAME
            settled = span.also is SpanKind.SIGN_OFF and signed and not at and n > last_guess > 0
        if settled and span.also:
            row[n] = spans[at] = Span(span.also, span.text)
