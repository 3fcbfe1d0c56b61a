"""Commands for a player's own settings."""

from django.utils import timezone

from games.accounts import address_changes, players, subscription, timing
from games.clock.dates import BadDate, read_return
from games.models import Kind, Topic
from games.models.question import RunCommands
from games.outbound.outbox import Answer
from games.reading.results import Command
from games.replies.answers import asking
from games.replies.commands.declaration import Who, command
from games.replies.reply import Reply
from games.teams import invitations, proposals
from games.text.translation import gettext_noop
from games.wording import Ask, Message, Notice, Refused, Wish
from games.wording.manual import HelpChapter


@command(
    "away",
    forms=["[{we_are}|i'll be|i will be] [currently] away <date>"],
    beside_a_move=True,
    wish=Wish.AWAY,
    chapter=HelpChapter.YOU,
    help=gettext_noop('Going away? Write "away until 5 Jan" or "away 10 days".'),
)
def go_away(reply: Reply, argument: str) -> Message | Answer:
    player = reply.player
    try:
        day, *others = read_return(
            argument, player.local(timezone.now()).date(), player.effective_language
        )
    except BadDate as problem:
        raise Refused(problem.phrase) from None
    if not others:
        return timing.go_away(player, day)
    lines, away = Ask.AWAY.phrases(day=day, other=others[0]), Command("away", f"until {day}")
    return asking(RunCommands(commands=[away]), lines, Message.of(Notice.TWO_DATES))


@command(
    "back",
    forms=["[{we_are}] back [now|home]"],
    wish=Wish.BACK,
    chapter=HelpChapter.YOU,
    help=gettext_noop('Write "back" if you return early.'),
)
def come_back(reply: Reply, _: str) -> Message:
    return timing.come_back(reply.player)


@command(
    "fewer questions",
    forms=["[ask [me]] (fewer|less) questions"],
    wish=Wish.FEWER_QUESTIONS,
    chapter=HelpChapter.YOU,
    help=gettext_noop(
        'Write "fewer questions", and a move on a line of its own is played at once, even in a'
        ' letter. If the letter says "not" or "but", or names another word, we still ask.'
    ),
)
def fewer_questions(reply: Reply, _: str) -> Message:
    return players.set_fewer_questions(reply.player, True)


@command(
    "more questions",
    forms=["[ask [me]] more questions"],
    chapter=HelpChapter.YOU,
    help=gettext_noop('Write "more questions", and we ask about every move in a letter.'),
)
def more_questions(reply: Reply, _: str) -> Message:
    return players.set_fewer_questions(reply.player, False)


@command(
    "timezone",
    forms=["{set} (time zone|timezone|tz) [is|to] <text>"],
    chapter=HelpChapter.YOU,
    help=gettext_noop('Write "timezone Europe/Oslo" to set your time zone.'),
)
def set_zone(reply: Reply, zone: str) -> Message:
    return timing.set_zone(reply.player, zone)


@command(
    "quiet",
    forms=[
        "{set} quiet [hours|time] [is|to] <times>",
        "{set} quiet [hours|time] [is|to] <nothing>",
    ],
    chapter=HelpChapter.YOU,
    help=gettext_noop('Write "quiet 22-7" to get no mail between those hours.'),
)
def set_quiet(reply: Reply, hours: str) -> Message:
    return timing.set_quiet(reply.player, hours or "?")


@command(
    "reminders",
    forms=["{set} reminder[s] [is|to] <waits>"],
    chapter=HelpChapter.YOU,
    help=gettext_noop('Write "reminders 2d, 7d" to choose when we remind you.'),
)
def set_reminders(reply: Reply, waits: str) -> Message:
    return timing.set_reminders(reply.player, waits)


@command(
    "digest on",
    forms=["[turn] [the] [daily] digest[:] on", "daily digest"],
    chapter=HelpChapter.YOU,
    help=gettext_noop('Write "digest on" to get all news of your games in one mail a day.'),
)
def digest_on(reply: Reply, _: str) -> Message:
    return timing.set_digest(reply.player, True)


@command(
    "digest off",
    forms=["[turn] [the] [daily] digest[:] off", "no [more] [daily] digest"],
    chapter=HelpChapter.YOU,
    help=gettext_noop('Write "digest off" to get each mail as it comes.'),
)
def digest_off(reply: Reply, _: str) -> Message:
    return timing.set_digest(reply.player, False)


@command(
    "address",
    forms=["{set} [new] [e[-]mail] address [is|to] <address>"],
    who=Who.REPLYING,
    wish=Wish.ADDRESS,
    chapter=HelpChapter.YOU,
    help=gettext_noop('Write "address new@example.org" to move your games to that address.'),
)
def change_address(reply: Reply, address: str) -> Message:
    return address_changes.propose(reply.player, address)


@command(
    "language",
    forms=["{set} language [is|to] <word>", "[write [to me]|switch|change] [in|to] <language>"],
    chapter=HelpChapter.YOU,
    help=gettext_noop(
        'Write "language" and its name, such as "language english", to get our mail in it.'
    ),
)
def set_language(reply: Reply, name: str) -> Message:
    """An invitation that its guest could not read is said again."""
    done, question = players.set_language(reply.player, name), reply.open_question
    if question and question.invitation and question.topic == Topic.INVITATION:
        return invitations.describe(question.invitation).plus(*done.lines)
    return done


@command(
    "name",
    forms=["{set} name [is|to] <name>"],
    wish=Wish.NAME,
    chapter=HelpChapter.YOU,
    help=gettext_noop('Write "name Alice" to change what we call you.'),
)
def rename(reply: Reply, name: str) -> Message:
    return players.rename(reply.player, name)


@command(
    "large print",
    forms=["(large|big)/(?:g?e?r)?[ -]?/(print|text|type|font) [on]"],
    wish=Wish.LARGE_PRINT,
    chapter=HelpChapter.YOU,
    help=gettext_noop('Write "large print" for bigger letters.'),
)
def large_print(reply: Reply, _: str) -> Message:
    return players.set_large_print(reply.player, True)


@command(
    "normal print",
    forms=["(normal|small|usual) (print|text|type)", "large/[ -]?/print off"],
    chapter=HelpChapter.YOU,
    help=gettext_noop('Write "normal print" for letters of the usual size.'),
)
def normal_print(reply: Reply, _: str) -> Message:
    return players.set_large_print(reply.player, False)


@command(
    "unsubscribe",
    forms=["unsub[scribe] [me]|remove me|stop ([e[-]]mailing|writing to) me"],
    is_unlimited=True,
    wish=Wish.UNSUBSCRIBE,
    chapter=HelpChapter.YOU,
    help=gettext_noop('Write "unsubscribe" to stop all mail. Any later reply starts it again.'),
)
def unsubscribe(reply: Reply, _: str) -> Message:
    if reply.original and reply.original.kind == Kind.INVITATION:
        return proposals.refuse_all(reply.player)
    return subscription.unsubscribe(reply.player)
