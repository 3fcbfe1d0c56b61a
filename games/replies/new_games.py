"""`play` and `again`, and the mail with which a newcomer asks for a game."""

from collections.abc import Sequence

from games import partner
from games.accounts import players
from games.inbound import mime, reply_tokens
from games.languages import ENGLISH
from games.models import Game, Outcome, Player
from games.models.player import COMPUTER_NAME
from games.outbound.outbox import Answer
from games.play.seats import MOST_ON_A_SIDE
from games.reading.commands import read_command
from games.reading.play_options import ADDRESS, Options, read_options
from games.reading.results import Command
from games.reading.tokenizer import normalise
from games.replies import new_clubs, strangers
from games.replies.reply import Reply
from games.rules.mentions import mentions
from games.teams import lineups, proposals, requests, starting
from games.teams.requests import Request
from games.teams.terms import EASY, Terms
from games.text import BLANK, Phrase, Term, addresses, joined
from games.text.addresses import COMPUTER
from games.wording import Notice, Refusal, Refused, Why, Wish


def start(reply: Reply, command: Command) -> Answer:
    options, terms = _wish(reply, command)
    if _too_many(options.partners, options.teammates):
        return new_clubs.offer_for(reply, (*options.partners, *options.teammates))
    if options.partners:
        players.consent(reply.player, reply.full_name)
        request = Request(options.partners, options.teammates, terms)
        return proposals.propose(reply.player, request)._replace(detail="play")
    return proposals.start_next(reply.require_team(), reply.player, terms)._replace(detail="play")


def preview(reply: Reply, commands: Sequence[Command]) -> tuple[Phrase, Phrase]:
    wishes = [_wish(reply, command) for command in commands]
    games = []
    for options, terms in wishes:
        game = Term(terms.mission) or Wish.A_GAME()
        partners = [Term(COMPUTER_NAME) if one == COMPUTER else one for one in options.partners]
        games.append(Wish.GAME_WITH(game=game, partners=partners) if partners else game)
    reasons = [_reason_to_ask(reply, *wish) for wish in wishes]
    reasons += [Why.STILL_RUNNING() for command in commands if _may_be_a_guess(reply, command)]
    if wishes[1:] and not reply.confirmed:
        reasons.append(Why.SIDE_BY_SIDE())
    return Wish.START(games=games) if games else BLANK, next(filter(None, reasons), BLANK)


def _wish(reply: Reply, command: Command) -> tuple[Options, Terms]:
    if command.verb == "again":
        reply.require_team()
        return Options(), Terms.like(reply.require_game())
    options = read_options(command.argument, reply.player.effective_language)
    if options.unknown:
        raise Refused(
            Refusal.UNKNOWN_OPTION(option=options.unknown[:40], options=Notice.PLAY_OPTIONS())
        )
    if not options.partners:
        default = starting.next_terms(reply.require_team())
    elif options[:2] == ((COMPUTER,), ()) and (team := starting.solo_team(reply.player)):
        default = starting.next_terms(team)
    else:
        default = _first_terms(reply.player, options.partners)
    return options, _terms(options, default)


def _first_terms(starter: Player, partners: Sequence[str]) -> Terms:
    """A player whose language the computer does not play is offered English words."""
    offered = COMPUTER in partners and not partner.plays(starter.effective_language)
    return Terms(language=ENGLISH if offered else "")


def _reason_to_ask(reply: Reply, options: Options, terms: Terms) -> Phrase | None:
    """Why to ask before starting a game. After a yes, only what has changed since is a reason."""
    game, mail, player = reply.game, reply.original, reply.player
    running = Game.objects.being_played_by(player)
    if options.partners:
        running = running.filter(seats__player__email__in=[a.lower() for a in options.partners])
    else:
        lineup = lineups.for_a_game_of(team := reply.require_team(), player)
        shown = reply.question.lines if reply.confirmed and reply.question else ()
        if (why := proposals.new_companions(player, lineup)) and why not in shown:
            return why
        running = running.filter(team=team)
        after_game = game and game.over and not reply.confirmed
        since = game.active_at if game and after_game else mail and mail.written_at
        if since and (newer := starting.started_since(team, since)):
            return Why.NEXT_HAS_BEGUN(title=newer.title)
    if reply.confirmed:
        return None
    if terms.language != options.language:
        return Why.ENGLISH_BOARD()
    if terms.mission and running.filter(mission=terms.mission).exists():
        return Why.SAME_MISSION(mission=Term(terms.mission))
    if options.misspelt:
        return Why.NEAREST_CITY()
    if game and not game.over and options == Options():
        return Why.STILL_RUNNING()
    return None


