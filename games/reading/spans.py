"""Cuts typed text into sentences, and labels every span of them. Nothing is left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from games.languages.notation import plain
from games.reading import commands
from games.reading.inputs import Passage, Place, ReadingContext
from games.reading.play_options import ADDRESS, read_options
from games.reading.results import Command
from games.reading.tokenizer import Token, normalise, spelt, split_sentences, tokenise
from games.reading.vocabulary import PLACES, Kinds
from games.reading.vocabulary import SpanKind as K
from games.rules import Clue, fold

COURTESIES = frozenset(
    (K.GREETING, K.WISH, K.SIGN_OFF, K.SMILE, K.NAME, K.OWN_NAME, K.FILLER, K.PAUSE)
)
COMMA, END = frozenset((K.PAUSE, K.COMMA)), frozenset((K.PAUSE, K.END))
_MARKS = dict.fromkeys(",;:", COMMA) | dict.fromkeys(".!", END)
_MARKS |= {"(": frozenset([K.OPEN]), ")": frozenset([K.CLOSE])}
_MOST_WORDS = 7  # tokens in a board entry, or in a clue under the `phrases` rule
_MOST_UNMARKED = 4  # a clue's number, if nothing else shows that it is one


class Span(NamedTuple):
    kinds: Kinds
    text: str = ""
    start: int = 0  # in its sentence's `text`
    word: str = ""  # the board entry
    clue: Clue | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def has(self, *kinds: K) -> bool:
        return not self.kinds.isdisjoint(kinds)


@dataclass(slots=True, eq=False)
class Sentence:
    typed: str
    text: str  # normalised
    spans: list[Span]
    line: int  # these two count through all the passages
    paragraph: int
    place: Place
    command: Command | None = None

    def has(self, *kinds: K) -> bool:
        return any(span.has(*kinds) for span in self.spans)

    def clauses(self) -> Iterator[list[Span]]:
        runs = groupby(self.spans, lambda span: span.has(K.PAUSE, K.BULLET))
        return (list(spans) for is_pause, spans in runs if not is_pause)

    def extend(self, more: "Sentence") -> None:
        shift = len(self.text) + 2
        self.spans += [Span(END), *(x._replace(start=x.start + shift) for x in more.spans)]
        self.typed, self.text = f"{self.typed}\n{more.typed}", f"{self.text}; {more.text}"

    @property
    def is_known(self) -> bool:
        return self.command is not None or not self.has(K.UNKNOWN)

    @property
    def is_courtesy(self) -> bool:
        return self.command is None and all(span.kinds & COURTESIES for span in self.spans)


def sentences(passages: Sequence[Passage], context: ReadingContext) -> list[Sentence]:
    found: list[Sentence] = []
    paragraph, above = 0, Span(frozenset())
    rows = ((text, passage.place) for passage in passages for text in (*passage.lines, ""))
    for number, (line, place) in enumerate(rows):
        paragraph += not line
        talk, new = commands.read_talk(line, context.language), list[Sentence]()
        may_command = True  # until something in the line is not known
        for typed in [line] if talk else split_sentences(line, context.lexicon.after_an_ordinal):
            text = normalise(typed)
            if spans := list(_scan(text, context, above, alone=typed == line)):
                sentence = Sentence(typed, text, spans, number, paragraph, place)
                sentence.command = _command(sentence, talk, context) if may_command else None
                may_command = may_command and sentence.is_known
                new.append(sentence)
                above = next((x for x in reversed(spans) if not x.has(K.PAUSE)), above)
        if new and found and (longer := _carried_on(found[-1], new, line)):
            found[-1].command = longer
            for more in new:
                found[-1].extend(more)
        else:
            found += new
    return found


# Commands


def _command(sentence: Sentence, talk: Command | None, context: ReadingContext) -> Command | None:
    """The command that a sentence is, perhaps after a courtesy or a yes."""
    spans, language = sentence.spans, context.language
    at, command = 0, talk or commands.read_command(sentence.text, language)
    while not command and at < min(4, len(spans) - 1) and spans[at].has(*COURTESIES, K.YES):
        at += 1
        command = commands.read_command(sentence.text[spans[at].start :], language)
    if command and at and commands.SYNTAX[command.verb].takes("title", "name", "text", "club"):
        return None  # "OK team, we are nearly there"
    if context.over and not command and len(sentence.text) < 40:
        choice = sentence.text[spans[at].start :]
        options = read_options(choice, language)
        chosen = options.city or (options.easy and context.lost)
        known = chosen and not (options.unknown or options.misspelt)
        return Command("play", choice) if known else None
    if command is None or _means_something_else(command, spans[at:], context):
        return None
    return command


def _means_something_else(command: Command, spans: list[Span], context: ReadingContext) -> bool:
    """Whether a command's words are a move, an answer or a courtesy here: "note 2" is a clue."""
    first = spans[0]
    if context.invited and command == Command("play"):
        return True
    if _only_speaks_of_a_club(command, context):
        return True
    if any(span.has(K.UNKNOWN, K.NUMBER) for span in spans):
        return False
    if first.clue:
        keyword = commands.is_keyword(first.clue.word, context.language)
        return (context.cluing or context.may_stop) and keyword and first.clue.number <= 9
    answers = context.asked and (command == Command("tell") or first.has(K.YES, K.NO))
    guesses = context.guessing and first.word in context.open_words
    return answers or guesses or all(span.has(K.WISH, K.PAUSE) for span in spans)


