"""A team's or a club's own word list, pasted or attached. It is saved only after a yes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from email.message import EmailMessage
from functools import cache
from itertools import groupby

from games.clubs import organising
from games.inbound import mime
from games.languages.notation import caseless
from games.models import Club, Team
from games.models.question import RunCommands
from games.outbound.outbox import Answer
from games.reading import reader
from games.reading.commands import wording
from games.reading.inputs import Passage, TypedText
from games.reading.results import Command, Reading, Reason, Understood
from games.replies.answers import asking, refused
from games.replies.reply import Proof, Reply
from games.teams import packs
from games.text import Code, Phrase, joined
from games.text.decoding import trusted_codec
from games.wording import Ask, Message, Refusal, Refused, typed
from games.words import files, lists
from games.words.lists import Choices, Draft, ListNote
from games.words.problems import BadList

_SHOWN = 20  # words from each end


class ListWording(Code):
    QUESTION = (
        "Save these {count:,} words as the list of {team}?",
        "We read: {words}.",
        "Your next games will be dealt from them, and any earlier list is replaced.",
    )
    ENDS = "{first} … {last}"
    LEFT_OUT = "We left out {count:,} repeats or entries that are not words."
    OTHER_COLUMN = 'For another column, attach the file again and write "words: column {letter}".'
    OTHER_HEADING = "If it is a heading, delete that line and send the list again."
    OTHER_LETTERS = "If a letter is wrong, save the list as .xlsx or as UTF-8, and send it again."
    TOO_LONG_TO_PASTE = "The list is too long to paste into a mail. Attach it as a text file."
    SAVED = ("Word list saved", "Your next games will be dealt from these {count:,} words.")


def offer(reply: Reply, reading: Reading) -> Answer | None:
    """None unless the mail brings a list. No part of a list is ever played or obeyed."""
    try:
        draft = _find(reply, reading)
        if draft is None:
            return None
        if reply.proof is Proof.ALIAS:
            raise Refused(Refusal.ALIAS_ONLY_MOVES(verb=typed("words"), address=reply.player.email))
        owner = (
            organising.lock_for(reply.club, reply.player) if reply.club else reply.require_team()
        )
    except (BadList, Refused) as problem:
        return refused(problem.phrase)
    parsed = draft.parsed
    if parsed.problem:
        return refused(joined((parsed.problem, *_how_it_was_read(draft))))
    count = len(parsed.words)
    lines = [*ListWording.QUESTION.phrases(count=count, team=owner, words=_shown(parsed.words))]
    lines += _how_it_was_read(draft)
    if left_out := len(parsed.repeats) + len(parsed.skipped):
        lines.append(ListWording.LEFT_OUT(count=left_out))
    command = Command("words", "\n".join((owner.code, *parsed.words)))
    return asking(RunCommands(commands=[command]), [*lines, Ask.ABOUT_COMMANDS()])


def save(reply: Reply, argument: str) -> Message:
    code, *words = argument.split("\n")
    if club := Club.objects.filter(code=code).first():
        return organising.save_words(organising.lock_for(club, reply.player), words)
    teams = reply.player.teams.filter(Team.known_by(code))
    seat = reply.player.seats.filter(game__team__in=teams, left_at=None).first()
    if seat is None:
        raise Refused(Refusal.NO_SEAT())
    packs.save_own(seat.game.require_team(), words, reply.player)
    return Message.of(ListWording.SAVED, count=len(words))


def _how_it_was_read(draft: Draft) -> list[Phrase]:
    """The notes and the warnings, with how to correct each by mail."""
    lines = draft.notes()
    for warning in draft.warnings():
        lines.append(warning)
        if warning.code is ListNote.FIRST_ROW:
            lines.append(ListWording.OTHER_HEADING())
        elif warning.code is ListNote.GUESS:
            lines.append(ListWording.OTHER_LETTERS())
    is_table = draft.picked or any(line.code is ListNote.SEVERAL_COLUMNS for line in lines)
    if is_table and len(draft.columns) > 1 and not draft.file.is_typed:
        others = [column for at, column in draft.columns.items() if at not in draft.picked]
        column = (others or list(draft.columns.values()))[-1]
        lines.append(ListWording.OTHER_COLUMN(letter=column.letter))
    return lines


def _find(reply: Reply, reading: Reading) -> Draft | None:
    attached = [part for part in mime.own_parts(reply.content) if _is_attachment(part)]
    attached.sort(key=lambda part: (not _is_spreadsheet(part), _suffix(part) not in files.TEXTS))
    heading, pasted = _below_heading(reply, reply.typed.lines)
    if heading is None:
        return _unannounced(reply, reading, attached[0]) if attached else None
    may_be_a_guess = reading.moves and not heading["colon"]  # WORDS may be on the board
    try:
        if attached:
            draft = _read_file(attached[0], pasted, reply.player.effective_language)
        elif reply.typed.doubt is Reason.TOO_LONG:
            raise Refused(ListWording.TOO_LONG_TO_PASTE())
        else:
            draft = lists.draft("\n".join(_without_sign_off(reply, pasted)))
    except BadList:
        if may_be_a_guess:
            return None
        raise
    return None if draft.parsed.problem and may_be_a_guess else draft


def _unannounced(reply: Reply, reading: Reading, part: EmailMessage) -> Draft | None:
    """Reads a file that the mail does not mention. A text file counts only if it is a good list."""
    texts = [x for x in mime.own_parts(reply.content) if x.get_content_maintype() == "text"]
    is_the_body = texts == [part] and not isinstance(reading, Understood)
    if (reading.moves or reading.commands or reading.assent) and not is_the_body:
        return None
    if _is_spreadsheet(part):
        return _read_file(part, reply.typed.lines, reply.player.effective_language)
    with suppress(BadList):
        if (
            _suffix(part) in files.TEXTS
            and not (draft := _read_file(part, [], reply.player.effective_language)).parsed.problem
        ):
            return draft
    return None


def _read_file(part: EmailMessage, lines: Sequence[str], language: str) -> Draft:
    data = mime.content(part)
    encoding = trusted_codec(data, mime.parameter(part, "charset")) or ""
    draft = lists.draft(data, Choices(encoding=encoding))
    column = caseless(rf"\s*{wording('list_column', language)}(?: ?:)? (.{{1,60}})")
    if named := next(filter(None, map(column.fullmatch, lines)), None):
        columns = (draft.column_named(named[1]),)
        return lists.draft(data, Choices(draft.sheet, columns=columns, encoding=encoding))
    return draft


@cache
def _heading(language: str) -> re.Pattern[str]:
    ending = r"\s*(?:(?P<colon>:)(?! *\d+\W*$)(?P<rest>.*)|[.!]?)"
    return caseless(wording("list_heading", language) + ending)


def _below_heading(reply: Reply, lines: list[str]) -> tuple[re.Match[str] | None, list[str]]:
    """The heading may follow a greeting, or be the subject of a fresh mail."""
    for at, line in [(at, line) for at, line in enumerate(lines) if line][:3]:
        if heading := _heading(reply.player.effective_language).fullmatch(line):
            above = _is_courtesy(reply, lines[:at])
            return (heading, [heading["rest"] or "", *lines[at + 1 :]]) if above else (None, [])
    subject = "" if reply.original else mime.header(reply.content, "subject")
    return _heading(reply.player.effective_language).fullmatch(subject), lines


def _without_sign_off(reply: Reply, lines: list[str]) -> list[str]:
    paragraphs = [list(group) for filled, group in groupby(lines, bool) if filled]
    for count in (3, 2, 1):
        ending = [line for paragraph in paragraphs[-count:] for line in paragraph]
        if len(paragraphs) > count and _is_courtesy(reply, ending):
            return [line for paragraph in paragraphs[:-count] for line in paragraph]
    return lines


def _is_courtesy(reply: Reply, lines: list[str]) -> bool:
    reading = reader.read(TypedText([Passage(lines)]), reply.reading_context())
    return isinstance(reading, Understood) and not (reading.moves or reading.commands)


def _is_attachment(part: EmailMessage) -> bool:
    if not mime.is_file(part) or part.get_content_type().endswith("signature"):
        return False
    return bool(
        _suffix(part)
        or (mime.file_name(part) and part.get_content_type().startswith("application/"))
    )


def _is_spreadsheet(part: EmailMessage) -> bool:
    return _suffix(part) in files.SPREADSHEETS


def _suffix(part: EmailMessage) -> str:
    return files.suffix_of(mime.file_name(part), part.get_content_type())


def _shown(words: Sequence[str]) -> Phrase | str:
    if len(words) <= 2 * _SHOWN:
        return ", ".join(words)
    return ListWording.ENDS(first=", ".join(words[:_SHOWN]), last=", ".join(words[-_SHOWN:]))
