"""Commands for a club's members, and for its organiser."""

import re
from collections.abc import Callable
from datetime import timedelta

from games.clock.durations import BadDuration, read_durations
from games.clubs import joining, members, organising, reports, rounds, status
from games.models import Club, Outcome
from games.outbound.outbox import Answer
from games.reading.commands import wording
from games.reading.play_options import ADDRESS, Options, read_options
from games.replies import new_clubs
from games.replies.commands.declaration import Needs, command
from games.replies.reply import Reply
from games.teams import requests
from games.teams.terms import EASY
from games.text import one_line
from games.text.translation import gettext_noop
from games.wording import Message, Refusal, Refused
from games.wording.clubs import ClubNews, ClubRefusal
from games.wording.manual import HelpChapter


def _about(club: Club, message: Message) -> Answer:
    outcome = Outcome.REFUSED if message.alert else Outcome.DONE
    return Answer(message, club=club, outcome=outcome, detail=message.title)


def _organised(reply: Reply, act: Callable[[Club], Message]) -> Answer:
    club = organising.lock_for(reply.require_club(), reply.player)
    return _about(club, act(club))


def _named(reply: Reply, name: str) -> Club:
    if not name:
        return reply.require_club()
    fitting = members.clubs_called(reply.player, name)
    if not fitting:
        raise Refused(ClubRefusal.NO_SUCH_CLUB(name=one_line(name)[:40]))
    if fitting[1:]:
        raise Refused(ClubRefusal.WHICH_CLUB(clubs=fitting))
    return fitting[0]


# The first form that fits is taken, so those that begin with "club" come before `club NAME`.


@command(
    "club rules",
    forms=["{set} club (rules|options|settings) [are|to] <options>"],
    needs=Needs.CLUB,
    chapter=HelpChapter.ORGANISING,
    help=gettext_noop(
        'Write "club rules" and options as for a game, such as "10 turns", "simple" or "phrases".'
        " House rules that you leave out are dropped."
    ),
)
def set_rules(reply: Reply, argument: str) -> Answer:
    if not argument:
        club = reply.require_club()
        return _about(club, Message(ClubNews.SETTINGS(), status.terms(club)))
    options = read_options(argument, reply.player.effective_language)
    if options == Options() or options.unknown or options.partners or options.misspelt:
        raise Refused(ClubRefusal.BAD_RULES())

    def act(club: Club) -> Message:
        if bank := options.city or (EASY if options.easy else None):
            club.turns, club.mistakes = bank.turns, bank.mistakes
        if options.turns is not None:
            club.turns = options.turns
            club.mistakes = options.turns if options.mistakes is None else options.mistakes
        club.pack, club.language = options.pack or club.pack, options.language or club.language
        club.house_rules = list(options.house_rules)
        return organising.save_terms(club)

    return _organised(reply, act)


@command(
    "club partner",
    forms=["{set} club partner [is] <member>"],
    needs=Needs.CLUB,
    chapter=HelpChapter.CLUBS,
    help=gettext_noop(
        'Write "club partner Ann" to play with Ann in every round, if she writes it of you too.'
        ' "club partner nobody" ends that.'
    ),
)
def stay_with(reply: Reply, whom: str) -> Answer:
    club, player = reply.require_club(), reply.player
    nobody = re.fullmatch(f"(?i){wording('nobody', player.effective_language)}", whom)
    other = None if nobody else members.other_member(club, player, whom)
    return _about(club, members.stay_with(club, player, other))


@command(
    "club name",
    forms=["({set} club name|rename [the] club) [is|to] <title>"],
    needs=Needs.CLUB,
    chapter=HelpChapter.ORGANISING,
    help=gettext_noop('Write "club name The Larks" to rename it between two rounds.'),
)
def rename(reply: Reply, name: str) -> Answer:
    return _organised(reply, lambda club: organising.rename(club, name))


@command(
    "members",
    forms=["{show} [club] members", "{show} members [of] <their_club>", "{show} club status"],
    only_shows=True,
    chapter=HelpChapter.CLUBS,
    help=gettext_noop('Write "members" to see who is in your club, and when its round closes.'),
)
def show_members(reply: Reply, name: str) -> Answer:
    club = _named(reply, name)
    return _about(club, status.describe(club, reply.player))


@command(
    "club",
    forms=["[{wish} (found|start|create) [a]] [new] club [called|named] <club>"],
    only_shows=True,  # it asks a question of its own
    chapter=HelpChapter.CLUBS,
    help=gettext_noop(
        'Write "club The Owls" to found a club, whose members all play the same board in pairs.'
    ),
)
def found(reply: Reply, name: str) -> Answer:
    return new_clubs.ask_to_found(reply, name)


@command(
    "join",
    forms=["{wish} join [[the] club] [[with] code] <code>"],
    only_shows=True,  # it asks a question of its own
    chapter=HelpChapter.CLUBS,
    help=gettext_noop('To join a club, write "join" and the code that its organiser gave you.'),
)
def join(reply: Reply, code: str) -> Answer:
    return new_clubs.ask_to_join(reply, code)


@command(
    "standings",
    forms=[
        "{show} [club] (standings|league table|leaderboard)",
        "{show} standings [of|for] <their_club>",
    ],
    only_shows=True,
    chapter=HelpChapter.CLUBS,
    help=gettext_noop('Write "standings" for the season so far.'),
)
def standings(reply: Reply, name: str) -> Answer:
    club = _named(reply, name)
    return _about(club, reports.standings(club, reply.player))


