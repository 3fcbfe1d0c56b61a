"""What a mail says around its message: its last lines, and its sections that are not prose."""

from collections.abc import Collection, Iterable

from games.rules import Duet, Side
from games.text import Code, Phrase
from games.wording.message import Section
from missions.catalogue import CITIES


class Frame(Code):
    # The command is in the middle, so that no wrapping leaves it alone on a line.
    HOW_TO_STOP = 'Reply "unsubscribe" if you want no more mail from us.'
    HOW_TO_ASK = 'Reply "help" to see all that you can write, or "rules" for the rules.'
    SENT = "Sent {stamp}."
    COLOPHON = "This is an unofficial fan project."
    # A line and its button. Each translation names its own language.
    IN_THIS_LANGUAGE = ('Reply "English" to get this invitation in English.', "Read in English")
    MARKS = "Marks:"
    MAP_PICTURE = "A map of your missions, with {count} of {all} cities won"
    ROW = "{lead}: {text}"
    RANKED_ROW = "{lead}. {text}: {figure} ({note})"
    WON_SO_FAR = "So far your team has won {count} of the {all} cities: {won}."


def map_picture(won: Collection[str], playing: Collection[str]) -> Section:
    """Its title is the alt text, and the title's parameters are what is drawn."""
    won, playing = ([name for name in CITIES if name in names] for names in (won, playing))
    alt = Frame.MAP_PICTURE(count=len(won), all=len(CITIES), won=won, playing=playing)
    return Section(alt, (), kind="map")


def button(label: Phrase, typed: str, link: str = "") -> Section:
    """It opens a reply that says `typed`. With a `link`, that answers another mail of ours."""
    return Section(label, (), kind="button", data=(typed, link))


def fact(label: Phrase, value: str) -> Section:
    """A labelled line, which scripts may read from the text part."""
    return Section(label, (), kind="fact", data=(value,))


def key(title: Phrase, duet: Duet, side: Side) -> Section:
    return Section(title, (), kind="key", data=(duet.key.face(side), *duet.position.words))


def rows(title: Phrase, lines: Iterable[Phrase], own: int | None = None) -> Section:
    """A table, whose lines are `Frame.ROW` or `Frame.RANKED_ROW`. Row `own` is the reader's."""
    return Section(title, tuple(lines), kind="rows", data=() if own is None else (str(own),))
