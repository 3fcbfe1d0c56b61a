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
from games.words.cells import SEPARATORS, Row, Sheet, as_card, tidy
from games.words.code_pages import CODE_PAGES
from games.words.delimited import is_punctuation
from games.words.layout import Naming, TableLayout
from games.words.packs import told_apart
from games.words.problems import LONGEST_WORD, MAX_WORDS, MIN_WORDS, BadList, ListProblem

_LABEL = re.compile(r"([^:：]{0,60}[^\W\d][*_]{0,2}[:：])(?!/)(.*\w.*)", re.DOTALL)
_TOTAL = re.compile(rf"(?i)(?:grand )?(?:{'|'.join(map(re.escape, layout.headings('total')))})\b")
_FAULTY_FORMULA = re.compile(r"#(?:N[./]?[A-Z]\.?$|[¡¿]?[\w/. ]+[!?])")  # in any language
_LOST_LETTER = re.compile(r"\ufffd|\?[^\W\d]")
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
    SEVERAL_COLUMNS = "We took both columns as words. If one is a translation, choose just one."
    NO_COMMA = "A card has no comma, as that ends a word in a reply: {words}."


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
    sheet: int
    layout: TableLayout
    columns: dict[int, Column]
    parsed: ParsedList

    @property
    def rows(self) -> list[Row]:
        return self.file.sheets[self.sheet].rows

    def notes(self, *, guessed: bool = True) -> list[Phrase]:
        """Which sheet, column and encoding were used."""
        notes = []
        if len(self.file.sheets) > 1:
            notes.append(ListNote.SHEET(name=self.file.sheets[self.sheet].name[:LONGEST_WORD]))
        if names := [self.columns[at].name for at in self.layout.columns]:
            notes.append((ListNote.COLUMNS if names[1:] else ListNote.COLUMN)(columns=names))
        if self.layout.heading:
            notes.append(ListNote.HEADING(line=self.layout.heading))
        if (encoding := self.file.encoding) and not (guessed and self.warning()):
            name = Term(CODE_PAGES[encoding].name) if encoding in CODE_PAGES else encoding
            notes.append(ListNote.ENCODING(encoding=name))
        if self.parsed.commas:
            notes.append(ListNote.NO_COMMA(words=self.parsed.commas[:_EXAMPLES]))
        return notes

    def warning(self) -> Phrase | None:
        """None unless the spelling of a word rests on a guess at the encoding."""
        unusual = [word for word in self.parsed.words if not word.isascii()][:_EXAMPLES]
        if self.file.encoding in CODE_PAGES and unusual:
            return ListNote.GUESS(encoding=Term(CODE_PAGES[self.file.encoding].name), words=unusual)
        return None

    def doubt(self) -> Phrase | None:
        """Two long columns that are both dealt from are more often a table than a grid."""
        both = len(self.columns) == 2 and len(self.layout.columns) != 1
        return ListNote.SEVERAL_COLUMNS() if both and len(self.rows) >= MIN_WORDS else None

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
        raise BadList(ListProblem.NO_COLUMN(column=_shorten(name), columns=names))


def read_list(source: bytes | str) -> ParsedList:
    """Raises BadList, naming the cause, for a list that cannot be played with."""
    parsed = draft(source).parsed
    if parsed.problem:
        raise BadList(parsed.problem)
    return parsed


def draft(source: bytes | str, choices: Choices | None = None, label: str = "") -> Draft:
    """Raises BadList only for a file that cannot be read at all. `label` is a mail's charset."""
    choices = choices or Choices()
    file = files.read(source, choices.encoding, label)
    file = file._replace(sheets=[s._replace(rows=layout.upright(s.rows)) for s in file.sheets])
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
    found = layout.find(sheet.rows, choices.heading, typed=file.is_typed)
    columns = _columns(sheet.rows, found.heading)
    picked = found.columns if choices.columns is None else choices.columns
    picked = tuple(at for at in columns if at in picked)
    if not found.columns and len(picked) == len(columns):
        picked = ()
    found = found._replace(columns=picked)
    return Draft(file, number, found, columns, _checked(_entries(sheet, found, choices)))


