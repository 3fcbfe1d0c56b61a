"""The only way to a reply that is acted on unasked: all of its spans must fit this grammar."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from games.inbound.reading import commands, musing, ordering
from games.inbound.reading.amending import adds_to, amended, may_go_on
from games.inbound.reading.inputs import Place, ReadingContext
from games.inbound.reading.results import Assent, Command, Doubt, Reason, Understood
from games.inbound.reading.spans import COURTESIES, Sentence, Span
from games.inbound.reading.tokenizer import normalise
from games.inbound.reading.vocabulary import Lexicon, SpanKind
from games.languages.notation import plain
from games.rules import Foul, Guess, Move, Resign, Stop, Undo, fold

# Each letter is a `SpanKind`. Commas, full stops and line ends are left out.
_OPENING = r"[gtnv]*"
_ANSWER = r"(?:y[ytng]*(?:j?p)?|x[xtn]*(?:j?p)?|p)"
_GUESSES = r"(?:m?e)?(?>l{0,2}d?j*l?d?wz*)+"
_STOP = r"d?j*s(?:j?s)?"
_MEANT = r"m?w(?:j?w)*"
_CLUE = rf"j*[kl]{{0,2}}c(?:<{_MEANT}>|{_MEANT})?"
_CLOSING = r"(?:j?[tfno]|v)*"
_REPLY = re.compile(
    rf"{_OPENING}(?P<answer>{_ANSWER})?(?P<guesses>{_GUESSES})?(?P<stop>{_STOP})?"
    rf"(?P<clue>{_CLUE})?{_CLOSING}"
)
_MOST_SPANS = 300
GRAVE: dict[str, Move] = {"foul": Foul(), "resign": Resign(), "undo": Undo()}
_BESIDE_A_MOVE = (commands.SHOWING - {"help"}) | {
    "tell",
    "say",
    "whisper",
    "away",
    "nudge",
    "again",
}


def parse(said: Sequence[Sentence], context: ReadingContext) -> Understood | Doubt:
    """What the reply says, or the first thing that stands in the way of knowing it."""
    if unread := next((s for s in said if not s.is_known), None):
        return Doubt(Reason.UNREAD, unread.typed)
    row = [(span, s) for s in said for span in s.spans if span.kind is not SpanKind.BREAK]
    match = len(row) <= _MOST_SPANS and _REPLY.fullmatch("".join(span.kind for span, _ in row))
    if not match:
        return Doubt(Reason.ODD_FORM)
    answer, guesses, stop, clue = (
        [span for span, _ in row[slice(*match.span(part))]]
        for part in ("answer", "guesses", "stop", "clue")
    )
    moves: list[Move] = [*dict.fromkeys(Guess(span.word) for span in guesses if span.word)]
    moves += [Stop()] if stop else []
    meant = tuple(dict.fromkeys(span.word for span in clue if span.word))
    moves += [replace(span.clue, meant=meant) for span in clue if span.clue]

    asked_to_move = any(move not in GRAVE.values() for move in context.asked_moves)
    doubts = (
        *_doubts_of_place(row, bool(moves)),
        *(doubt for sentence in said for doubt in _doubts_of_compounds(sentence, context.lexicon)),
        *(doubt for sentence in said for doubt in _doubts_of_talk(sentence, len(moves), context)),
        *_doubts_of_guesses(row[slice(*match.span("guesses"))], row, context),
        *ordering.doubts(said, guesses, context),
        *musing.doubts(said, guesses, context.lexicon),
        *(_doubts_of_clue(clue, bool(guesses or stop), context) if clue else ()),
        *_doubts_of_commands(said, bool(moves) or bool(answer and asked_to_move), context),
    )
    lines = {s.line for span, s in row[slice(*match.span("clue"))] if span.clue or span.word}
    if len(lines) > 1 and not re.search("[m<]", match["clue"]):
        return Doubt(Reason.ODD_FORM)  # words below a clue need not be what it means
    if doubts:
        return doubts[0]
    if may_go_on(context.asked_moves, moves, [span for span, _ in row], context.lexicon):
        return Doubt(Reason.ODD_FORM)
    orders = [span.command for span, _ in row if span.command]
    if grave := tuple(GRAVE[order.verb] for order in orders if order.verb in GRAVE)[:1]:
        rest = tuple(order for order in orders if order.verb not in GRAVE)
        again = grave == context.asked_moves and "x" not in (match["answer"] or "")
        return Understood((), rest, "yes") if again else Understood(grave, rest)
    orders += [Command("tell")] if any(span.kind is SpanKind.PASS_ON for span in answer) else []
    if not answer or answer[0].kind is SpanKind.PASS_ON:
        return Understood(tuple(moves), tuple(orders))
    if not moves:
        firmest = [answer[0], *(x for x in answer if x.kind is SpanKind.NO)][-1]  # "No, never"
        return Understood((), tuple(orders), assent_of(firmest, context.lexicon))
    spans = [span for s in said for span in s.spans]
    return _answer_with_moves(spans, answer, Understood(tuple(moves), tuple(orders)), context)


def assent_of(span: Span, lexicon: Lexicon) -> Assent:
    if span.kind is SpanKind.YES:
        return "yes"
    return "never" if span.text.lower() in lexicon.never else "no"


def _answer_with_moves(
    spans: list[Span], answer: list[Span], reply: Understood, context: ReadingContext
) -> Understood | Doubt:
    """ "Yes, ranch" agrees, "yes, and doll" adds, and "no, doll" replaces. "No doll" is unclear."""
    asked, kinds = context.asked_moves, [span.kind for span in spans]
    after = kinds[next(at for at, span in enumerate(spans) if span is answer[-1]) + 1]
    if answer[0].kind is SpanKind.NO:
        replaces = context.asked and after is SpanKind.BREAK and reply.moves != (Stop(),)
        return reply if replaces else Doubt(Reason.ODD_FORM)
    if not asked:
        brief = after is SpanKind.BREAK or answer[-1].text.lower() in context.lexicon.brief_yes
        agrees = context.asked or reply.moves == (Stop(),)  # "Yes, all done", to a partner
        return reply if brief and not agrees else Doubt(Reason.ODD_FORM)
    if str(reply.moves).upper() == str(asked).upper():
        return Understood((), reply.commands, "yes")
    if adds_to(asked, reply.moves, spans, context.lexicon):
        return Understood(amended(asked, reply.moves), reply.commands, "yes")
    return Doubt(Reason.ODD_FORM)


def _doubts_of_place(row: list[tuple[Span, Sentence]], moving: bool) -> Iterator[Doubt]:
    """Text in an odd place is asked about. A bare yes or no is not, as some apps put it there."""
    places = {s.place for span, s in row if span.kind not in COURTESIES}
    if len(places) > 1 or (
        places - {Place.BODY, Place.BELOW} and (moving or any(x.command for x, _ in row))
    ):
        yield Doubt(Reason.ODD_PLACE)
    stops = [span.text.lower() for span, _ in row if span.kind is SpanKind.STOP]
    if len(set(stops)) < len(stops):
        yield Doubt(Reason.ODD_FORM)


def _doubts_of_compounds(sentence: Sentence, lexicon: Lexicon) -> Iterator[Doubt]:
    """With nothing between them, two spans may be one phrase: "morning star", "first aid 2"."""
    sole = len(re.findall("[wc]", sentence.shape)) == 1
    for before, span in pairwise(sentence.spans):
        said = before.text.lower()
        if span.kind not in (SpanKind.WORD, SpanKind.CLUE) or said in lexicon.harmless:
            continue
        joins = before.kind is SpanKind.LINK or (
            before.kind is SpanKind.LEAD and span.clue is not None
        )
        if before.kind in COURTESIES or (joins and sole and " " not in said):
            yield Doubt(Reason.ODD_FORM)


def _doubts_of_talk(sentence: Sentence, moves: int, context: ReadingContext) -> Iterator[Doubt]:
    """Talk that has the form of a move: "Ich nehme den Zug", "Hinweis für zwei"."""
    lexicon = context.lexicon
    if moves < 2 and lexicon.everyday.search(normalise(sentence.typed)):
        command = sentence.spans[0].command
        yield Doubt(Reason.LIKE_A_SENTENCE, sentence.typed) if command else Doubt(Reason.ODD_FORM)
    for before, span in pairwise(sentence.spans):
        announced = span.clue.word if span.clue and before.kind is SpanKind.CLUE_LEAD else None
        if announced and (
            context.is_a_small_word(announced) or announced.lower() in lexicon.counts
        ):
            yield Doubt(Reason.ODD_FORM)
        if before.word and span.text.lower() in lexicon.doubtful_stops:
            yield Doubt(Reason.ODD_FORM)


def _doubts_of_guesses(
    guesses: list[tuple[Span, Sentence]], row: list[tuple[Span, Sentence]], context: ReadingContext
) -> Iterator[Doubt]:
    words = [at for at, (span, _) in enumerate(row) if (span, row[at][1]) in guesses and span.word]
    lexicon = context.lexicon
    for at in words:
        span, before = row[at][0], row[at - 1][0].kind if at else None
        if context.is_a_small_word(span.text) and (before is not SpanKind.LEAD or words[1:]):
            yield Doubt(Reason.OTHER_MEANING, word=span.word)
        if before is SpanKind.LEAD or span.word not in context.open_words:
            continue
        if _may_be_a_name(row, at, words, lexicon):
            yield Doubt(Reason.MAY_BE_A_NAME, word=span.word)
        elif span.also not in (None, SpanKind.NAME, SpanKind.OWN_NAME) or commands.is_keyword(
            span.word, context.language
        ):
            yield Doubt(Reason.OTHER_MEANING, word=span.word)

    for (lead, _), (following, _) in pairwise(guesses):  # "I pick the card and moon", with CARD
        hanging = lead.kind is SpanKind.LEAD and not following.word and " " in lead.text
        if hanging and (word := context.spellings.get(fold(lead.text.split()[-1]))):
            yield Doubt(Reason.OTHER_MEANING, word=word)

    numbers = [lexicon.number_of(span.text) for span, _ in row if span.kind is SpanKind.NUMBER]
    lines = {s.line: s.spans[0].text in "-*" for span, s in reversed(guesses) if span.word}
    typed = [row[at][0].text for at in words]
    from_grid = len(typed) > 2 and f"|{'|'.join(typed)}|" in f"|{'|'.join(context.board)}|"
    if numbers != list(range(1, len(numbers) + 1)) or len(set(lines.values())) > 1:
        yield Doubt(Reason.ODD_FORM)  # numbers out of order, or a lone "* ranch" that corrects
    if from_grid:
        yield Doubt(Reason.ODD_PLACE)


def _may_be_a_name(
    row: list[tuple[Span, Sentence]], at: int, words: list[int], lexicon: Lexicon
) -> bool:
    (span, sentence), (before, above) = row[at], row[at - 1]
    if at and before.kind in (SpanKind.LINK, SpanKind.NUMBER):
        return False
    if span.also in (SpanKind.NAME, SpanKind.OWN_NAME):
        return at in (words[0], words[-1])
    listed = at > words[0] and above is sentence and "-" not in sentence.typed
    named = fold(span.word) in lexicon.names
    if at and before.kind in COURTESIES and at == words[-1]:  # "Thanks, Tiger"
        thanked = before.kind is SpanKind.WISH and above.paragraph == sentence.paragraph
        called = above is sentence and at == words[0] and before.kind is not SpanKind.NAME
        called = called and before.text.lower() not in lexicon.harmless
        return called or (span.text.istitle() and (thanked or named)) or (named and thanked)
    set_apart = at == words[-1] > words[0] and not row[words[-2]][0].text.istitle()
    return span.text.istitle() and not listed and (named or set_apart)


def _doubts_of_clue(
    clue: list[Span], after_guesses: bool, context: ReadingContext
) -> Iterator[Doubt]:
    """Without "clue" before it, a word and a number may be a date, a pronoun or a greeting."""
    lexicon = context.lexicon
    for span in clue:
        if span.clue is None or any(other.kind is SpanKind.CLUE_LEAD for other in clue):
            continue
        word, words = span.clue.word.lower(), span.clue.word.split()
        known = lexicon.doubtful_clues, context.own_names, context.other_names
        courtesy = lexicon.phrases.kinds.get(plain(word)) is SpanKind.WISH
        a_name = words[0][0].isupper() and words[-1][0].isupper()
        a_phrase = len(words) > 2 or (
            words[1:] and not lexicon.small_words.isdisjoint(word.split())
        )
        pronoun = span.text.lower().removeprefix(f"{word} ") in lexicon.doubtful_numbers
        praise = span.text.startswith(f"{span.clue.word},") and lexicon.tally.search(span.text)
        other = any(fold(word) in each for each in known) or courtesy or pronoun or praise
        if after_guesses or other or lexicon.hesitation.search(word) or (a_phrase and not a_name):
            yield Doubt(Reason.ODD_FORM)


def _doubts_of_commands(
    said: Sequence[Sentence], moving: bool, context: ReadingContext
) -> Iterator[Doubt]:
    """Only a few plain commands may stand beside a move, since their text could take it back."""
    language, lexicon = context.language, context.lexicon
    for at, sentence in enumerate(said):
        order, line = sentence.spans[0].command, sentence.spans[0].text
        if order is None:
            continue
        signed = any(SpanKind.OWN_NAME in earlier.shape for earlier in said[:at])
        if commands.reads_like_a_sentence(order, line, language) or (signed and order.argument):
            yield Doubt(Reason.LIKE_A_SENTENCE, sentence.typed)
        rest = commands.after_keyword(order.verb, line, language)
        if order.verb in commands.TALK:
            marked = line[:1].islower() or (rest or "").startswith((":", " :"))
            points_back = lexicon.pointing_back.match(order.argument)
            simple = marked and "\n" not in order.argument and not points_back
        else:
            dated = order.verb == "away" and commands.is_date(order.argument, language)
            simple = rest is not None and (dated or not order.argument)
        runs_on = re.match("[^lk]*[wcs]", "".join(later.shape for later in said[at:]))
        fits = (
            simple
            and order.verb in _BESIDE_A_MOVE
            and not (runs_on or lexicon.hesitation.search(line))
        )
        if moving and not fits:
            yield Doubt(Reason.ODD_FORM)
