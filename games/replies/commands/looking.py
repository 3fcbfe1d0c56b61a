"""Commands that only show something."""

from django.conf import settings

from games.accounts import signin
from games.models import Game, Invitation, Outcome, Player, Seat, Team
from games.outbound import links, overview
from games.outbound.outbox import Answer
from games.outbound.overview import MOST_GAMES
from games.reading.play_options import find_city
from games.replies.answers import no_answer
from games.replies.commands.declaration import Who, command, help_sections
from games.replies.reply import Reply
from games.rules import fold
from games.teams import lineups, notes, progress, statistics
from games.text import Joint, Phrase, Term, joined, one_line
from games.text.translation import gettext_noop
from games.wording import Link, Message, Notice, Refusal, Refused, Report, Section, faq
from games.wording.frame import map_picture
from games.wording.manual import HelpChapter, Manual, RulesChapter
from games.wording.story import in_short_sentences

MOST_NOTES = 10
_STATUSES = {"playing": Report.PLAYING, "open": Report.OPEN, "won": Report.WON}


@command(
    "board",
    forms=[
        "{show} (status|position|board [again])",
        "{show} board [again] [for|of] /(?!:? (?:is\\b|looks))/ <game>",
        "resend",
    ],
    who=Who.ANY_ADDRESS,
    only_shows=True,
    beside_a_move=True,
    chapter=HelpChapter.LOOKING,
    help=gettext_noop(
        'Write "board" for the position, or "board moscow" for another of your games.'
    ),
)
def board(reply: Reply, which: str) -> Message | Answer:
    if which:
        return Answer(game=game_named(reply.player, which))
    if reply.game is None:
        return games_of(reply.player)
    reply.game.require_scene(reply.player)
    return Message()


@command(
    "games",
    forms=["{show} [list of] games", "list games"],
    only_shows=True,
    beside_a_move=True,
    chapter=HelpChapter.LOOKING,
    help=gettext_noop('Write "games" for all your games.'),
)
def list_games(reply: Reply, _: str) -> Message:
    return games_of(reply.player)


@command(
    "map",
    forms=["{show} (map|missions|notes)", "{show} map [with|for|of] <partner>"],
    only_shows=True,
    beside_a_move=True,
    chapter=HelpChapter.LOOKING,
    help=gettext_noop('Write "map" for your team\'s missions, or "map Ann" for those with Ann.'),
)
def show_map(reply: Reply, partner: str) -> Message:
    return map_of(_team_with(reply, partner), reply.player)


@command(
    "stats",
    forms=["{show} (stats|statistics)", "{show} (stats|statistics) [with|for|of] <partner>"],
    only_shows=True,
    beside_a_move=True,
    chapter=HelpChapter.LOOKING,
    help=gettext_noop('Write "stats" for your team\'s figures, or "stats Ann" for those with Ann.'),
)
def stats(reply: Reply, partner: str) -> Message:
    return statistics_of(_team_with(reply, partner))


@command(
    "rules",
    forms=["{show} (rules|instructions)", "how (do (i|you|we)|to) play [this]"],
    who=Who.ANY_ADDRESS,
    only_shows=True,
    beside_a_move=True,
    chapter=HelpChapter.LOOKING,
    help=gettext_noop('Write "rules" for the rules.'),
)
def rules(reply: Reply, _: str) -> Message:
    chapters = (Section(chapter(), chapter.phrases()[1:]) for chapter in RulesChapter)
    return Message(Manual.RULES(), sections=tuple(chapters))


@command(
    "help",
    forms=["[i need] help [me]", "commands"],
    who=Who.ANY_ADDRESS,
    only_shows=True,
    chapter=HelpChapter.LOOKING,
    help=gettext_noop('Write "help" for this list.'),
)
def show_help(reply: Reply, _: str) -> Message:
    now = faq.right_now(scene) if (scene := reply.scene) else (_how_to_start(),)
    return Message(Manual.HELP(), now, help_sections())


@command(
    "login",
    forms=["(log|sign)/[ -]?/ [me] in [link]"],
    only_shows=True,
    beside_a_move=True,
    chapter=HelpChapter.LOOKING,
    help=gettext_noop('Write "login" for a link to the website.'),
)
def login(reply: Reply, _: str) -> Answer:
    if not (links.page("/") or reply.player.is_staff):
        raise Refused(Refusal.NO_SITE())
    signin.mail_link(reply.player, reply.message_id)
    return no_answer(Outcome.DONE, "login")


def welcome() -> Message:
    """For someone with no game. It repeats nothing of theirs."""
    how = Section("", (_how_to_start(),), "task")
    return Message(Manual.WELCOME(), Manual.IN_BRIEF.phrases(), (how,))


def games_of(player: Player) -> Message:
    guests, games = awaited_guests(player), overview.running_games(player)
    invited = (Notice.INVITED(addresses=guests), Notice.BOARD_TO_FOLLOW()) if guests else ()
    nothing = () if games else (Report.NO_GAMES(),)
    return Message(Report.YOUR_GAMES(), invited or nothing, games)


