"""Deals a game to people who have already agreed to play."""

from datetime import datetime
from secrets import SystemRandom

from django.db import transaction

from games import languages
from games.accounts import mailboxes
from games.models import Deal, Game, Map, Player, Team
from games.outbound import outbox
from games.outbound.outbox import Answer
from games.play import computer, new_tables, notify
from games.rules import Key, Side
from games.teams import lineups, packs, roster
from games.teams.roster import Lineup
from games.teams.terms import Terms
from games.text import Phrase, Term
from games.wording import Message, Notice, Refusal, Refused, typed
from games.words.packs import OWN
from missions.catalogue import CITIES
from missions.progress import open_cities


@transaction.atomic
def start(
    team: Team,
    lineup: Lineup,
    terms: Terms,
    answered: Player | None = None,
    starter: Player | None = None,
) -> Answer:
    """Mails everyone their first turn, but for the player who is getting it as an answer.

    Each side's players have agreed to each other. The first player is the usual `starter`.
    """
    if not all(lineup.values()):
        raise Refused(Refusal.EMPTY_SIDE())
    mailboxes.check_lineup(lineup)
    roster.lock(team)
    about_words = _note_pack(team, terms.pack)
    language = language_for(team, lineup, terms, starter or lineup[Side.A][0])
    if terms.language:
        team.language = language
        team.save(update_fields=["language"])
    if any(player.is_computer for player in lineups.everyone(lineup)):
        computer.check_alone(lineup)
        own = (terms.pack or team.pack) == OWN
        computer.check_words(language, packs.words_of(team, OWN) if own else ())
    words = packs.deal(team, terms.pack, language)
    current = team.current_map()
    locked = terms.mission in CITIES and terms.mission not in open_cities(current.won())
    deal = Deal.unsaved(words, Key.shuffled(SystemRandom()), language)
    deal.save()
    game = unsaved_game(current, terms, deal, locked)
    seats = new_tables.store([(game, lineup)])
    roster.enrol(seats)
    outbox.queue_all(
        mail
        for seat in seats
        for mail in notify.arrival(game, seat, answered=seat.player == answered)
    )
    for_fun = Notice.FOR_FUN(mission=Term(terms.mission)) if locked else None
    return Answer(Message.saying(for_fun, about_words), game=game)


def language_for(team: Team, lineup: Lineup, terms: Terms, starter: Player) -> str:
    """The one that the team asks for, or the starter's. A mixed team keeps its latest game's."""
    latest = team.games.order_by("-id").values_list("deal__language", flat=True).first()
    spoken = {player.language for player in lineups.everyone(lineup) if not player.is_computer}
    agreed = spoken <= {"", starter.language}
    wishes = terms.language, team.language, starter.language if agreed else "", latest
    return next((wish for wish in wishes if wish in languages.codes()), starter.effective_language)


def _note_pack(team: Team, pack: str) -> Phrase | None:
    """A team keeps the pack that a game asks for, unless that would put its own list aside."""
    if pack in ("", team.pack):
        return None
    if team.pack == OWN:
        return Notice.PACK_FOR_ONE_GAME(pack=typed(pack))
    packs.choose(team, pack)
    return Notice.PACK_KEPT(pack=typed(pack)) if team.games.exists() else None


def started_since(team: Team, moment: datetime) -> Game | None:
    """A running game that the team began after `moment`. Call it with the team locked."""
    return team.games.filter(state__in=Game.RUNNING, created_at__gt=moment).order_by("id").last()


def solo_team(player: Player) -> Team | None:
    """That of the player and the computer alone."""
    return Team.objects.filter(roster=roster.roster_of([player, computer.player()])).first()


def next_terms(team: Team) -> Terms:
    won = team.current_map().won()
    waiting = open_cities(won) - won
    return next((Terms.of_city(city) for name, city in CITIES.items() if name in waiting), Terms())


def unsaved_game(on: Map | None, terms: Terms, deal: Deal, for_fun: bool) -> Game:
    return Game(
        deal=deal,
        team=on.team if on else None,
        map=on,
        mission=terms.mission,
        city="" if for_fun else terms.city,
        turns=terms.turns,
        mistakes=terms.mistakes,
        house_rules=sorted(terms.house_rules),
    )
