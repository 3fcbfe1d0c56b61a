"""One mail for many games: the answer to `games`, a day's reminders, and the daily digest."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from django.utils import timezone

from games.models import Game, Kind, Outbound, Player
from games.outbound import links, outbox, reminders
from games.rules import AGENTS, Phase
from games.text import Phrase, joined
from games.wording import Message, Report, Scene, Section, frame

MOST_GAMES = 30
MOST_TOGETHER = 60  # mails in one digest. Any more make a second
MORNING = time(9)
_NEVER_HELD = (*outbox.IMMEDIATE_KINDS, Kind.PROBE, Kind.OVERVIEW)


def running_games(player: Player) -> tuple[Section, ...]:
    """Each with a button. Those that wait for the player come first."""
    own = player.seats.filter(left_at=None, game__state__in=Game.RUNNING).select_related("game")
    seats = sorted(own, key=lambda seat: (seat.side not in seat.game.to_move, -seat.game_id))
    shown = [seat.game_id for seat in seats[:MOST_GAMES]]
    games = Game.load_all(shown)
    sent = player.mail.filter(game__in=shown, question=None, state=Outbound.State.SENT)
    tokens = {(x, n): token for x, n, token in sent.values_list("game", "move_count", "token")}
    sections = []
    for game in map(games.__getitem__, shown):
        if scene := game.scene_for(player):
            is_theirs = scene.view.side in game.to_move
            deadline = [game.round.deadline_for(player)] if game.round else []
            lines = _task(scene, game), _figures(game), *deadline
            sections.append(Section("", lines, "task" if is_theirs else "plain"))
            sections.append(_button(game, tokens.get((game.pk, game.move_count))))
    more = (Report.MORE_GAMES(count=len(seats) - len(shown)),) if seats[MOST_GAMES:] else ()
    return (*sections, Section("", (*more, Report.HOW_TO_SEE()), "plain")) if sections else ()


def _task(scene: Scene, game: Game) -> Phrase:
    position = scene.position
    whose = Report.YOUR_MOVE if scene.view.side in position.to_move else Report.THEIR_MOVE
    if position.phase is Phase.GUESS:
        task = Report.TO_GUESS(clue=position.turns[-1].clue)
    else:
        task = Report.TO_CLUE() if position.phase is Phase.CLUE else Report.IN_SUDDEN_DEATH()
    return whose(game=scene.name, task=task, code=game.code)


def _figures(game: Game) -> Phrase:
    position = game.duet.position
    waited = timezone.now() - (game.loaded_moves[-1].at if game.loaded_moves else game.created_at)
    units = timedelta(days=1), timedelta(hours=1), timedelta(minutes=1)
    unit = next((unit for unit in units if waited >= unit), units[-1])
    return Report.HOW_IT_STANDS(
        found=len(position.found),
        all=AGENTS,
        turns=position.bank.turns,
        wait=max(waited // unit, 1) * unit,
    )


def _button(game: Game, token: str | None) -> Section:
    """`token` is that of a mail that showed the present position. A move answers that mail."""
    if token:
        return frame.button(Report.REPLY_THERE(), "", links.mailto(token))
    return frame.button(Report.GET_THE_BOARD(), f"board {game.code}")


def waits_for_digest(mail: Outbound) -> bool:
    unasked = not (mail.written_at or mail.to or mail.kind in _NEVER_HELD)
    return mail.player.digest and unasked


def morning_after(moment: datetime, player: Player) -> datetime:
    local = player.local(moment)
    day = local.date() + timedelta(days=local.time() > MORNING)
    return datetime.combine(day, MORNING, local.tzinfo)


def companions_of(mail: Outbound, now: datetime) -> list[Outbound]:
    """The rest of a digest, or the day's other reminders. A question needs a mail of its own."""
    if mail.question_id or not (waits_for_digest(mail) or mail.kind == Kind.REMINDER):
        return []
    others = mail.player.mail.unwritten().filter(wake_at__isnull=False, question=None, to="")
    if mail.player.digest:
        others = others.filter(due_at__lte=now).exclude(kind__in=_NEVER_HELD)
    else:
        midnight = datetime.combine(mail.player.local(now), time.max, mail.player.local(now).tzinfo)
        others = others.filter(kind=Kind.REMINDER, due_at__lte=midnight)
    locked = others.exclude(pk=mail.pk).select_for_update(no_key=True, skip_locked=True)
    return list(locked.order_by("id")[:MOST_TOGETHER])


def queue_in_place_of(mails: Sequence[tuple[Outbound, Game | None]]) -> None:
    """Each reminder among them counts as sent."""
    player, news = mails[0][0].player, list[Section]()
    for mail, game in sorted(mails, key=lambda pair: pair[0].pk):
        if game and mail.kind == Kind.REMINDER:
            outbox.queue_all(reminders.following(mail, game))
        news += _news_in(mail, game)
    title = Report.DIGEST() if player.digest else Report.REMINDERS()
    outbox.queue(Kind.OVERVIEW, player, Message(title, sections=(*running_games(player), *news)))
    outbox.finish([mail for mail, _ in mails], Outbound.State.DROPPED)


def _news_in(mail: Outbound, game: Game | None) -> list[Section]:
    """What it says besides the position, without its advice on how to answer that very mail."""
    message = Message.from_json(mail.message)
    scene = game.scene_for(mail.player) if game else None
    lines = (joined((Report.NAMES(names=scene.name), *message.lines)),) if scene else message.lines
    news = [Section(message.title, lines)] if message.title or message.lines else []
    news += [one for one in message.sections if one.tone != "small" or game is None]
    if game and scene and game.over and mail.kind == Kind.TURN:
        result = Report.WAS_LOST if game.score is None else Report.WAS_WON
        news.append(Section("", (result(game=scene.name, score=game.score, code=game.code),)))
        news.append(_button(game, None))
    return news
