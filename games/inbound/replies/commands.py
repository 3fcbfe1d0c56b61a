"""What each command does, and how much proof of the sender it needs."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.accounts import address_changes, signin, subscription, timing
from games.accounts.players import rename, set_language, set_large_print
from games.clock.dates import BadDate, read_return
from games.inbound.reading.commands import SHOWING, wording
from games.inbound.reading.play_options import ADDRESS, after_computer
from games.inbound.reading.results import Command
from games.inbound.replies import info_commands, new_games, word_lists
from games.inbound.replies.answers import asking, done, no_answer, refused, wishes_of
from games.inbound.replies.reply import Proof, Reply
from games.models import Kind, Outcome, Seat, Topic
from games.outbound import links
from games.outbound.answer import Answer
from games.play import talk
from games.rules import Side
from games.teams import invitations, notes, proposals, roster, stand_in, substitutes
from games.text import Joint, Phrase, one_line
from games.wording import Ask, Message, Notice, Refusal, Refused, Why, typed

MOST_COMMANDS = 10
Handler = Callable[[Reply, str], Message | Answer]

_OPEN_TO_ALIASES = {"board", "help", "rules"}  # what they show goes to the main address
_NEVER_UNPROVED = {"address", "substitute"}  # one careless yes must not give a stranger the key


def run(reply: Reply, commands: Sequence[Command]) -> list[Answer]:
    """Each command succeeds or fails by itself, but games are started together or not at all."""
    allowed, answers = permitted(reply, commands)
    changing = [command for command in allowed if command.verb not in SHOWING]
    starts = [command for command in changing if command.verb in new_games.VERBS]
    if changing and (reply.proof is Proof.NONE or reply.may_be_a_repeat):
        why = Why.RESTORED() if reply.may_be_a_repeat else Why.NO_TOKEN()
        answers.append(ask(reply, changing, why))
        allowed = [command for command in allowed if command not in changing]
    elif starts and (question := _ask_before_starting(reply, starts)):
        answers.append(question)
        allowed = [command for command in allowed if command not in starts]
    return answers + [_run(reply, command) for command in allowed]


def permitted(reply: Reply, commands: Sequence[Command]) -> tuple[list[Command], list[Answer]]:
    """The commands that the sender may give, and refusals of the others."""
    unique = list(dict.fromkeys(commands))
    if len(unique) > MOST_COMMANDS:
        return [], [refused(Refusal.TOO_MANY_COMMANDS(most=MOST_COMMANDS))]
    objections = {command: _objection(reply, command.verb) for command in unique}
    refusals = [refused(objection) for objection in objections.values() if objection]
    return [command for command in unique if not objections[command]], refusals


def ask(reply: Reply, commands: Sequence[Command], why: Phrase, **details: Any) -> Answer:
    """One question for all of them. A reason not to start a game outweighs `why`."""
    starts = [command for command in commands if command.verb in new_games.VERBS]
    others = Joint.LIST(items=wishes_of(command for command in commands if command not in starts))
    try:
        games, reason = new_games.preview(reply, starts)
    except Refused as refusal:
        return refused(refusal.phrase)
    return _question(commands, [*filter(None, (games, others))], reason or why, **details)


def _ask_before_starting(reply: Reply, starts: Sequence[Command]) -> Answer | None:
    try:
        games, reason = new_games.preview(reply, starts)
    except Refused as refusal:
        return refused(refusal.phrase)
    return _question(starts, [games], reason) if reason else None


def _question(
    commands: Sequence[Command], wishes: list[Phrase], why: Phrase, **details: Any
) -> Answer:
    lines = Ask.DID_YOU_MEAN(wish=wishes), why, Ask.ABOUT_COMMANDS()
    return asking(Topic.COMMANDS, Message(), lines, commands=list(commands), **details)


def _run(reply: Reply, command: Command) -> Answer:
    try:
        with transaction.atomic():
            result = _HANDLERS[command.verb](reply, command.argument)
    except Refused as refusal:
        reply.player.refresh_from_db()  # the row is rolled back, but not this copy of it
        return refused(refusal.phrase)
    return done(result) if isinstance(result, Message) else result


def _objection(reply: Reply, verb: str) -> Phrase | None:
    if reply.proof is Proof.ALIAS and verb not in _OPEN_TO_ALIASES:
        return Refusal.ALIAS_ONLY_MOVES(verb=typed(verb), address=reply.player.email)
    if reply.proof is Proof.NONE and verb in _NEVER_UNPROVED:
        return Refusal.NEEDS_A_TOKEN(verb=typed(verb))
    return None


def _board(reply: Reply, which: str) -> Message | Answer:
    if which:
        return Answer(game=info_commands.game_named(reply.player, which))
    if reply.table is None:
        return info_commands.games_of(reply.player)
    reply.table.require_scene(reply.player)
    return Message()


def _help(reply: Reply, _: str) -> Message:
    return info_commands.help_text(reply.scene)


def _tell(reply: Reply, text: str) -> Message:
    """In "tell Alice that I am away", the message starts at "I"."""
    table = reply.require_table()
    names = "|".join(re.escape(str(seat.player)) for seat in table.seated)
    addressing = wording("addressing", reply.player.reads).replace("<name>", f"(?:{names})")
    return talk.tell(table, reply.player, re.sub(rf"(?i)^{addressing} +", "", text))


def _login(reply: Reply, _: str) -> Answer:
    if not (links.page("/") or reply.player.is_staff):
        raise Refused(Refusal.NO_SITE())
    signin.mail_link(reply.player, reply.message_id)
    return no_answer(Outcome.DONE, "login")


def _away(reply: Reply, argument: str) -> Message | Answer:
    player = reply.player
    try:
        day, *others = read_return(argument, player.local(timezone.now()).date(), player.reads)
    except BadDate as problem:
        raise Refused(problem.phrase) from None
    if not others:
        return timing.go_away(player, day)
    lines, away = Ask.AWAY.phrases(day=day, other=others[0]), Command("away", f"until {day}")
    return asking(Topic.COMMANDS, Message.of(Notice.TWO_DATES), lines, commands=[away])


def _language(reply: Reply, name: str) -> Message:
    """An invitation that its guest could not read is said again."""
    done, question = set_language(reply.player, name), reply.open_question
    if question and question.invitation and question.topic == Topic.INVITATION:
        return invitations.describe(question.invitation).plus(*done.lines)
    return done


def unsubscribe(reply: Reply, _: str) -> Message:
    if reply.original and reply.original.kind == Kind.INVITATION:
        return proposals.refuse_all(reply.player)
    return subscription.unsubscribe(reply.player)


def _seats_named(reply: Reply, whose: str) -> list[Seat]:
    """`whose` is a player's address, their name, or "me". Raises Refused if nobody fits."""
    player, named = reply.player, next(iter(ADDRESS.findall(whose)), whose).strip(" :,").lower()
    named = player.email if re.fullmatch(f"(?i){wording('myself', player.reads)}", named) else named
    seated = reply.require_table().seated
    if seats := [seat for seat in seated if named in (seat.player.email, str(seat.player).lower())]:
        return seats
    raise Refused(Refusal.NOT_SEATED(address=one_line(whose)[:80]))


