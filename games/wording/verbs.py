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
    DIGEST_ON = "digest on"
    DIGEST_OFF = "digest off"
    CLUB = "club"
    JOIN = "join"
    STANDINGS = "standings"
    ROUND_REPORT = "round report"
    MEMBERS = "members"
    SIT_OUT = "sit out"
    SIT_IN = "sit in"
    CLUB_PARTNER = "club partner"
    LEAVE_CLUB = "leave club"
    START_ROUND = "start round"
    PAUSE_CLUB = "pause club"
    NEW_CODE = "new code"
    ADD_MEMBERS = "add members"
    REMOVE_MEMBER = "remove member"
    NEW_ORGANISER = "new organiser"
    ROUND_LENGTH = "round length"
    SEASON_LENGTH = "season length"
    CLUB_NAME = "club name"
    CLUB_RULES = "club rules"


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