def _only_speaks_of_a_club(command: Command, context: ReadingContext) -> bool:
    """True for "Members only tonight". In a game, also for "join later" and "club sandwich 2"."""
    verb, argument = command
    if commands.SYNTAX[verb].takes("their_club"):
        return bool(argument) and not context.is_their_club(argument)
    if verb == "join" and context.board:
        return not any(map(str.isdecimal, argument))
    may_be_play = not argument[:1].isupper() or argument.isupper() or argument[-1:].isdecimal()
    return verb == "club" and bool(context.board) and may_be_play


def _carried_on(last: Sentence, new: list[Sentence], line: str) -> Command | None:
    """The talk or the list of addresses before this line, if the line is more of it."""
    talk, first = last.command, new[0].spans[0]
    if talk and talk.verb == "add members" and last.place == new[0].place and ADDRESS.search(line):
        adjoins = new[0].line <= last.line + talk.argument.count("\n") + 2
        return talk._replace(argument=f"{talk.argument}\n{line}") if adjoins else None
    # What follows a `tell` would cross the table, so it is left over, and shown to its writer.
    if talk is None or talk.verb not in ("say", "whisper", "note") or last.place != new[0].place:
        return None
    if any(sentence.command for sentence in new) or first.has(K.GUESS, K.CLUE_LEAD):
        return None
    unfinished = not talk.argument or talk.argument.endswith((":", ","))
    next_line = new[0].line == last.line + talk.argument.count("\n") + 1
    prose = not all(s.is_known for s in new) and not first.has(K.OWN_NAME, K.SIGN_OFF)
    # A word from the board in a whisper is a suggestion, not a guess.
    if talk.verb == "whisper" or unfinished or (next_line and prose):
        return talk._replace(argument=f"{talk.argument}\n{line}".strip())
    return None


# Spans


def _scan(text: str, context: ReadingContext, above: Span, *, alone: bool) -> Iterator[Span]:
    """`above` is the last span before the sentence, and `alone` says that it fills its line."""
    tokens, at = tokenise(text, context.spelling), 0
    while at < len(tokens):
        span, length = _span_at(text, tokens, at, context, announced=above.has(K.CLUE_LEAD))
        start, end = tokens[at].start, tokens[at + length - 1].end
        span = span._replace(text=text[start:end], start=start)
        if span.word:
            span = _board_word(span, text[:start], text[end:], above, alone, context)
        if span.text not in ('"', "'"):
            yield span
            above = above if span.has(K.PAUSE) else span
        at += length


