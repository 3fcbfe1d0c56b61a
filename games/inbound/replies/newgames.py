"""`play` and `again`, and the mail with which a newcomer asks for a game."""

import re

from games import addresses
from games.accounts import players
from games.inbound import tokens
from games.inbound.arrival import Arrival
from games.inbound.reading.commands import read_command
from games.inbound.reading.options import ADDRESS, Options, read_options
from games.inbound.reading.situation import Command
from games.inbound.reading.tokens import normalise
from games.inbound.replies.exchange import Exchange, Response, asking
from games.models import Outcome, Player, Topic
from games.outbound.message import Answer, Message
from games.refusal import Refused
from games.teams import proposals, requests, roster, starting
from games.teams.requests import Request
from games.teams.terms import EASY, Terms

_OPTIONS = (
    'After "play" you can put addresses, a city, "easy", "10 turns", "simple" for easier words,'
    ' and the house rules "phrases", "wordplay" and "double".'
)
_BESIDE = ("Start a second game?", "This one is still running, and would go on beside it.")


def play(exchange: Exchange, argument: str) -> Response:
    options = read_options(argument)
    if options.unknown:
        raise Refused(f'We don\'t know "{options.unknown[:40]}". {_OPTIONS}')
    if options.misspelt and options.city and not exchange.confirmed:
        return _confirm(Command("play", argument), f"Did you mean to play {options.city.name}?")
    if options.partners:
        players.consent(exchange.player, exchange.situation.full_name)
        request = Request(options.partners, options.teammates, _terms(options, Terms()))
        return _started(proposals.propose(exchange.player, request))
    running = exchange.table is not None and not exchange.table.game.over
    if running and options == Options() and not exchange.confirmed:
        return _confirm(Command("play"), *_BESIDE)
    terms = _terms(options, starting.next_terms(exchange.require_team()))
    return _next_game(exchange, terms, Command("play", argument))


def again(exchange: Exchange, _: str) -> Response:
    game = exchange.require_table().game
    if not game.over and not exchange.confirmed:
        return _confirm(Command("again"), *_BESIDE)
    return _next_game(exchange, Terms.like(game), Command("again"))


def bare_choice(lines: list[str], lost: bool) -> Command | None:
    """`cairo` by itself in answer to a debrief, or `easy` after a loss."""
    for line in filter(None, lines[:6]):
        options = read_options(line[:100])
        if (options.city or (options.easy and lost)) and not (options.unknown or options.misspelt):
            return Command("play", line)
    return None


def first_request(starter: Player, arrival: Arrival) -> Response | None:
    """A mail with no token that names people to play with. It is only ever confirmed."""
    head = arrival.mail.head
    lines = [normalise(line) for line in (head.text("subject"), *arrival.forms[0].lines)]
    commands = (read_command(line) for line in lines[:20])
    said = " ".join(c.argument for c in commands if c and c.verb == "play")
    options = read_options(said)
    text = "\n".join(lines)
    if not options.partners and (re.search(r"(?i)\bplay|\bgame", text) or _only_addresses(lines)):
        options = options._replace(partners=tuple(ADDRESS.findall(text)))
    copied = [address for _, address in head.people("to", "cc") if not tokens.is_ours(address)]
    try:
        named, teammates = (list(map(addresses.clean, group)) for group in options[:2])
    except ValueError:
        raise Refused(
            "An address in your mail is not valid. One looks like bob@example.org."
        ) from None
    others = named or [address for address in copied if address not in teammates]
    partners = tuple(address for address in others if not tokens.is_ours(address))
    if not partners:
        return None
    request = Request(partners, tuple(teammates), _terms(options, Terms()))
    answer = requests.confirmation(starter, request)
    skipped = f"We left out a word that we did not know. {_OPTIONS}" if options.unknown else ""
    return Response(Outcome.ASKED, answer._replace(message=answer.message.plus(skipped)))


def _only_addresses(lines: list[str]) -> bool:
    return any(ADDRESS.fullmatch(line) for line in lines[:2])


def _terms(options: Options, default: Terms) -> Terms:
    terms = Terms.of_city(options.city) if options.city else default
    if options.turns is not None or options.easy:
        if options.city:
            raise Refused("A city has its own number of turns, so choose a city or a length.")
        terms = EASY if options.turns is None else Terms.custom(options.turns, options.mistakes)
    return terms._replace(house_rules=options.house_rules, pack=options.pack)


def _next_game(exchange: Exchange, terms: Terms, command: Command) -> Response:
    team, table, mail = exchange.require_team(), exchange.table, exchange.mail
    roster.lock(team)
    since = table.game.active_at if table and table.game.over else mail.written_at if mail else None
    if since and not exchange.confirmed and (newer := starting.started_since(team, since)):
        why = f"Your team has already started its next game, {newer.title}."
        return _confirm(command, "Start another game as well?", why)
    if table:
        table.require_scene(exchange.player)
    lineup = roster.lineup_of(table.seats) if table else roster.latest_lineup(team, exchange.player)
    return _started(starting.start(team, lineup, terms, exchange.player))


def _started(answer: Answer) -> Response:
    return Response(Outcome.DONE, answer, "play")


def _confirm(command: Command, question: str, why: str = "") -> Response:
    prompt = "\n".join(filter(None, (question, why, 'Reply "yes" to start it, or "no".')))
    return asking(Topic.COMMANDS, Message(), prompt, commands=[command])