def _may_be_a_guess(reply: Reply, command: Command) -> bool:
    """True for "I'll play robot", from a player who has to guess on a board with ROBOT."""
    scene = reply.scene
    if reply.confirmed or scene is None or not scene.view.must_guess:
        return False
    words, position = ADDRESS.sub(" ", command.argument), scene.position
    solo = COMPUTER in read_options(command.argument, reply.player.effective_language).partners
    return solo and bool(mentions(words, position.visible, position.language))


def first_request(reply: Reply) -> Answer | None:
    """Asks the sender to confirm, if a mail with no token names people to play with."""
    starter, mail = reply.player, reply.content
    lines = [normalise(line) for line in (mime.header(mail, "subject"), *reply.typed.lines)]
    language = strangers.language_of(reply) or starter.effective_language
    language = starter.effective_language if language == ENGLISH else language
    commands = (read_command(line, language) for line in lines[:20])
    said = " ".join(c.argument for c in commands if c and c.verb == "play")
    options = read_options(said, language)
    text = "\n".join(lines)
    if not options.partners and (
        strangers.speaks_of_playing(text, language) or _only_addresses(lines)
    ):
        options = options._replace(partners=tuple(ADDRESS.findall(text)))
    copied = new_clubs.copied(reply)
    try:
        named, teammates = (list(map(_cleaned, group)) for group in options[:2])
    except ValueError:
        raise Refused(Refusal.BAD_ADDRESS_IN_MAIL()) from None
    others = named or [address for address in copied if address not in teammates]
    partners = tuple(address for address in others if not reply_tokens.is_ours(address))
    if not partners:
        return None
    if _too_many(partners, teammates):
        return new_clubs.offer_for(reply, (*partners, *teammates))
    terms = _terms(options, _first_terms(starter, partners))
    answer = requests.confirmation(starter, Request(partners, tuple(teammates), terms))
    if terms.language != options.language:
        answer = answer._replace(message=answer.message.plus(Why.ENGLISH_BOARD()))
    if options.unknown and answer.question:
        answer.question.change(left_out=options.unknown[:40])
        note = joined((_left_out(starter, options.unknown), Notice.PLAY_OPTIONS()))
        answer = answer._replace(message=answer.message.plus(note))
    return answer._replace(outcome=Outcome.ASKED)


def _too_many(partners: Sequence[str], teammates: Sequence[str]) -> bool:
    """For one game. A writer who has named their own side means one, unless it is far too full."""
    people = {*partners, *teammates}
    most = 2 * MOST_ON_A_SIDE - 1 if teammates else MOST_ON_A_SIDE
    return len(people) > most and COMPUTER not in people


def _cleaned(text: str) -> str:
    return text if text == COMPUTER else addresses.clean(text)


def _left_out(starter: Player, unknown: str) -> Phrase:
    """Anyone can forge a From line, so a new address is shown only the ends of the word."""
    if starter.consented:
        return Notice.LEFT_OUT(option=unknown[:40])
    word = unknown.split()[0]
    outline = word if len(word) < 4 else f"{word[:2]}…{word[-1]}"
    return Notice.LEFT_OUT_WORD(outline=outline)


def _only_addresses(lines: list[str]) -> bool:
    return any(ADDRESS.fullmatch(line) for line in lines[:2])


def _terms(options: Options, default: Terms) -> Terms:
    terms = Terms.of_city(options.city) if options.city else default
    if options.turns is not None or options.easy:
        if options.city:
            raise Refused(Refusal.CITY_OR_LENGTH())
        terms = EASY if options.turns is None else Terms.custom(options.turns, options.mistakes)
    return terms._replace(
        house_rules=options.house_rules,
        pack=options.pack,
        language=options.language or default.language,
    )
