"""Reads a line as a command. Each pattern must match the whole line."""

import re

from games.inbound.reading.situation import Command

TALK = ("say", "whisper", "note")
_POLITE = r"(?:(?:ok|okay|please|pls|hi|hello|yes|sure|great|thanks)\W+)*"
_SHOW = (
    r"(?:(?:can|could) (?:i|you) )?(?:(?:(?:re)?send|show|see|view|get|give)(?: me)? )?"
    r"(?:the |my |our )?"
)
_WISH = (
    r"(?:(?:let'?s|shall we|can we|(?:i|we)(?:'d like to| want to| would like to|'ll| will)?) )?"
)
_SET = r"(?:(?:set|change) )?(?:my |our |the )?"
_TO = r"(?: is| to)?\b[:= ]*"

_PATTERNS = {
    "board": rf"{_SHOW}(?:board|status|position)(?: again)?|resend",
    "games": rf"{_SHOW}(?:games|list of games)|list games",
    "map": rf"{_SHOW}(?:map|missions|notes)",
    "rules": rf"{_SHOW}(?:rules|instructions)|how (?:do (?:i|you|we)|to) play(?: this)?",
    "help": r"(?:i need )?help(?: me)?|commands|what do i do(?: now)?|\?+",
    "login": r"(?:log|sign)[ -]?(?:me )?in(?: link)?",
    "nudge": r"(?:nudge|poke|remind)(?: [^\W\d]+)?",
    "foul": rf"{_WISH}(?:call (?:a )?)?foul",
    "resign": rf"{_WISH}(?:resign|give up|concede|surrender|quit)(?: (?:the|this) game)?",
    "again": rf"{_WISH}(?:(?:play|go|try) )?again|rematch|another(?: game| one)?|new game",
    "new map": r"(?:start (?:a )?)?(?:new|fresh) map",
    "back": r"(?:i'?m |i am |we'?re |we are )?back(?: now| home)?",
    "unsubscribe": r"unsub(?:scribe)?(?: me)?|remove me|stop (?:e-?mailing|mailing|writing to) me",
    "away": r"(?:i'?m |i am |i'll be |i will be |we'?re |we are )?(?:currently )?away\b[: ]*(.*)",
    "timezone": rf"{_SET}(?:time ?zone|tz){_TO}(.*)",
    "quiet": rf"{_SET}quiet(?: hours| time)?{_TO}(.*\d.*|off|none|never|)",
    "reminders": rf"{_SET}reminders?{_TO}(.*\d.*|off|none|never|on|default)",
    "address": rf"{_SET}(?:new )?(?:e-?mail )?address{_TO}(\S+@.+|)",
    "substitute": r"sub(?:stitute)?\b[: ]*(.*@.+|)",
    "team": rf"(?:{_SET}team name|(?:rename (?:the |our )?)?team){_TO}(.*)",
    "name": rf"{_SET}name{_TO}((?:[^\s\d]\S*+ ?){{0,4}})",
    "play": rf"{_WISH}(?:play|start a (?:new )?game)\b[: ]*(.*@.*|(?:[^.!?]|\.\w)*+)",
}
_COMPILED = {
    verb: re.compile(rf"{_POLITE}(?:{pattern})", re.IGNORECASE)
    for verb, pattern in _PATTERNS.items()
}
_TALK = re.compile(rf"({'|'.join(TALK)})(?:$|[:,]\s*|\s+(?:- )?)(.*)", re.IGNORECASE)
_ENDING = re.compile(r"(?:[\s.!?,;\"']|\b(?:please|pls|thanks|thank you)\b)*+$", re.IGNORECASE)
_LONGEST = 600

VERBS = frozenset((*_PATTERNS, *TALK))


def read_talk(line: str) -> Command | None:
    """`line` is as typed, so that the words are passed on unchanged."""
    found = _TALK.match(line.lstrip("\ufeff\u200b "))
    return Command(found[1].lower(), found[2]) if found else None


def read_command(line: str) -> Command | None:
    if len(line) > _LONGEST:
        return None
    bare = _ENDING.sub("", line.lstrip("\"'*- ")) or line
    for verb, pattern in _COMPILED.items():
        if found := pattern.fullmatch(bare):
            return Command(verb, (found[1] if pattern.groups else "").strip("\"' "))
    return None