def _stand_in(reply: Reply, whose: str) -> Answer:
    """`whose` is blank, or "for" and a player."""
    table, player = reply.require_table(), reply.player
    if not whose:
        return stand_in.propose(table, player, stand_in.likely_side(table, player))
    whose = re.sub(f"(?i)^{wording('in_place_of', player.reads)} ", "", whose)
    side, *others = {seat.side for seat in _seats_named(reply, whose)}
    if others:
        raise Refused(Refusal.NAMESAKES(name=one_line(whose)))
    return stand_in.propose(table, player, Side(side))


def _substitute(reply: Reply, argument: str) -> Message | Answer:
    """The writer's own seat goes only if nothing in the line may point to somebody else's."""
    player = reply.player
    whose = after_computer(argument, player.reads)
    if whose is not None and not ADDRESS.match(argument):
        return _stand_in(reply, whose)
    in_place_of = re.compile(f"(?i)(?:^| ){wording('in_place_of', player.reads)} ")
    newcomer, *leaver = in_place_of.split(argument, maxsplit=1)
    if len(addresses := ADDRESS.findall(newcomer)) != 1:
        raise Refused(Refusal.BAD_SUBSTITUTE())
    table = reply.require_table()
    if not leaver:
        rest = ADDRESS.sub(" ", newcomer)
        if any(re.search(rf"(?i)\b{re.escape(str(one))}\b", rest) for one in table.others(player)):
            raise Refused(Refusal.BAD_SUBSTITUTE())
        return substitutes.offer_seat(table, player, addresses[0])
    seat, *namesakes = _seats_named(reply, leaver[-1])
    if namesakes:
        raise Refused(Refusal.NAMESAKES(name=seat.player))
    if seat.player.is_computer:
        raise Refused(Refusal.NOT_YOUR_SIDE())
    return substitutes.offer_seat(table, player, addresses[0], seat.player.email)


_HANDLERS: dict[str, Handler] = {
    "board": _board,
    "help": _help,
    "rules": lambda r, _: info_commands.rules_text(),
    "games": lambda r, _: info_commands.games_of(r.player),
    "map": lambda r, _: info_commands.map_of(r.require_team(), r.player),
    "stats": lambda r, _: info_commands.statistics_of(r.require_team()),
    "login": _login,
    "tell": _tell,
    "say": lambda r, text: talk.say(r.require_table(), r.player, text),
    "whisper": lambda r, text: talk.whisper(r.require_table(), r.player, text),
    "nudge": lambda r, _: talk.nudge(r.require_table(), r.player),
    "note": lambda r, text: notes.add(r.require_team(), r.player, text),
    "team": lambda r, name: roster.rename(r.require_team(), name),
    "new map": lambda r, _: roster.start_fresh_map(r.require_team(), r.player),
    "play": lambda r, options: new_games.start(r, Command("play", options)),
    "again": lambda r, _: new_games.start(r, Command("again")),
    "large print": lambda r, _: set_large_print(r.player, True),
    "normal print": lambda r, _: set_large_print(r.player, False),
    "substitute": _substitute,
    "away": _away,
    "back": lambda r, _: timing.come_back(r.player),
    "timezone": lambda r, zone: timing.set_zone(r.player, zone),
    "quiet": lambda r, hours: timing.set_quiet(r.player, hours or "?"),
    "reminders": lambda r, waits: timing.set_reminders(r.player, waits),
    "name": lambda r, name: rename(r.player, name),
    "language": _language,
    "address": lambda r, address: address_changes.propose(r.player, address),
    "unsubscribe": unsubscribe,
    "words": word_lists.save,  # only ever after a yes
}
