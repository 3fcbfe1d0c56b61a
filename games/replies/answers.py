"""Makes the one answer to a reply, and queues it within the limits that stop mail loops."""

from collections.abc import Sequence

from django.conf import settings

from games.models import Kind, Outbound, Outcome, Player, Question, Topic
from games.models.question import Asked
from games.outbound import limits, outbox
from games.outbound.outbox import Answer
from games.reading.results import Doubt, Reading, Reason
from games.replies.reply import Reply
from games.teams import requests
from games.text import Phrase, addresses, one_line
from games.wording import Message, Notice, Why

_RANK = (Outcome.PLAYED, Outcome.ASKED, Outcome.REFUSED, Outcome.DONE, Outcome.ANSWERED)


def done(message: Message) -> Answer:
    return Answer(message, detail=message.title)


def refused(
    why: Phrase, title: Notice = Notice.NOTHING_DONE, outcome: Outcome = Outcome.REFUSED
) -> Answer:
    return Answer(Message(title(), (why,), alert=True), outcome=outcome, detail=why)


def asking(
    asked: Asked,
    lines: Sequence[Phrase],
    message: Message | None = None,
    move_count: int | None = None,
) -> Answer:
    question = Question.ask(asked, lines, move_count=move_count)
    return Answer(message or Message(), question, outcome=Outcome.ASKED, detail="\n".join(lines))


def no_answer(outcome: Outcome, detail: str) -> Answer:
    return Answer(outcome=outcome, detail=detail, send=False)


def reason_for(doubt: Doubt) -> Phrase:
    if doubt.reason is Reason.UNREAD and not doubt.typed:
        return Why.IN_A_SENTENCE()
    text = shortened(doubt.typed).rstrip(".,")
    return Why[doubt.reason.name](typed=text, capitals=text.upper(), word=list(doubt.words))


def shortened(text: str) -> str:
    line = one_line(text).replace('"', "'")
    return line if len(line) <= 70 else f"{line[:68].rsplit(' ', 1)[0]}…"


def merge(reply: Reply, parts: list[Answer], reading: Reading) -> Answer:
    """Joins the answers to each thing that the reply asked for."""
    outcome = min((part.outcome for part in parts), key=_RANK.index)
    detail = " | ".join(part.detail for part in parts)
    answers = [part for part in parts if part.send]
    if not answers:
        sent = Message.of(Notice.SIGN_IN_SENT)
        return Answer(sent, outcome=outcome, detail=detail, send=bool(reading.commands[1:]))

    # Only one question is asked, and one about a move comes first.
    asked = sorted((x for x in answers if x.question), key=lambda x: not x.named)
    question = asked[0].question if asked else None
    first, *others = asked[:1] + [answer for answer in answers if not answer.question]
    if question and question.is_offer:  # it comes after the news
        (first, *others), asked = (*others, first), []
    message = first.message
    for other in (answer.message for answer in others):
        message = message.plus(*other.lines)._replace(
            title=message.title if message.title or asked else other.title,
            sections=message.sections + other.sections,
            link=message.link or other.link,
            alert=message.alert or (other.alert and not asked),
        )
    if asked[1:]:
        message = message.plus(Notice.ONE_AT_A_TIME())
    moved = bool(reading.moves) or outcome == Outcome.PLAYED
    # A nudged computer may have ended the game by the time that the answer is written.
    wants_board = any(command.verb in ("board", "nudge") for command in reading.commands)
    message = message._replace(aside=not (moved or wants_board))

    # An answer shows one game: the one moved in or asked about, or else the first that is named.
    named = [answer.game for answer in answers if answer.game]
    shown = named.pop(0) if named and not (moved or asked) else None
    outbox.queue_all(outbox.draft(Kind.NOTICE, reply.player, game=game) for game in named)
    moves = tuple(name for answer in (first, *others) for name in answer.named)
    club = next((answer.club for answer in answers if answer.club), None)
    return Answer(message, question, shown, outcome, detail, moves, club=club)


def queue_answer(reply: Reply, answer: Answer, limit: limits.Limit) -> Answer:
    """Queues the answer unless a limit forbids it, and returns what was decided."""
    player = reply.player
    if answer.send and answer.outcome != Outcome.PLAYED and not limit.take(player.email):
        notice = Message.of(Notice.TOO_MANY_MAILS, most=limit.most)._replace(alert=True, aside=True)
        first = limits.LIMIT_NOTICES.take(f"{limit.name}:{player.email}")
        answer = Answer(notice, outcome=Outcome.OVER_LIMIT, detail=answer.detail, send=first)
    # A reply that settles a question is acknowledged even past the limit for strangers.
    settled = answer.outcome == Outcome.DONE and reply.question is not None
    vouched_for = player.consented or addresses.mailbox(player.email) in settings.DUET_STARTERS
    if answer.send and not (settled or vouched_for):
        answer = _for_a_stranger(answer, player.email, _total_for(player, answer))
        answer = answer if answer.send else answer._replace(outcome=Outcome.OVER_LIMIT)
    if answer.send:
        earlier = reply.original.club if reply.original and not answer.game else None
        about = {"game": answer.game or reply.game, "club": answer.club or earlier}
        asked = {"question": answer.question, "in_reply_to": reply.message_id}
        outbox.queue(Kind.ANSWER, player, answer.message, **about, **asked)
    return answer


def queue_for_unconfirmed(reply: Reply, asked_in: Outbound, answer: Answer) -> Answer:
    """The mail keeps the question, so that its token too is good only for a yes or a no."""
    answer = _for_a_stranger(answer, asked_in.to, limits.STRANGERS_TOTAL) if answer.send else answer
    if answer.send:
        about = {"question": asked_in.question, "in_reply_to": reply.message_id, "to": asked_in.to}
        outbox.queue(Kind.ANSWER, reply.player, answer.message, **about)
    return answer


def _total_for(stranger: Player, answer: Answer) -> limits.Limit:
    """Whoever is turned away uses up nothing that a starter or a guest needs."""
    joining = answer.question is not None and answer.question.topic == Topic.JOIN_CLUB
    if joining or stranger.invitations.exists():
        return limits.UNASKED_TOTAL
    turned_away = answer.message.alert or not requests.may_start(stranger.email)
    return limits.REFUSALS_TOTAL if turned_away else limits.STRANGERS_TOTAL


def _for_a_stranger(answer: Answer, address: str, total: limits.Limit) -> Answer:
    if limits.take_unasked(address, total):
        return answer._replace(send=False)
    if limits.UNASKED.left(address) > 0:
        return answer
    last = Notice.LAST_MAIL_TODAY(most=limits.UNASKED.most)
    return answer._replace(message=answer.message.plus(last))