@command(
    "round report",
    forms=["{show} [last|latest] round report", "{show} round report <number>"],
    needs=Needs.CLUB,
    only_shows=True,
    chapter=HelpChapter.CLUBS,
    help=gettext_noop('Write "round report" for the latest report, or add a round\'s number.'),
)
def round_report(reply: Reply, number: str) -> Answer:
    club, wanted = reply.require_club(), int(number) if number else None
    return _about(club, reports.latest_or_numbered(club, reply.player, wanted))


@command(
    "sit out",
    forms=[
        "{wish} sit/[ -]?/out [(this|the next) round|for now|for a while]",
        "{we_are} going to sit out",
        "sit out [of] <their_club>",
    ],
    chapter=HelpChapter.CLUBS,
    help=gettext_noop('Write "sit out" to skip the next rounds.'),
)
def sit_out(reply: Reply, name: str) -> Answer:
    club = _named(reply, name)
    return _about(club, members.sit_out(club, reply.player))


@command(
    "sit in",
    forms=["{wish} sit/[ -]?/[back] in [again]", "deal me in [again]", "sit in <their_club>"],
    chapter=HelpChapter.CLUBS,
    help=gettext_noop('Write "sit in" to be dealt in again.'),
)
def sit_in(reply: Reply, name: str) -> Answer:
    club = _named(reply, name)
    return _about(club, members.sit_in(club, reply.player))


@command(
    "leave club",
    forms=["{wish} (leave|quit) [the|this] club", "leave club <their_club>"],
    chapter=HelpChapter.CLUBS,
    help=gettext_noop('Write "leave club" to leave it.'),
)
def leave(reply: Reply, name: str) -> Message:
    return members.leave(_named(reply, name), reply.player)


@command(
    "start round",
    forms=[
        "{wish} (start|deal|begin) [the|a] [first|next|new] round [/[0-9]+/] [now]",
        "resume [the] club",
    ],
    needs=Needs.CLUB,
    chapter=HelpChapter.ORGANISING,
    help=gettext_noop('Write "start round" to deal the first round, or the next one early.'),
)
def start_round(reply: Reply, _: str) -> Answer:
    return _organised(reply, rounds.start)


@command(
    "pause club",
    forms=["{wish} pause [the] club"],
    needs=Needs.CLUB,
    chapter=HelpChapter.ORGANISING,
    help=gettext_noop('Write "pause club" to have no more rounds dealt for now.'),
)
def pause(reply: Reply, _: str) -> Answer:
    return _organised(reply, organising.pause)


@command(
    "new code",
    forms=["(new|renew [the]) [join] code"],
    needs=Needs.CLUB,
    chapter=HelpChapter.ORGANISING,
    help=gettext_noop('Write "new code" to replace the join code.'),
)
def renew_code(reply: Reply, _: str) -> Answer:
    return _organised(reply, organising.renew_code)


@command(
    "add members",
    forms=["(add|invite) member[s] <addresses>"],
    needs=Needs.CLUB,
    chapter=HelpChapter.ORGANISING,
    help=gettext_noop('Write "add members" and some addresses to invite those people.'),
)
def add_members(reply: Reply, argument: str) -> Answer:
    if not requests.may_start(reply.player.email):
        raise Refused(Refusal.NOT_A_STARTER())
    return _organised(reply, lambda club: joining.invite(club, ADDRESS.findall(argument)))


@command(
    "remove member",
    forms=["remove member <member>"],
    needs=Needs.CLUB,
    chapter=HelpChapter.ORGANISING,
    help=gettext_noop('Write "remove member Ann" to remove Ann. An address will do too.'),
)
def remove(reply: Reply, whom: str) -> Answer:
    def act(club: Club) -> Message:
        return organising.remove(
            club, members.other_member(club, reply.player, whom, or_guest=True)
        )

    return _organised(reply, act)


@command(
    "new organiser",
    forms=["new (organiser|organizer) [is] <member>", "hand [the] club [over] to <member>"],
    needs=Needs.CLUB,
    chapter=HelpChapter.ORGANISING,
    help=gettext_noop('Write "new organiser Ann" to hand the club over to Ann.'),
)
def hand_over(reply: Reply, whom: str) -> Answer:
    def act(club: Club) -> Message:
        return organising.hand_over(club, members.other_member(club, reply.player, whom))

    return _organised(reply, act)


@command(
    "round length",
    forms=["{set} round length [is|to] <text>"],
    needs=Needs.CLUB,
    chapter=HelpChapter.ORGANISING,
    help=gettext_noop('Write "round length 7 days" to say how long a round lasts.'),
)
def set_round_length(reply: Reply, argument: str) -> Answer:
    try:
        parts = read_durations(argument[:100], reply.player.effective_language)
    except BadDuration as problem:
        raise Refused(problem.phrase) from None

    def act(club: Club) -> Message:
        club.round_length = sum(parts, timedelta())
        return organising.save_terms(club)

    return _organised(reply, act)


@command(
    "season length",
    forms=["{set} season length [is|to] <text>"],
    needs=Needs.CLUB,
    chapter=HelpChapter.ORGANISING,
    help=gettext_noop('Write "season length 6 rounds" to say how many rounds make a season.'),
)
def set_season_length(reply: Reply, argument: str) -> Answer:
    count = re.fullmatch(
        rf"(?i)(\d{{1,4}})(?: {wording('rounds', reply.player.effective_language)})?", argument
    )

    def act(club: Club) -> Message:
        club.season_length = int(count[1]) if count else 0
        return organising.save_terms(club)

    return _organised(reply, act)