def _span_at(
    text: str, tokens: Sequence[Token], at: int, context: ReadingContext, *, announced: bool
) -> tuple[Span, int]:
    """The longest span that starts here, and how many tokens it takes."""
    token = tokens[at]
    kinds, length = _phrase(tokens, at, context)
    if not token.is_word:
        return Span(kinds or _mark(tokens, at)), length or 1
    word, word_length = _entry(tokens, at, context)
    length -= bool(word and length and tokens[at + length - 1].text == ",")  # "Well," and WELL
    if announced or context.cluing or not (word or kinds - {K.ACCEPT}):
        most_words = (
            _MOST_WORDS if context.phrases and (announced or kinds <= {*PLACES, K.LINK}) else 1
        )
        clue, clue_length = _clue(text, tokens, at, most_words, context, announced=announced)
        if clue_length > length:
            return clue, clue_length
    answers = context.asked and not kinds.isdisjoint((K.FIRM_YES, K.NO))
    if word_length > length or (
        word_length == length and word in context.open_words and not answers
    ):
        return Span(kinds if word_length == length else frozenset(), word=word), word_length
    if kinds:
        return Span(kinds), length
    number = context.lexicon.number_of(token.text)
    if number is not None and token.lower not in context.spelling.indefinite:
        place = PLACES[number - 1 : number] if token.text.isdecimal() else ()
        return Span(frozenset((K.NUMBER, *place))), 1
    echo = not context.cluing and fold(token.text) in context.clues
    return Span(frozenset([K.ECHO if echo else K.UNKNOWN])), 1


def _phrase(tokens: Sequence[Token], at: int, context: ReadingContext) -> tuple[Kinds, int]:
    lexicon = context.lexicon
    if length := lexicon.phrases.length_at(tokens, at):
        kinds = lexicon.kinds[spelt(tokens[at : at + length])]
        if K.ACCEPT in kinds and context.invited:
            return frozenset([K.YES]), length
        # Beside a proposal, "OK, doll" may agree with it as well as guess.
        proposed = K.YES in kinds and context.asked_moves
        return kinds - {K.FILLER, K.SMILE, K.AFFIRM, K.STOP} if proposed else kinds, length
    if tokens[at].lower in context.spelling.articles:
        return frozenset([K.ARTICLE]), 1
    name = fold(tokens[at].text)
    initial = tokens[at].text.isupper() and name in {own[0] for own in context.own_names}
    if name in context.own_names or (initial and name not in lexicon.small_words):
        return frozenset([K.OWN_NAME]), 1
    return (frozenset([K.NAME]), 1) if name in context.other_names else (frozenset(), 0)


def _mark(tokens: Sequence[Token], at: int) -> Kinds:
    """Labels punctuation. A mark that may cross a word out is unknown."""
    token = tokens[at]
    left = at > 0 and tokens[at - 1].end == token.start
    right = at + 1 < len(tokens) and tokens[at + 1].start == token.end
    if not at and (token.text == "-" or (token.text == "*" and not right)):
        return frozenset([K.BULLET])
    leads_on = at + 1 < len(tokens) and tokens[at + 1].is_word
    numbering = token.text == ")" and left and leads_on and tokens[at - 1].text.isdecimal()
    if numbering or (token.text == "-" and not (left or right)):
        return COMMA
    return _MARKS.get(token.text, frozenset([K.UNKNOWN]))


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


def _board_word(
    span: Span, before: str, after: str, above: Span, alone: bool, context: ReadingContext
) -> Span:
    """Says what kind of board word it is. `span` has the kinds that its text has on any board."""
    lexicon, name = context.lexicon, fold(span.text)
    next_word = fold(after.lstrip(", ").partition(" ")[0])
    signed, closes = next_word in context.own_names, above.has(K.WISH, K.SIGN_OFF, K.NAME)
    alone = alone and not fold(before + after)
    if span.has(K.OWN_NAME):
        settled = (
            signed or (closes and not above.has(K.GREETING)) or (alone and not context.guessing)
        )
    elif span.has(K.NAME):
        settled = bool(before) and above.has(K.GREETING, K.WISH, K.NAME)
    else:
        settled = span.has(K.SIGN_OFF) and not before and (signed or (alone and after == ","))
    if settled:
        return span._replace(word="")  # "Love, Bill", on a board with LOVE or BILL

    capitalised = span.text[0].isupper() and not span.text.isupper()
    opens = not before and after.startswith(",") and next_word not in context.spellings
    called = opens or after.startswith("!") or (before.endswith(", ") and not fold(after))
    namelike = (capitalised and name in lexicon.names) or (called and name in lexicon.cries)
    if namelike or span.has(K.OWN_NAME, K.NAME):
        return span._replace(kinds=frozenset([K.NAMELIKE]))
    hesitates = lexicon.own_contrast.fullmatch(span.text)  # as SCRATCH does
    if span.kinds or context.means_more(span.text) or (hesitates and not alone):
        return span._replace(kinds=span.kinds | {K.HOMONYM})
    lone = alone and (capitalised or hesitates)
    return span._replace(kinds=frozenset([K.LONE_WORD if lone else K.WORD]))