def awaited_guests(starter: Player) -> list[str]:
    """The addresses whose yes a game of theirs waits for."""
    waiting = Invitation.objects.open().filter(proposal__starter=starter, proposal__game=None)
    addresses = waiting.filter(replaces=None, withdrawn=False).values_list("address", flat=True)
    return list(dict.fromkeys(addresses[:MOST_GAMES]))


def game_named(player: Player, name: str, *, of_a_team: bool = False) -> Game:
    """By its code, its title or a partner. A game that waits for the player comes first."""
    seats = player.seats.filter(left_at=None).select_related("game__round__club")
    seats = seats.filter(game__round=None) if of_a_team else seats
    if seat := seats.filter(game__code__iexact=name.strip()).first():
        return seat.game
    recent = seats.prefetch_related("game__seats__player").order_by("-game__active_at")
    city, _ = find_city(name, player.effective_language)
    words = {fold(name), *map(fold, name.split()), fold(city.name) if city else ""} - {""}

    def rank(seat: Seat) -> tuple[int, bool, bool, bool]:
        game = seat.game
        others = [other.player for other in game.seats.all() if other.pk != seat.pk]
        titles = game.title, game.plain_title, game.title.split()[0]
        club = game.round.club.name.split() if game.round else []
        company = (*map(str, others), *(other.email for other in others))
        names = set(map(fold, (game.code, *titles, *club, *company)))
        hits = len(names & words) if fold(game.code) not in words else len(names)
        return hits, not game.over, fold(game.title) == fold(name), seat.side in game.to_move

    best = max(recent[: 4 * MOST_GAMES], key=rank, default=None)
    if best is None or not rank(best)[0]:
        missing = Refusal.NO_TEAM_WITH if of_a_team else Refusal.NO_SUCH_GAME
        raise Refused(missing(name=one_line(name)[:40]))
    return best.game


def how_to_name(player: Player, game: Game) -> str:
    """What to write after `board` to get this game, now and after moves in the others."""
    running = player.seats.filter(left_at=None, game__state__in=Game.RUNNING)
    namesakes = running.filter(game__mission=game.mission).exclude(game=game)
    return game.title if game.mission and game.twin == 1 and not namesakes.exists() else game.code


def _team_with(reply: Reply, partner: str) -> Team:
    if not partner:
        return reply.require_team()
    return game_named(reply.player, partner, of_a_team=True).require_team()


def statistics_of(team: Team) -> Message:
    figures, message = statistics.of(team), Message.of(Report.FIGURES)
    if not figures.played:
        return message.plus(Report.NO_FIGURES())
    lines = [Report.WINS(team=team, wins=figures.wins, played=figures.played)]
    if figures.best_score is not None:
        lines.append(Report.BEST_SCORE(score=figures.best_score))
    if figures.words_per_clue is not None:
        lines.append(Report.PER_CLUE(agents=figures.words_per_clue))
    if best := figures.best_clue:
        about = {"clue": best.clue, "name": best.by}
        lines += in_short_sentences(best.found, Report.BEST_CLUE, Report.ALSO_FOUND, **about)
    return message.plus(*lines)


def map_of(team: Team, reader: Player) -> Message:
    standings = progress.standings(team.current_map())
    sections = [
        Section(title(), lines)
        for status, title in _STATUSES.items()
        if (lines := tuple(_city(s) for s in standings if s.status == status))
    ]
    if locked := [Term(s.city.name) for s in standings if s.status == "locked"]:
        names = Report.NAMES(names=joined(locked, Joint.SEMICOLON))
        sections.append(Section(Report.LOCKED(), (names,)))
    if readable := notes.readable(team, reader)[:MOST_NOTES]:
        quotes = tuple(f"{note.author}: {' / '.join(note.text.splitlines())}" for note in readable)
        sections.append(Section(Report.LATEST_NOTES(), quotes, "quote"))
    won, playing = ([s.city.name for s in standings if s.status == x] for x in ("won", "playing"))
    url = links.page(f"/teams/{team.code}/")
    message = Message.of(Report.MAP, team=team, won=len(won), all=len(standings))
    return message.plus(Report.LINEUP(lineup=lineups.describe(team.lineup())))._replace(
        sections=(map_picture(won, playing), *sections),
        link=Link(Report.MAP_LINK(), url) if url else None,
    )


def _how_to_start() -> Phrase:
    return Manual.HOW_TO_START(address=settings.DUET_ADDRESS)


def _city(standing: progress.Standing) -> Phrase:
    line = Report.CITY(city=Term(standing.city.name), bank=standing.city.bank)
    if count := standing.attempts:
        line = Report.ATTEMPTS(city=line, count=count)
    return line if standing.best is None else Report.WITH_SCORE(city=line, score=standing.best)
