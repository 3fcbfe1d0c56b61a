"""What our mail tells a player to type. Each language's lexicon must read its translations."""

from games.text import Code, Phrase


class Verb(Code):
    """These are named after the commands."""

    BOARD = "board"
    GAMES = "games"
    MAP = "map"
    STATS = "stats"
    RULES = "rules"
    HELP = "help"
    LOGIN = "login"
    TELL = "tell"
    SAY = "say"
    WHISPER = "whisper"
    NOTE = "note"
    NUDGE = "nudge"
    TEAM = "team"
    NEW_MAP = "new map"
    PLAY = "play"
    AGAIN = "again"
    SUBSTITUTE = "substitute"
    AWAY = "away"
    BACK = "back"
    TIMEZONE = "timezone"
    QUIET = "quiet"
    REMINDERS = "reminders"
    NAME = "name"
    ADDRESS = "address"
    LANGUAGE = "language"
    LARGE_PRINT = "large print"
    NORMAL_PRINT = "normal print"
    FEWER_QUESTIONS = "fewer questions"
    MORE_QUESTIONS = "more questions"
    UNSUBSCRIBE = "unsubscribe"
    WORDS = "words"


class Option(Code):
    """What may follow `play`: a word pack or a house rule."""

    STANDARD = "standard"
    SIMPLE = "simple"
    OWN = "own"
    PHRASES = "phrases"
    WORDPLAY = "wordplay"
    DOUBLE = "double"
    SILENT = "silent"


def typed(name: str) -> Phrase:
    """A command or an option, as the reader would type it."""
    code = Verb.named(name) or Option.named(name)
    return code() if code else Phrase(name)
