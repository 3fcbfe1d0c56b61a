"""How a club stands, as far as one reader may know it."""

from typing import NamedTuple

from django.conf import settings

from games import languages
from games.models import Club, Game, Member, Player, Round, Seat
from games.models.club import moment
from games.outbound import links
from games.text import Joint, Phrase
from games.wording import Link, Message, Report, Section, Wish, frame, typed
from games.wording.clubs import ClubNews
from games.wording.frame import Frame
from games.words.packs import OWN

MOST_TABLES_LISTED = 30


class TableProgress(NamedTuple):
    names: Phrase
    own_game: str  # its code, if the reader has a seat there
    finished: bool | None  # None: the reader may not know
    waiting: Phrase | None  # whom it waits for. Only the organiser is told


def next_deal(club: Club, reader: Player) -> Phrase:
    due = club.next_deal_at
    return ClubNews.NEXT_DEAL(moment=moment(due, reader)) if due else ClubNews.NO_DEAL_DUE()


def closes(current: Round, reader: Player) -> Phrase:
    return ClubNews.CLOSES(number=current.number, moment=moment(current.deadline, reader))


def terms(club: Club) -> tuple[Phrase, Phrase]:
    extras = [ClubNews.OWN_WORDS() if club.pack == OWN else Wish.PACK(pack=typed(club.pack))]
    extras += [Wish.IN_LANGUAGE(language=languages.own_name(club.language))]
    extras += [Wish.HOUSE_RULE(rule=typed(rule)) for rule in club.house_rules]
    lengths = ClubNews.TERMS(
        length=club.round_length,
        season=club.season_length,
        turns=club.turns,
        mistakes=club.mistakes,
    )
    return lengths, ClubNews.WORDS(extras=extras)


def can_play(member: Member) -> bool:
    """Whether a round that was dealt now would have them."""
    return not (member.sits_out or member.player.back_on) and member.player.gets_mail


def linked(message: Message, club: Club) -> Message:
    url = links.page(f"/clubs/{club.code}/")
    return message._replace(link=Link(ClubNews.PAGE_LINK(), url) if url else None)


def how_to_join(club: Club) -> tuple[Section, Section]:
    code = club.shown_code
    title, *lines = ClubNews.TO_PASTE.phrases(club=club, code=code, address=settings.DUET_ADDRESS)
    url = links.page(f"/join/?code={code}")
    lines += [ClubNews.OR_ON_THE_WEB(url=url)] if url else []
    return frame.fact(ClubNews.JOIN_CODE(), code), Section(title, tuple(lines))


def founded(club: Club) -> Message:
    title, *steps = ClubNews.HOW_TO_BEGIN.phrases()
    sections = (
        *how_to_join(club),
        Section(title, tuple(steps), "task"),
        Section(ClubNews.SETTINGS(), terms(club), "small"),
    )
    return linked(Message.of(ClubNews.FOUNDED, club=club)._replace(sections=sections), club)


def progress(current: Round, reader: Player) -> list[TableProgress]:
    """A reader whose own game is running learns nothing of the others but how they were dealt."""
    games = current.games.order_by("id").in_bulk()
    for game in games.values():
        game.all_seats = []
    for seat in Seat.objects.filter(game__round=current).select_related("player"):
        games[seat.game_id].all_seats.append(seat)
    playing = any(game.seat_of(reader) and not game.over for game in games.values())

    def row(game: Game) -> TableProgress:
        own = game.code if game.seat_of(reader) else ""
        if playing and not own:
            dealt = [seat.player for seat in game.all_seats if seat.joined_at <= game.created_at]
            return TableProgress(Joint.LIST(items=dealt), "", None, None)
        slow = [seat.player for seat in game.seated if seat.side in game.to_move]
        waiting = ClubNews.WAITING_FOR(names=slow, day=reader.local(game.active_at).date())
        told = slow and current.club.organiser_id == reader.pk
        names = Joint.LIST(items=[seat.player for seat in game.seated])
        return TableProgress(names, own, game.over, waiting if told else None)

    return sorted(map(row, games.values()), key=lambda table: not table.own_game)


def describe(club: Club, reader: Player) -> Message:
    """The answer to `members`. Only the organiser is shown addresses and the join code."""
    organises, current = club.organiser_id == reader.pk, club.latest_round()
    is_open = current is not None and current.closed_at is None
    present = list(club.members.present().select_related("player"))

    def names(playing: bool) -> list[object]:
        people = [member.player for member in present if can_play(member) == playing]
        return [ClubNews.WITH_ADDRESS(name=x, address=x.email) if organises else x for x in people]

    guests = club.members.filter(state=Member.State.INVITED).order_by("id")
    awaited: list[object] = list(guests.values_list("invited_as", flat=True)) if organises else []
    groups = ClubNews.PLAYING, ClubNews.SITTING_OUT, ClubNews.AWAITED
    sections = [
        Section(title(), (Report.NAMES(names=people),))
        for title, people in zip(groups, (names(True), names(False), awaited), strict=True)
        if people
    ]
    tables = progress(current, reader) if current and is_open and organises else []
    if slow := [Frame.ROW(lead=x.names, text=x.waiting) for x in tables if x.waiting]:
        sections.append(frame.rows(ClubNews.TABLES(), slow[:MOST_TABLES_LISTED]))
    sections += how_to_join(club) if organises else ()
    advice = ClubNews.HOW_TO_ORGANISE() if organises else ClubNews.ORGANISED_BY(name=club.organiser)
    sections.append(Section(ClubNews.SETTINGS(), (*terms(club), advice), "small"))
    when = closes(current, reader) if current and is_open else None
    message = Message(ClubNews.MEMBERS(club=club), sections=tuple(sections))
    return linked(
        message.plus(ClubNews.SIZE(count=len(present)), when, next_deal(club, reader)), club
    )
