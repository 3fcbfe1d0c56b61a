"""A team's own word list, read as people paste or save it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

from games.rules import fold
from games.text import Code, Phrase, Term, joined
from games.words import files, layout
from games.words.cells import SEPARATORS, Row, Sheet, as_card, shorten, tidy
from games.words.delimited import is_punctuation
from games.words.packs import told_apart
from games.words.problems import LONGEST_WORD, MAX_CELLS, MAX_WORDS, MIN_WORDS, BadList, ListProblem

_LABEL = re.compile(r"([^:：]{0,60}[^\W\d][*_]{0,2}[:：])(?!/)(.*\w.*)", re.DOTALL)
_FAULTY_FORMULA = re.compile(r"#(?:N[./]?[A-Z]\.?$|[¡¿]?[\w/. ]+[!?])")  # in any language
_LOST_LETTER = re.compile(r"\ufffd|\?[^\W\d]|Ã[^\0-\x7f]|â€")  # as in ?ód? and cafÃ©
_EXAMPLES = 5


class ListNote(Code):
    """How a list was read."""

    SHEET = "We read the sheet “{name}”."
    COLUMN = "We took the words from column {columns}."
    COLUMNS = "We took the words from columns {columns}."
    NAMED = "{letter} (“{heading}”)"
    HEADING = "Line {line} is a heading, and is not dealt."
    ENCODING = "We read the file as {encoding}."
    GUESS = (
        "The file does not say how its letters are encoded. We guessed {encoding}, so check the"
        " spelling of {words}."
    )
    FIRST_ROW = "Line {line} may be a heading, but it will be dealt: {words}."
    SEVERAL_COLUMNS = (
        "We took the words from more than one column. If one holds translations or notes, choose"
        " only the column of words."
    )
    NO_COMMA = "A card has no comma or semicolon, so check these: {words}."


class Choices(NamedTuple):
    """What a player has said of their list. The rest is worked out."""

    sheet: int | None = None
    heading: int | None = None  # its line, or 0 for none
    columns: tuple[int, ...] | None = None
    encoding: str = ""


class ListEntry(NamedTuple):
    line: int
    text: str
    is_heading: bool = False


@dataclass(frozen=True)
class ParsedList:
    words: tuple[str, ...]  # the distinct entries, in capitals, in the order given
    repeats: tuple[str, ...]  # left out as the same as an earlier one; each spelling once
    skipped: tuple[str, ...]  # left out as headings, or for having no letter or digit
    problem: Phrase | None = None  # why it cannot be played with
    commas: tuple[str, ...] = field(default=(), compare=False)  # the words that had one


class Column(NamedTuple):
    letter: str
    heading: str
    examples: list[str]

    @property
    def name(self) -> str:
        named = ListNote.NAMED(letter=self.letter, heading=self.heading)
        return named if self.heading else self.letter


@dataclass(frozen=True)
class Draft:
    """A list as it was read, and what else it could be read as."""

    file: files.ListFile
    choices: Choices
    sheet: int
    heading: int  # its line, or 0 for none. No line above it is dealt
    columns: dict[int, Column]
    picked: tuple[int, ...]  # the columns that are dealt, or none if every cell is
    parsed: ParsedList

    @property
    def rows(self) -> list[Row]:
        return self.file.sheets[self.sheet].rows

    def notes(self) -> list[Phrase]:
        """Which sheet, column, heading and encoding were used."""
        notes = []
        if len(self.file.sheets) > 1:
            notes.append(ListNote.SHEET(name=self.file.sheets[self.sheet].name[:LONGEST_WORD]))
        if names := [self.columns[at].name for at in self.picked]:
            notes.append((ListNote.COLUMNS if names[1:] else ListNote.COLUMN)(columns=names))
        if self.heading:
            notes.append(ListNote.HEADING(line=self.heading))
        if self.file.encoding and not self._guessed_spellings():
            notes.append(ListNote.ENCODING(encoding=self._encoding_name()))
        if self.parsed.commas:
            notes.append(ListNote.NO_COMMA(words=self.parsed.commas[:_EXAMPLES]))
        return notes

    def warnings(self) -> list[Phrase]:
        """What may have been read wrongly, unless the player has chosen it."""
        warnings = []
        body = [row for row in self.rows if row.line > self.heading]
        if self.choices.heading is None and self._may_hide_a_heading(body):
            cards = (as_card(tidy(cell)) for cell in body[0].cells[:100])
            if dealt := [shorten(card) for card in cards if card in self.parsed.words]:
                warnings.append(ListNote.FIRST_ROW(line=body[0].line, words=dealt[:_EXAMPLES]))
        # A few lines with many words on each are a grid. Anything else may be a table.
        may_be_table = len(body) >= MIN_WORDS or len(self.columns) < 4
        if self.choices.columns is None and len(self.picked or self.columns) > 1 and may_be_table:
            warnings.append(ListNote.SEVERAL_COLUMNS())
        if words := self._guessed_spellings():
            warnings.append(ListNote.GUESS(encoding=self._encoding_name(), words=words))
        return warnings

    def _may_hide_a_heading(self, body: Sequence[Row]) -> bool:
        if not body or (self.columns and all(each.heading for each in self.columns.values())):
            return False
        # A workbook's heading may differ only by being bold, which calamine does not report.
        is_workbook = not self.file.sheets[self.sheet].delimiter
        return is_workbook or layout.may_be_heading(body[0], body[1:])

    def _guessed_spellings(self) -> list[str]:
        is_guess = self.file.encoding in files.CODE_PAGES and not self.choices.encoding
        return [word for word in self.parsed.words if is_guess and not word.isascii()][:_EXAMPLES]

    def _encoding_name(self) -> str:
        codec = self.file.encoding
        return Term(files.CODE_PAGES[codec]) if codec in files.CODE_PAGES else codec

    def column_named(self, name: str) -> int:
        """By its heading, its letter or its number."""
        wanted = fold(name)
        for at, column in self.columns.items():
            if wanted == fold(column.heading):
                return at
        for at, column in self.columns.items():
            if wanted in (column.letter.lower(), str(at + 1)):
                return at
        names = [column.name for column in self.columns.values()] or ["A"]
        raise BadList(ListProblem.NO_COLUMN(column=shorten(name), columns=names))


def draft(source: bytes | str, choices: Choices | None = None) -> Draft:
    """Reads the first sheet that has a usable list. Raises BadList for an unreadable file."""
    choices = choices or Choices()
    file = files.read(source, choices.encoding)
    if sum(bool(c) for sheet in file.sheets for row in sheet.rows for c in row.cells) > MAX_CELLS:
        raise BadList(ListProblem.TOO_MANY_CELLS(most=MAX_CELLS))
    if choices.sheet is not None and choices.sheet < len(file.sheets):
        return _draft(file, choices.sheet, choices)
    drafts = []
    for sheet in range(len(file.sheets)):
        drafts.append(_draft(file, sheet, choices))
        if not drafts[-1].parsed.problem:
            return drafts[-1]
    return max(drafts, key=lambda each: len(each.parsed.words))


def read_lines(text: str, shown: Sequence[str] = ()) -> ParsedList:
    """A list that a player has corrected, with one word a line. Those `shown` stay as they are."""
    kept = set(shown)
    lines = enumerate(map(str.strip, text.splitlines()), 1)
    return _checked(
        ListEntry(number, line if line in kept else tidy(line)) for number, line in lines
    )


def _draft(file: files.ListFile, number: int, choices: Choices) -> Draft:
    sheet = file.sheets[number]
    heading = layout.find_heading(sheet.rows) if choices.heading is None else choices.heading
    columns = _columns(sheet.rows, heading)
    proposed = layout.find_columns(sheet.rows, heading)
    picked = tuple(at for at in columns if at in (choices.columns or proposed))
    if not proposed and len(picked) == len(columns):
        picked = ()
    parsed = _checked(_entries(sheet, heading, picked))
    return Draft(file, choices, number, heading, columns, picked, parsed)


def _columns(rows: Sequence[Row], heading: int) -> dict[int, Column]:
    head = next((row.cells for row in rows if row.line == heading), ())
    return {
        at: Column(
            letter="A" * (at // 26) + ascii_uppercase[at % 26],
            heading=shorten(tidy("".join(head[at : at + 1]))),
            examples=list(map(shorten, cells[:3])),
        )
        for at, cells in layout.columns_of([row for row in rows if row.line > heading]).items()
    }


def _entries(sheet: Sheet, heading: int, picked: Sequence[int]) -> Iterator[ListEntry]:
    above = [row for row in sheet.rows if row.line <= heading]
    body = sheet.rows[len(above) :]
    for row in above:
        yield from (ListEntry(row.line, tidy(cell), is_heading=True) for cell in row.cells)
    if not picked:
        yield from _every_cell(body, sheet.delimiter)
        return
    for row in body:
        repeats_heading = bool(above) and row.cells == above[-1].cells
        is_total = row in body[-2:] and _is_total(row, body[0])
        for cell in (row.cells[at] for at in picked if at < len(row.cells)):
            yield ListEntry(row.line, tidy(cell), is_heading=repeats_heading or is_total)


def _is_total(row: Row, first: Row) -> bool:
    """TOTAL may be a card, but then its row is filled as the others are."""

    def shape(cells: Sequence[str]) -> list[tuple[int, bool]]:
        return [(at, cell.strip().isdecimal()) for at, cell in enumerate(cells) if cell.strip()]

    label = next(filter(str.strip, row.cells)).split()[:2]
    is_named = any(layout.is_named(word, "total") for word in label)
    return is_named and shape(row.cells) != shape(first.cells)


def _every_cell(rows: Sequence[Row], delimiter: str) -> Iterator[ListEntry]:
    """A typed list may mix its separators, and have labels: "Animals: ant, bee; cat"."""
    cells = [cell for row in rows for cell in row.cells if cell.strip()]
    typed = bool(delimiter) and delimiter in SEPARATORS
    marks = [m for m in SEPARATORS if typed and m != delimiter and not is_punctuation(m, cells)]
    for row in rows:
        pieces = [piece for cell in row.cells for piece in _split(cell, marks) if piece.strip()]
        label = _LABEL.match(pieces[0]) if pieces else None
        if label and (pieces[1:] or layout.announces_words(label[1])):
            pieces = [label[1], label[2], *pieces[1:]]
        yield from (ListEntry(row.line, tidy(piece)) for piece in pieces)


def _split(cell: str, marks: Sequence[str]) -> list[str]:
    """A cell that is too long for a card, and has several separators, is itself a list."""
    if len(cell) > LONGEST_WORD and sum(map(cell.count, SEPARATORS + "\n")) > 1:
        marks = SEPARATORS + "\n"
    return re.split(f"[{''.join(marks)}]", cell) if marks else [cell]


def _checked(entries: Iterable[ListEntry]) -> ParsedList:
    words: dict[str, str] = {}
    repeats: dict[str, None] = {}
    skipped: dict[str, None] = {}
    commas, problem = [], None
    for line, text, is_heading in entries:
        if not (card := as_card(text)):
            continue
        key = _spelling(card)
        is_heading = is_heading or card.endswith((":", "：")) or bool(_FAULTY_FORMULA.match(card))
        if is_heading or not fold(card):
            skipped[shorten(card)] = None
        elif key in words:
            repeats[shorten(card)] = None
        elif len(words) > MAX_WORDS:
            break
        else:
            words[key] = card
            commas += [card] if "," in text or ";" in text else []
            problem = problem or _problem_with(text, card, line)
    if len(words) > MAX_WORDS:
        problem = ListProblem.TOO_MANY(most=MAX_WORDS)
    elif not problem and (count := len(told_apart(words.values()))) < MIN_WORDS:
        few = ListProblem.TOO_FEW(least=MIN_WORDS, count=count)
        problem = joined((few, ListProblem.SEPARATE()))
    return ParsedList(tuple(words.values()), tuple(repeats), tuple(skipped), problem, tuple(commas))


def _spelling(card: str) -> str:
    """Without spacing and punctuation, but with its accents: ANO is not AÑO."""
    letters = unicodedata.normalize("NFKC", card.casefold())
    return "".join(c for c in letters if unicodedata.category(c)[0] in "LMN")


def _problem_with(text: str, card: str, line: int) -> Phrase | None:
    if len(card) > LONGEST_WORD:
        long = ListProblem.LONG_ENTRY(line=line, most=LONGEST_WORD, entry=shorten(card))
        return joined((long, ListProblem.SEPARATE()))
    return ListProblem.LOST_LETTER(line=line, entry=card) if _LOST_LETTER.search(text) else None
