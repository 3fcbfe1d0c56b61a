"""The words that a team plays with."""

from collections.abc import Sequence

from django.db import transaction

from games.languages import ENGLISH
from games.models import Player, Team, WordList
from games.teams import roster
from games.wording import Notice, Refusal, Refused
from games.words.packs import OWN, RECENT_BOARDS, SHIPPED, fresh_board, shipped

NAMES = (*SHIPPED, OWN)


def words_of(team: Team, pack: str, language: str = ENGLISH) -> Sequence[str]:
    if pack in SHIPPED:
        return shipped(pack, language)
    own = WordList.objects.filter(team=team).first()
    if pack != OWN or own is None:
        raise Refused(Refusal.NO_OWN_WORDS())
    return list(own.words)


def choose(team: Team, pack: str) -> None:
    words_of(team, pack)
    team.pack = pack
    team.save(update_fields=["pack"])


@transaction.atomic
def save_own(team: Team, words: Sequence[str], by: Player) -> None:
    """`words` comes from `games.words.lists.draft`. Games already dealt keep their boards."""
    WordList.objects.update_or_create(team=team, defaults={"words": list(words)})
    choose(team, OWN)
    roster.tell_team(team, by, Notice.TEAM_HAS_NEW_LIST, count=len(words))


def deal(team: Team, pack: str = "", language: str = ENGLISH) -> list[str]:
    """A board of words that the team has not seen lately, as far as its pack allows."""
    recent = team.games.order_by("-id").values_list("deal__words", flat=True)[:RECENT_BOARDS]
    return fresh_board(words_of(team, pack or team.pack, language), list(recent))
