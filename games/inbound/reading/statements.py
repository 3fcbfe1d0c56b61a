"""Cuts typed lines into statements, and reads each by itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from games.inbound.reading.assent import read_assent
from games.inbound.reading.clues import read_clue, read_meant
from games.inbound.reading.commands import read_command, read_talk
from games.inbound.reading.guesses import read_guesses
from games.inbound.reading.scanner import scan
from games.inbound.reading.sense import Sense
from games.inbound.reading.situation import Assent, Command, Situation
from games.inbound.reading.tokens import normalise, sentences, tokenise
from games.inbound.reading.vocabulary import RETRACTION
from games.rules.moves import Clue, Foul, Guess, Move, Resign

_GRAVE: dict[str, Move] = {"foul": Foul(), "resign": Resign()}
_EXPLANATION = re.compile(r"[(\[]|(?:(?:that'?s|this is) )?for\b|mean|intend|target", re.IGNORECASE)
_MOST_STATEMENTS = 150


class Statement(NamedTuple):
    text: str
    paragraph: int
    sense: Sense = Sense()
    command: Command | None = None
    assent: Assent | None = None

    @property
    def takes_back(self) -> bool:
        return not self.command and bool(RETRACTION.search(self.text))


def statements(lines: Sequence[str], situation: Situation) -> list[Statement]:
    found: list[Statement] = []
    for paragraph, typed in _unwrapped(lines):
        line = normalise(typed)
        talking = found[-1].command if found and read_talk(found[-1].text) else None
        new = list(_line(typed, line, paragraph, situation, found))
        if talking and _continues(talking, found[-1], line, new):
            more = f"{talking.argument}\n{typed}".strip()
            found[-1] = found[-1]._replace(command=talking._replace(argument=more))
        else:
            found += new
        if situation.guessing and not situation.may_stop and any(s.sense.moves for s in new):
            situation = replace(situation, may_stop=True)
        if len(found) > _MOST_STATEMENTS:
            return [*found, Statement("", paragraph, Sense(doubts=("Your mail was very long.",)))]
    return found


def _unwrapped(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Rejoins lines that a mail app broke, so that the end of a sentence is no move by itself."""
    paragraph, held, last = 0, "", ""
    for line in (*lines, ""):
        first_word = line.partition(" ")[0]
        wrapped = len(last) <= 80 and len(last) + 1 + len(first_word) > 70
        if held and line and wrapped and not last.endswith((".", "!", "?", ")")):
            held = f"{held} {line}"
        else:
            if held:
                yield paragraph, held
            held = line
        paragraph, last = paragraph + (not line), line


def _continues(talk: Command, opening: Statement, line: str, new: list[Statement]) -> bool:
    """Whether a line is more of what is being said, noted or whispered."""
    if re.match(r"(?i)(?:guess|clue)\b", line) or any(s.command for s in new):
        return False
    unfinished = not talk.argument or talk.argument.endswith((":", ","))
    same_paragraph = all(s.paragraph == opening.paragraph for s in new)
    if talk.verb == "whisper" or unfinished:
        return True  # a word from the board in a whisper is a suggestion, not a guess
    return same_paragraph and not any(
        s.assent or (s.sense.moves and not s.sense.in_talk) for s in new
    )


def _line(
    typed: str, line: str, paragraph: int, situation: Situation, before: list[Statement]
) -> Iterator[Statement]:
    if command := _command(typed, line, situation):
        yield _commanded(line, paragraph, command)
        return
    explains = _follows_clue(before) and _EXPLANATION.match(line) and not RETRACTION.search(line)
    if explains and (meant := read_meant(tokenise(line), situation)):
        yield Statement(line, paragraph, Sense(meant=meant))
        return
    begun = any(s.sense.moves or s.assent or s.command for s in before)
    parts = sentences(line)
    for at, sentence in enumerate(parts):
        rest_of_line = " ".join(parts[at:])
        if at and (talk := read_talk(rest_of_line)):
            yield Statement(rest_of_line, paragraph, command=talk)
            return
        if len(parts) > 1 and (command := _command(sentence, sentence, situation)):
            statement = _commanded(sentence, paragraph, command)
        else:
            statement = _sentence(sentence, paragraph, situation, may_answer=not begun)
        begun = begun or bool(statement.sense.moves or statement.assent)
        yield statement


def _command(typed: str, line: str, situation: Situation) -> Command | None:
    """None also for "note 2" when a clue is wanted, and for "map" when MAP may be guessed."""
    command = read_talk(typed) or read_command(line)
    if command and situation.cluing:
        clue = read_clue(line, situation)
        first = clue.moves[0] if clue and clue.moves and not clue.chat else None
        if isinstance(first, Clue) and first.word.lower() == command.verb and first.number <= 9:
            return None
    if command and situation.guessing:
        guesses = _as_guesses(line, situation)
        words = [move.word for move in guesses.moves if isinstance(move, Guess)]
        if not guesses.in_talk and any(word in situation.open_words for word in words):
            return None
    return command


def _as_guesses(text: str, situation: Situation) -> Sense:
    return read_guesses(scan(tokenise(text), situation), situation)


def _commanded(text: str, paragraph: int, command: Command) -> Statement:
    if command.verb in _GRAVE:
        return Statement(text, paragraph, Sense((_GRAVE[command.verb],)))
    return Statement(text, paragraph, command=command)


def _sentence(sentence: str, paragraph: int, situation: Situation, may_answer: bool) -> Statement:
    assent, rest = read_assent(sentence) if may_answer else (None, sentence)
    if assent and not situation.asked and (rest or _as_guesses(sentence, situation).moves):
        assent, rest = None, sentence  # with no question, "that's it" ends a turn
    if assent == "no":
        rest = re.sub(
            r"(?i)^(?:sorry\W+)?(?:i|we) (?:meant|mean|said|want)(?: to say)?\W+", "", rest
        )
    sense = read_clue(rest, situation) or _as_guesses(rest, situation)
    return Statement(rest, paragraph, sense, assent=assent)


def _follows_clue(before: list[Statement]) -> bool:
    return any(isinstance(move, Clue) for s in before[-2:] for move in s.sense.moves)
