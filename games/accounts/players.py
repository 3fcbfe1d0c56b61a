"""Finding players by address, and naming them."""

import re
from collections.abc import Collection
from itertools import islice

from django.conf import settings

from games import languages
from games.models import EarlierDetail, Player
from games.text import addresses, one_line
from games.text.addresses import COMPUTER
from games.wording import Message, Notice, Refusal, Refused
from games.wording.manual import Manual

LONGEST_NAME = 40


def read_address(text: str) -> str:
    try:
        return addresses.clean(text)
    except ValueError:
        raise Refused(Refusal.BAD_ADDRESS(typed=text.strip()[:80])) from None


def read_partner(text: str) -> str:
    """An address, or the computer's stand-in for one."""
    return COMPUTER if text.strip().lower() == COMPUTER else read_address(text)


def make_way(emails: Collection[str]) -> None:
    """On a real server, somebody who has practised under their own address starts afresh."""
    if not settings.DUET_PRACTICE:
        for player in Player.objects.filter(email__in=emails, practice=True):
            player.name = str(player)[:LONGEST_NAME]
            player.email = f"player{player.pk}@practice.invalid"
            player.save(update_fields=["name", "email"])


def find_or_add(address: str) -> Player:
    """A new player has not consented, so only capped, impersonal mail goes to them."""
    make_way([address])
    return Player.objects.get_or_create(email=address)[0]


def find_or_add_all(emails: Collection[str]) -> dict[str, Player]:
    make_way(emails)
    Player.objects.bulk_create([Player(email=email) for email in emails], ignore_conflicts=True)
    return {player.email: player for player in Player.objects.filter(email__in=emails)}


def vouch_for(emails: Collection[str]) -> dict[str, Player]:
    players: dict[str, Player] = {}
    remaining = iter(emails)
    while chunk := list(islice(remaining, 500)):
        players |= find_or_add_all(chunk)
        Player.objects.filter(email__in=chunk).update(consented=True)
    for player in players.values():
        player.consented = True
    return players


def consent(player: Player, name: str = "") -> None:
    """They have said yes. `name` is what their mail app calls them."""
    if not player.consented:
        player.consented = True
        family, comma, given = one_line(name).partition(", ")
        first = (given if comma else family).partition(" ")[0]
        if not player.name and first.replace("-", "").isalpha() and len(first) > 1:
            player.name = first[:LONGEST_NAME]
        player.save(update_fields=["consented", "name"])


def rename(player: Player, name: str) -> Message:
    name = one_line(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused(Refusal.BAD_NAME(most=LONGEST_NAME))
    EarlierDetail.objects.get_or_create(player=player, email="", name=str(player))
    player.name = name
    player.save(update_fields=["name"])
    return Message.of(Notice.NAME_CHANGED, name=name)


def read_language(text: str) -> str:
    code = languages.find(text)
    if code is None:
        known = [f"{languages.own_name(code)} ({code})" for code in languages.codes()]
        raise Refused(Refusal.UNKNOWN_LANGUAGE(known=known))
    return code


def set_language(player: Player, text: str) -> Message:
    player.language = read_language(text)
    player.save(update_fields=["language"])
    return Message.of(Notice.LANGUAGE_SET, language=languages.own_name(player.language))


def suggest_language(player: Player, code: str | None) -> None:
    """For someone new, from their first mail, their browser or their inviter."""
    if code in languages.codes() and not (player.consented or player.language == code):
        player.language = code
        player.save(update_fields=["language"])


def set_fewer_questions(player: Player, fewer: bool) -> Message:
    player.fewer_questions = fewer
    player.save(update_fields=["fewer_questions"])
    return Message.of(Manual.FEWER_QUESTIONS if fewer else Manual.MORE_QUESTIONS)


def set_large_print(player: Player, large: bool) -> Message:
    player.large_print = large
    player.save(update_fields=["large_print"])
    return Message.of(Notice.LARGE_PRINT if large else Notice.NORMAL_PRINT)


def known_as(player: Player) -> str:
    name = plain_name(player)
    return f"{name} ({player.email})" if name else player.email


def plain_name(player: Player) -> str:
    """One plain word, which cannot carry a message to someone who never asked for mail."""
    first = player.name.partition(" ")[0]
    return first if len(first) <= 20 and re.fullmatch(r"[^\W\d_]+(?:['-][^\W\d_]+)?", first) else ""
