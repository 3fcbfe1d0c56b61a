"""What a person is told when their mail asks a question, only talks, or gets nowhere."""

from dataclasses import replace

from games.clubs import members
from games.models import Club, Game, Inbound, Kind, Outcome
from games.models.question import PassOn
from games.outbound import outbox
from games.outbound.outbox import Answer
from games.play import talk
from games.reading.results import Reading, Unclear, Understood
from games.replies.answers import asking, done, refused
from games.replies.commands import looking
from games.replies.commands.declaration import help_sections
from games.replies.reply import Proof, Reply
from games.teams import proposals
from games.text import BLANK, Phrase, joined
from games.wording import Ask, Message, Notice, Refusal, Refused, Scene, faq
from games.wording.clubs import ClubNews
from games.wording.manual import HelpChapter

MOST_QUERIES = 3
FRUITLESS_MAILS = 3
_FRUITLESS = (Outcome.ASKED, Outcome.REFUSED)


def add_guidance(reply: Reply, reading: Reading, parts: list[Answer]) -> list[Answer]:
    """`parts`, with the answers to any questions, and a way forward if there is none yet."""
    game, scene = reply.game, reply.scene
    queries = reading.queries[:MOST_QUERIES] if isinstance(reading, Unclear) else ()
    lines = dict.fromkeys(faq.answer(query, scene) for query in queries)
    answers = [_answered(*lines)] if lines else []
    if parts:
        unsent = "" if any(part.question for part in parts) else _talk_to_offer(reply, reading)
        offers = [_offer(scene, replace(reading, talk=unsent))] if scene and unsent else []
        return [*answers, *parts, *offers]

    if reply.question and (why := reply.question.lapse):
        return [*answers, proposals.lapsed(why)]
    question = reply.open_question
    if question and not question.is_offer and not (reading.talk and scene and scene.position.over):
        message = Message.saying(None if answers else Notice.NEITHER_YES_NOR_NO())
        again = Answer(message, question, outcome=Outcome.ASKED, detail="neither yes nor no")
        return [*answers, again]
    if game is None and (club := reply.club) and club in members.clubs_of(reply.player):
        return [*answers, _club_commands(reply, club)]
    if game is None:
        playing = reply.player.seats.exists() or looking.awaited_guests(reply.player)
        message = looking.games_of(reply.player) if playing else looking.welcome()
        return [*answers, Answer(message, outcome=Outcome.ANSWERED, detail="no game")]
    if scene is None:
        return [refused(Refusal.NO_SEAT())]

    words = reading.talk if reply.proof is not Proof.ALIAS else ""
    knows_it_is_over = game.over and reply.seen in (None, game.move_count)
    words = "" if scene.with_computer else words
    if words and knows_it_is_over and reply.proof is Proof.FULL and not reply.may_be_a_repeat:
        return [*answers, _pass_on(reply, game, words)]
    if isinstance(reading, Understood) and reading.is_courtesy and not game.over:
        return [_thanks(reply, scene, words if reply.proof is Proof.FULL else "")]
    answers_a_note = reply.original is not None and reply.original.kind == Kind.NOTICE
    if not any(reply.typed.lines):
        news = Notice.NOTHING_TYPED()
    elif reading.assent and not answers_a_note:
        news = Notice.NOTHING_ASKED()
    else:
        news = BLANK if game.over else Notice.NO_MOVE()
    answers = answers or [_answered(joined((news, faq.whose_turn(scene))))]
    if words and (isinstance(reading, Unclear) or answers_a_note):
        answers.append(_offer(scene, reading))
    return answers


def _club_commands(reply: Reply, club: Club) -> Answer:
    organising = [HelpChapter.ORGANISING] if club.organiser_id == reply.player.pk else []
    sections = help_sections([HelpChapter.CLUBS, *organising])
    message = Message(Notice.NOTHING_DONE(), (ClubNews.NOT_UNDERSTOOD(),), sections)
    return Answer(message, club=club, outcome=Outcome.ANSWERED, detail="no command")


def _talk_to_offer(reply: Reply, reading: Reading) -> str:
    """Plain talk beside a move, or talk that a yes or a no may be asking us to pass on."""
    if reading.moves:
        return reply.rest_of_mail(reading).talk if isinstance(reading, Understood) else ""
    question = reply.question
    wanted = reading.may_want_it_told and reply.proof is Proof.FULL
    return question.talk if wanted and question and not question.is_offer else ""


def tell_others_if_stuck(reply: Reply, answer: Answer) -> None:
    """At most once a game. Talk, courtesies and questions that we answered do not count."""
    game, player = reply.require_game(), reply.player
    seat = game.seat_of(player)
    if answer.outcome not in _FRUITLESS or seat is None or seat.side not in game.to_move:
        return
    if any(one.needed_a_hand for one in game.seated):
        return
    theirs = Inbound.objects.filter(game=game, replies_to__player=player)
    earlier = theirs.filter(
        received_at__gte=game.active_at, outcome__in=(*_FRUITLESS, Outcome.PLAYED)
    )
    outcomes = list(earlier.order_by("-id").values_list("outcome", flat=True)[:FRUITLESS_MAILS])
    if [*outcomes, Outcome.PLAYED].index(Outcome.PLAYED) + 1 != FRUITLESS_MAILS:
        return
    seat.needed_a_hand = True
    seat.save(update_fields=["needed_a_hand"])
    news = Message.of(Notice.NEEDS_A_HAND, name=player)
    outbox.queue_all(
        outbox.draft(Kind.NOTICE, other, news, game=game) for other in game.others(player)
    )


def _answered(*lines: Phrase) -> Answer:
    return Answer(Message.saying(*lines), outcome=Outcome.ANSWERED, detail=" ".join(lines))


def _thanks(reply: Reply, scene: Scene, words: str) -> Answer:
    """A courtesy gets a short answer, unless there is news that its writer has not seen."""
    game = reply.require_game()
    kept = words and not reply.may_be_a_repeat and talk.keep_courtesy(game, reply.player, words)
    lines = faq.Faq.COURTESY_KEPT(partner=scene.partner) if kept else None, faq.whose_turn(scene)
    message = Message.saying(*lines)._replace(brief=reply.seen == game.move_count)
    return Answer(message, outcome=Outcome.ANSWERED, detail="a courtesy")


def _pass_on(reply: Reply, game: Game, words: str) -> Answer:
    try:
        return done(talk.tell(game, reply.player, words))
    except Refused as refusal:
        return refused(refusal.phrase)


def _offer(scene: Scene, reading: Reading) -> Answer:
    offer = Ask.KEEP_NOTE if scene.position.silent else Ask.PASS_ON
    answer = asking(
        PassOn(reading.talk, signature_hashes=sorted(reading.signature_hashes)),
        (offer(partner=scene.partner), Ask.AND_WE_WILL()),
    )
    return answer._replace(outcome=Outcome.ANSWERED)