def _columns(rows: Sequence[Row], heading: int) -> dict[int, Column]:
    head = next((row.cells for row in rows if row.line == heading), ())
    below = [row.cells for row in rows if row.line > heading]
    columns = {}
    for at in range(layout.width_of(rows)):
        letter = "A" * (at // 26) + ascii_uppercase[at % 26]
        name = _shorten(tidy("".join(head[at : at + 1])))
        filled = [cells[at] for cells in below if len(cells) > at and cells[at].strip()]
        if filled:
            columns[at] = Column(letter, name, [_shorten(tidy(cell)) for cell in filled[:3]])
    return columns


def _entries(sheet: Sheet, found: TableLayout, choices: Choices) -> Iterator[ListEntry]:
    above = [row for row in sheet.rows if row.line <= found.heading]
    body = sheet.rows[len(above) :]
    for row in above:
        yield from (ListEntry(row.line, tidy(cell), is_heading=True) for cell in row.cells)
    if not found.columns:
        yield from _every_cell(body, sheet.delimiter, headed=choices.heading is not None)
        return
    for row in body:
        again = bool(above) and row.cells == above[-1].cells
        total = row in body[-2:] and _is_total(row, body[0])
        for cell in (row.cells[at] for at in found.columns if at < len(row.cells)):
            yield ListEntry(row.line, tidy(cell), is_heading=again or total)


def _is_total(row: Row, first: Row) -> bool:
    """TOTAL may be a card, but then its row is filled as the others are."""

    def shape(cells: Sequence[str]) -> list[tuple[int, bool]]:
        return [(at, cell.strip().isdecimal()) for at, cell in enumerate(cells) if cell.strip()]

    label = next(filter(str.strip, row.cells)).strip()
    return bool(_TOTAL.match(label)) and shape(row.cells) != shape(first.cells)


def _every_cell(rows: Sequence[Row], delimiter: str, headed: bool) -> Iterator[ListEntry]:
    """A typed list may mix its separators, and have labels: "Animals: ant, bee; cat"."""
    cells = [cell for row in rows for cell in row.cells if cell.strip()]
    typed = bool(delimiter) and delimiter in SEPARATORS
    marks = [m for m in SEPARATORS if typed and m != delimiter and not is_punctuation(m, cells)]
    pieces = [[p for cell in row.cells for p in _split(cell, marks) if p.strip()] for row in rows]
    lists = [line for line in pieces if line[1:]]
    labelled = sum(bool(_LABEL.match(line[0])) for line in lists) > len(lists) / 2
    for at, (row, line) in enumerate(zip(rows, pieces, strict=True)):
        label = _LABEL.match(line[0]) if line else None
        opens = bool(line[1:]) and (labelled or not at or rows[at - 1].line < row.line - 1)
        if label and (opens or layout.naming(label[1]) > Naming.ENTRY):
            line = [label[1], label[2], *line[1:]]
        for n, piece in enumerate(line):
            first = not (headed or at or n) and layout.naming(piece) is Naming.WORD
            yield ListEntry(row.line, tidy(piece), is_heading=first)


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
            skipped[_shorten(card)] = None
        elif key in words:
            repeats[_shorten(card)] = None
        elif len(words) > MAX_WORDS:
            break
        else:
            words[key] = card
            commas += [card] if "," in text else []
            problem = problem or _problem_with(card, line)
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


def _problem_with(card: str, line: int) -> Phrase | None:
    if len(card) > LONGEST_WORD:
        long = ListProblem.LONG_ENTRY(line=line, most=LONGEST_WORD, entry=_shorten(card))
        return joined((long, ListProblem.SEPARATE()))
    return ListProblem.LOST_LETTER(line=line, entry=card) if _LOST_LETTER.search(card) else None


def _shorten(entry: str) -> str:
    return entry if len(entry) <= LONGEST_WORD else entry[:LONGEST_WORD] + "…"