def _clue(
    text: str,
    tokens: Sequence[Token],
    at: int,
    most_words: int,
    context: ReadingContext,
    *,
    announced: bool,
) -> tuple[Span, int]:
    """The word and number that start here, and how many tokens they take, which may be none."""
    lexicon, start = context.lexicon, tokens[at].start
    if joined := re.fullmatch(r"([^\W\d]{3,})(\d)", tokens[at].text):
        return _clue_span(Clue(joined[1], int(joined[2])), True, False, context), 1
    for end in range(at + 1, min(at + most_words, len(tokens) - 1) + 1):
        if not tokens[end - 1].is_word or tokens[at].text.isdecimal():
            break
        to = _past(tokens, end, "\"',:.=-(#/")
        to = _past(tokens, to + lexicon.before_number.length_at(tokens, to), ":")
        typed = re.sub(r"^x(?=\d)", "", tokens[to].lower) if to < len(tokens) else ""
        number = lexicon.number_of(typed)
        if number is None or number > 99:
            continue
        between = text[tokens[end - 1].end : tokens[to].start]
        after = _past(tokens, to + 1, ",:")
        if between.endswith((" -", " :")) or spelt(tokens[after : after + 1]).isdecimal():
            continue  # -3, the face :3, or a time
        stop = to + 1 + lexicon.after_number.length_at(tokens, to + 1)
        marked = stop > to + 1 or bool(re.search(r"[\w:=(]| - ", between))
        runs_on = to + 1 < len(tokens) and tokens[to + 1].is_word
        if typed in context.spelling.indefinite and runs_on and not (marked and between.strip()):
            continue  # an article, and no number
        if "(" in between:
            if spelt(tokens[stop : stop + 1]) != ")":
                continue
            stop += 1
        word = text[start : tokens[end - 1].end]
        small = word.split()[-1].lower() in lexicon.small_words
        if small and not (announced and ":" in text[:start]):
            break
        if not (announced or context.cluing) and fold(word) in context.clues:
            return Span(frozenset([K.ECHO])), stop - at
        if between.strip().isalpha() and lexicon.past_tense.fullmatch(word):  # "Booked for 2"
            return Span(frozenset([K.LOOSE_CLUE]), clue=Clue(word, number)), stop - at
        return _clue_span(Clue(word, number), typed.isdecimal(), marked, context), stop - at
    return Span(frozenset()), 0


def _clue_span(clue: Clue, in_digits: bool, marked: bool, context: ReadingContext) -> Span:
    """It is a clue by its shape if its word counts nothing, and its number is small or marked."""
    lexicon, words = context.lexicon, clue.word.split()
    name, kinds = fold(clue.word), lexicon.kinds.get(plain(clue.word), frozenset())
    a_title = words[0][0].isupper() and words[-1][0].isupper()
    a_sentence = words[1:] and (words[2:] or not lexicon.small_words.isdisjoint(words))
    means_more = (
        plain(clue.word) in lexicon.counted
        or (not context.cluing and (name in lexicon.cries or context.means_more(clue.word)))
        or name in context.own_names | context.other_names
        or not kinds <= {K.SIGN_OFF, K.NAME, K.STOP, K.LEAD, K.ACCEPT, K.PASS_ON}
        or lexicon.caution.search(clue.word)
        or (a_sentence and not a_title)
    )
    plain_number = marked or (in_digits and clue.number <= _MOST_UNMARKED)
    return Span(frozenset([K.CLUE if plain_number and not means_more else K.LOOSE_CLUE]), clue=clue)


def _past(tokens: Sequence[Token], at: int, marks: str) -> int:
    ahead = tokens[at : at + 5]
    return at + next((n for n, token in enumerate(ahead) if token.text not in marks), len(ahead))
