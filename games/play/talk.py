"""Talk at the table: messages across it, sealed remarks, whispers within a side, and nudges."""

from games.models import Game, Kind, Player, Remark, Seat, Talk
from games.models.secrecy import Secrets
from games.outbound import limits, outbox
from games.outbound.reminders import whereabouts
from games.play import notify
from games.rules import Phase
from games.text import BLANK, Phrase
from games.text.strings import LONGEST_LETTER, letter_lines, paragraphs
from games.wording import Message, Notice, Refusal, Refused, Section, typed
from games.wording.instructions import Instruction

LONGEST_TALK = 1000
MOST_REMARKS = 12_000  # characters in a game, which keeps its debrief within a mail's size


def tidy(text: str, command: str, longest: int = LONGEST_TALK) -> str:
    text = paragraphs(text)
    if not text:
        raise Refused(Refusal.NOTHING_SAID(command=typed(command)))
    if len(text) > longest:
        raise Refused(Refusal.TALK_TOO_LONG(most=longest))
    return text


def tell(game: Game, player: Player, text: str) -> Message:
    """Sends a note to the other side. Sentences that name an uncovered word wait for the end."""
    scene = game.require_scene(player)
    text, position = tidy(text, "tell", LONGEST_LETTER), scene.position
    if position.silent:
        _seal(game, player, text)
        return Message.saying(Notice.SILENT_GAME())
    others = game.others(player) if position.over else game.players(scene.view.side.other)

    safe, held = Secrets(*(one for one in others if not one.is_computer)).divide(player.pk, text)
    notes: list[Phrase] = []
    for about, sentences in held.items():
        _seal(about if isinstance(about, Game) else game, player, " ".join(sentences))
        notes.append(Notice.HELD_BACK(held=" ".join(sentences), game=about.title))
    if safe:
        readers, missed = _reachable(others)
        _send(game, player, readers, safe)
        notes.append((Notice.REST_SENT if notes else Notice.NOTE_SENT)(names=readers))
        notes += missed
    return Message(Notice.YOUR_NOTE() if position.over else BLANK, tuple(notes))


def keep_courtesy(game: Game, player: Player, text: str) -> bool:
    """Whether it will reach the other side, with their next mail."""
    scene = game.require_scene(player)
    seats = [x for x in game.seated if x.side != scene.view.side and x.player.gets_mail]
    readers = [seat.player for seat in seats]
    safe, held = Secrets(*readers).divide(player.pk, paragraphs(text))
    if held or not readers or scene.position.silent or len(safe) > LONGEST_TALK:
        return False
    kept = _keep(game, player, readers, safe, whispered=False, is_courtesy=True)
    waiting = Seat.objects.filter(pk__in=[seat.pk for seat in seats], unsent_talk=None)
    waiting.update(unsent_talk=kept.pk)
    return True


def say(game: Game, player: Player, text: str) -> Message:
    game.require_scene(player)
    text = tidy(text, "say")
    if game.over:
        return tell(game, player, text)
    _seal(game, player, text)
    return Message.saying(Notice.REMARK_SEALED())


def whisper(game: Game, player: Player, text: str) -> Message:
    side = game.require_scene(player).view.side
    teammates = [other for other in game.players(side) if other.pk != player.pk]
    if not teammates:
        raise Refused(Refusal.NO_TEAMMATES())
    text = tidy(text, "whisper")
    teammates, missed = _reachable(teammates)
    text, held = Secrets(*teammates).divide(player.pk, text)
    missed += [Notice.NOT_WHISPERED(held=" ".join(held[x]), game=x.title) for x in held]
    if not text:
        return Message.saying(*missed)
    _keep(game, player, teammates, text, whispered=True)
    sections = _quoted(player, text, Notice.WHISPER_BACK())
    message = Message(Notice.WHISPER(name=player), sections=sections)
    outbox.queue_all(outbox.draft(Kind.WHISPER, other, message, game=game) for other in teammates)
    return Message.saying(Notice.WHISPERED(names=teammates), *missed)


def nudge(game: Game, player: Player, *, seen: int | None) -> Message:
    """In sudden death it makes the computer guess, if it answers the present position.

    `seen` is the number of moves in the position that it answers.
    """
    game.require_scene(player)
    slow = [s.player for s in game.seated if s.side in game.to_move and s.player_id != player.pk]
    if not slow:
        raise Refused(Refusal.ALREADY_OVER() if game.over else Refusal.OWN_MOVE())
    if game.state == Phase.SUDDEN_DEATH and any(one.is_computer for one in slow):
        if seen != game.move_count:
            return Message.of(Notice.NO_NUDGE).plus(Instruction.COMPUTER_WAITS())
        notify.call_computer(game, is_asked=True)
        return Message.saying(Notice.COMPUTER_ASKED_TO_GUESS())
    reachable = [p for p in slow if not (p.silence or p.back_on or p.is_computer)]
    if not reachable:
        return Message.of(Notice.NO_NUDGE).plus(*whereabouts(slow))
    if not limits.NUDGES.take(f"{game.pk}:{'-'.join(sorted(game.to_move))}"):
        raise Refused(Refusal.ALREADY_NUDGED())
    message = Message.of(Notice.NUDGE, name=player)
    outbox.queue_all(outbox.draft(Kind.NUDGE, other, message, game=game) for other in reachable)
    return Message.of(Notice.NUDGE_SENT, names=reachable)


def _seal(game: Game, player: Player, text: str) -> None:
    if not _has_room(game):
        raise Refused(Refusal.TOO_MANY_REMARKS())
    Remark.objects.create(game=game, player=player, text=text, newest_seat=player.newest_seat)


def _has_room(game: Game) -> bool:
    return sum(len(remark.text) + 150 for remark in game.remarks.all()) <= MOST_REMARKS


def _reachable(players: list[Player]) -> tuple[list[Player], list[Phrase]]:
    """Those who get our mail, and a word about the others. Raises Refused if nobody does."""
    readers = [player for player in players if player.gets_mail]
    others = [player for player in players if not (player.gets_mail or player.is_computer)]
    if not readers:
        raise Refused(
            Refusal.NOBODY_REACHABLE(names=others) if others else Refusal.COMPUTER_CANNOT_READ()
        )
    return readers, [Notice.NOT_REACHED(names=others)] if others else []


def _keep(game: Game, player: Player, readers: list[Player], text: str, **kind: bool) -> Talk:
    talk = Talk(game=game, player=player, text=text, **kind)
    talk.newest_seat = player.newest_seat
    talk.save()
    talk.readers.add(*readers)
    return talk


def _send(game: Game, player: Player, others: list[Player], text: str) -> None:
    if game.over and _has_room(game):
        _seal(game, player, text)
    else:
        _keep(game, player, others, text, whispered=False)
    how = Notice.JUST_REPLY() if game.over else Notice.REPLY_WITH_TELL()
    news = Message(Notice.NOTE_FROM(name=player), sections=_quoted(player, text, how), aside=True)
    outbox.queue_all(outbox.draft(Kind.NOTICE, other, news, game=game) for other in others)


def _quoted(player: Player, text: str, how_to_answer: Phrase) -> tuple[Section, Section]:
    first, *rest = letter_lines(text)
    quote = Section("", (Notice.QUOTE(name=player, text=first), *rest), "quote")
    return quote, Section("", (how_to_answer,), "small")
