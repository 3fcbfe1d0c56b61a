"""Commands for new games, the team and its seats."""

import re

from games.models import Seat
from games.outbound.outbox import Answer
from games.partner import Style
from games.play import computer
from games.reading.commands import wording
from games.reading.play_options import ADDRESS, after_computer
from games.reading.results import Command
from games.replies import new_games, word_lists
from games.replies.commands.declaration import Needs, Who, command
from games.replies.reply import Reply
from games.rules import Side
from games.teams import roster, stand_in, substitutes
from games.text import one_line
from games.text.translation import gettext_noop
from games.wording import Message, Refusal, Refused, Wish
from games.wording.manual import HelpChapter


@command(
    "again",
    forms=["{wish} [play|go|try] again", "rematch|another [game|one]|new game"],
    needs=Needs.GAME,
    starts_game=True,
    is_unlimited=True,
    beside_a_move=True,
    wish=Wish.AGAIN,
    chapter=HelpChapter.NEW_GAMES,
    help=gettext_noop('Write "again" for another game like the last.'),
)
def again(reply: Reply, _: str) -> Answer:
    return new_games.start(reply, Command("again"))


@command(
    "play",
    forms=["{wish} (play|start a [new] game) <options>"],
    starts_game=True,
    is_unlimited=True,
    wish=Wish.PLAY,
    chapter=HelpChapter.NEW_GAMES,
    help=gettext_noop(
        'Write "play cairo" for a mission, "play solo" for a game with the computer, or "play" and'
        " a friend's address. For bigger sides, list the other side's addresses, then \"with\" and"
        ' your teammates\'. You may add "easy", "10 turns", "simple" words, a language such as'
        ' "deutsch", or the house rules "phrases", "wordplay", "double" and "silent".'
    ),
)
def play(reply: Reply, options: str) -> Answer:
    return new_games.start(reply, Command("play", options))


@command(
    "team",
    forms=["({set} team name|[rename [the|our]] team) [is|to] <title>"],
    needs=Needs.TEAM,
    wish=Wish.TEAM,
    chapter=HelpChapter.NEW_GAMES,
    help=gettext_noop('Write "team" and a name to rename your team.'),
)
def rename_team(reply: Reply, name: str) -> Message:
    return roster.rename(reply.require_team(), name)


@command(
    "new map",
    forms=["[start [a]] (new|fresh) map"],
    needs=Needs.TEAM,
    wish=Wish.NEW_MAP,
    chapter=HelpChapter.NEW_GAMES,
    help=gettext_noop('Write "new map" to start the map afresh.'),
)
def new_map(reply: Reply, _: str) -> Message:
    return roster.start_fresh_map(reply.require_team(), reply.player)


@command(
    "words",  # It has no forms: `word_lists.offer` finds the list, and only a yes saves it.
    chapter=HelpChapter.NEW_GAMES,
    help=gettext_noop(
        'To play with your own words, write "words:" and paste the list below it, or attach it.'
    ),
)
def save_words(reply: Reply, argument: str) -> Message:
    return word_lists.save(reply, argument)


@command(
    "substitute",
    forms=["sub[stitute] <addresses>", "sub[stitute] <computer>"],
    who=Who.REPLYING,
    needs=Needs.GAME,
    wish=Wish.SUBSTITUTE,
    chapter=HelpChapter.NEW_GAMES,
    help=gettext_noop(
        'Write "substitute" and an address to hand over your seat. If your partner has gone, write'
        ' "substitute computer" to finish the game with it.'
    ),
)
def substitute(reply: Reply, argument: str) -> Message | Answer:
    """The writer's own seat goes only if nothing in the line may point to somebody else's."""
    player = reply.player
    whose = after_computer(argument, player.effective_language)
    if whose is not None and not ADDRESS.match(argument):
        return _stand_in(reply, whose)
    in_place_of = re.compile(f"(?i)(?:^| ){wording('in_place_of', player.effective_language)} ")
    newcomer, *leaver = in_place_of.split(argument, maxsplit=1)
    if len(addresses := ADDRESS.findall(newcomer)) != 1:
        raise Refused(Refusal.BAD_SUBSTITUTE())
    game = reply.require_game()
    if not leaver:
        rest = ADDRESS.sub(" ", newcomer)
        if any(re.search(rf"(?i)\b{re.escape(str(one))}\b", rest) for one in game.others(player)):
            raise Refused(Refusal.BAD_SUBSTITUTE())
        return substitutes.offer_seat(game, player, addresses[0])
    seat, *namesakes = _seats_named(reply, leaver[-1])
    if namesakes:
        raise Refused(Refusal.NAMESAKES(name=seat.player))
    if seat.player.is_computer:
        raise Refused(Refusal.NOT_YOUR_SIDE())
    return substitutes.offer_seat(game, player, addresses[0], seat.player.email)


@command(
    "computer bold",
    forms=[
        "[make] [the] computer[:|,] [be|play] [more] (bold[er|ly]|daring)",
        "bold computer",
    ],
    needs=Needs.TEAM,
    wish=Wish.COMPUTER_BOLD,
    chapter=HelpChapter.NEW_GAMES,
    help=gettext_noop('Write "computer bold" to have the computer take more risks for your team.'),
)
def make_computer_bold(reply: Reply, _: str) -> Message:
    return computer.set_style(reply.require_team(), Style.BOLD)


@command(
    "computer careful",
    forms=[
        "[make] [the] computer[:|,] [be|play] [more] (careful[ly]|cautious[ly])",
        "careful computer",
    ],
    needs=Needs.TEAM,
    wish=Wish.COMPUTER_CAREFUL,
    chapter=HelpChapter.NEW_GAMES,
    help=gettext_noop('Write "computer careful" to have it take fewer.'),
)
def make_computer_careful(reply: Reply, _: str) -> Message:
    return computer.set_style(reply.require_team(), Style.CAREFUL)


@command(
    "computer normal",
    forms=["[make] [the] computer[:|,] [be|play] normal[ly]", "normal computer"],
    needs=Needs.TEAM,
    chapter=HelpChapter.NEW_GAMES,
    help=gettext_noop('Write "computer normal" to have it play as usual.'),
)
def make_computer_normal(reply: Reply, _: str) -> Message:
    return computer.set_style(reply.require_team(), Style.NORMAL)


def _seats_named(reply: Reply, whose: str) -> list[Seat]:
    """`whose` is a player's address, their name, or "me". Raises Refused if nobody fits."""
    player, named = reply.player, next(iter(ADDRESS.findall(whose)), whose).strip(" :,").lower()
    if re.fullmatch(f"(?i){wording('myself', player.effective_language)}", named):
        named = player.email
    seated = reply.require_game().seated
    if seats := [seat for seat in seated if named in (seat.player.email, str(seat.player).lower())]:
        return seats
    raise Refused(Refusal.NOT_SEATED(address=one_line(whose)[:80]))


def _stand_in(reply: Reply, whose: str) -> Answer:
    """`whose` is blank, or "for" and a player."""
    game, player = reply.require_game(), reply.player
    if not whose:
        return stand_in.propose(game, player, stand_in.likely_side(game, player))
    whose = re.sub(f"(?i)^{wording('in_place_of', player.effective_language)} ", "", whose)
    side, *others = {seat.side for seat in _seats_named(reply, whose)}
    if others:
        raise Refused(Refusal.NAMESAKES(name=one_line(whose)))
    return stand_in.propose(game, player, Side(side))
