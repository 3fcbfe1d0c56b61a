"""Whether a mail that answers none of ours asks for anything. Junk gets no answer."""

import re
from functools import cache

from django.db.models import Q

from games import languages
from games.clubs import joining
from games.inbound import machines, mime, reply_tokens
from games.languages.notation import any_of, caseless, sheets
from games.models import Club, Player
from games.reading.commands import read_command
from games.reading.detection import detect
from games.reading.play_options import ADDRESS, read_options
from games.reading.results import Command
from games.reading.tokenizer import normalise
from games.replies.reply import Reply

_OPENING_LINES = 3  # junk has "Help" and "Log in" too, but at its foot
_FOR_NEWCOMERS = ("help", "rules", "games", "board", "login", "again", "language")
_LONGEST_NAME = 5  # words, of a club in a mail that may be about something else
_SHORT = 300  # characters
_GREETING = re.compile(r"^[^,!.]{2,20}[,!.] ")
_LINK = re.compile(r"(?i)https?:|www\.")


def is_known(address: str) -> bool:
    asked = Q(consented=True) | Q(invitations__isnull=False) | Q(memberships__isnull=False)
    return Player.objects.filter(asked, email=address).exists()


def deserves_an_answer(reply: Reply) -> bool:
    mail = reply.content
    if machines.is_unsubscribe_button(mail):
        return False
    if is_known(reply.inbound.sender):
        return True
    lines = [mime.header(mail, "subject"), *filter(None, reply.typed.lines)]
    if any(map(asks_to_play, lines[:20])):
        return True
    if machines.looks_like_bulk(mail):
        return False
    opening = [normalise(line) for line in lines[: 1 + _OPENING_LINES]]
    language = language_of(reply) or reply.player.effective_language
    commands = filter(None, (read_command(line, language) for line in opening))
    whole = ADDRESS.sub("", " ".join(lines))
    people = [address for _, address in mime.people(mail, "to", "cc")]
    ours = list(filter(reply_tokens.is_ours, people))
    return bool(
        (
            len(whole) <= _SHORT
            and _signs("wish", language).search(whole)
            and not _LINK.search(whole)
        )
        or any(command.verb in _FOR_NEWCOMERS for command in commands)
        or club_wish(reply)
        or any(_is_about_the_game(line, language) for line in opening)
        or any(ADDRESS.fullmatch(line) or _names_a_partner(line, language) for line in opening)
        or (ours and len(ours) < len(people) and not reply.inbound.token)  # a partner in To or Cc
        or reply.typed.quotes_us
        or club_by_code(reply)
    )


def language_of(reply: Reply) -> str | None:
    """By the words of a mail that answers none of ours, or else by its Content-Language."""
    mail = reply.content
    stated = mime.header(mail, "content-language").partition(",")[0]
    return detect([mime.header(mail, "subject"), *reply.typed.lines]) or languages.find(stated)


def club_wish(reply: Reply) -> Command | None:
    """A line near the top of a mail, or its subject, that founds a club or joins one.

    "Club night" is taken for a name only if the mail says nothing else.
    """
    body = list(filter(None, reply.typed.lines))
    lines = [*body[:_OPENING_LINES], mime.header(reply.content, "subject")]
    wishes = [(line, wish) for line in lines if (wish := _club_wish_in(line))]
    if with_a_code := [wish for _, wish in wishes if _gives_a_code(wish)]:
        return with_a_code[0]
    if not wishes or any(map(asks_to_play, body[:20])):
        return None
    for line, wish in wishes:
        is_a_remark = line[:1].isupper() and wish.argument[:1].islower()
        if any(map(str.isalpha, wish.argument)) and (not is_a_remark or body in ([], [line])):
            return wish
    return None


def club_by_code(reply: Reply) -> Club | None:
    text = "\n".join((mime.header(reply.content, "subject"), *reply.typed.lines[:20]))
    return joining.club_named_in(text, reply.inbound.sender)


def _club_wish_in(line: str) -> Command | None:
    """In any language, since a club's lines to paste are in its organiser's."""
    text = normalise(line)
    for language in languages.codes():
        if _signs("club", language).search(text):
            for said in (text, _GREETING.sub("", text)):
                wish = read_command(said, language)
                is_a_name = wish and len(ADDRESS.sub("", wish.argument).split()) <= _LONGEST_NAME
                if wish and wish.verb in ("club", "join") and is_a_name and "?" not in text:
                    return wish
    return None


def _gives_a_code(wish: Command | None) -> bool:
    return wish is not None and wish.verb == "join" and bool(re.search(r"\d", wish.argument))


def asks_to_play(line: str) -> bool:
    """For a game or with a join code, in any language. "Play tennis on Friday?" does not."""
    if _gives_a_code(_club_wish_in(line)):
        return True
    for language in languages.codes():
        likely = _signs("play", language).search(line)
        command = read_command(normalise(line), language) if likely else None
        if command and command.verb == "play":
            options = read_options(command.argument, language)
            if options.partners or not (options.unknown or options.misspelt):
                return True
    return False


def speaks_of_playing(text: str, language: str) -> bool:
    return bool(_signs("playing", language).search(text))


def _is_about_the_game(line: str, language: str) -> bool:
    text = ADDRESS.sub("", line)
    return any(map(_signs("about_the_game", language).search, (text, _GREETING.sub("", text))))


def _names_a_partner(line: str, language: str) -> bool:
    return bool(ADDRESS.search(line)) and speaks_of_playing(ADDRESS.sub("", line), language)


@cache
def _signs(key: str, language: str) -> re.Pattern[str]:
    return caseless(any_of(sheets(language, "mail"), f"strangers.{key}"))
