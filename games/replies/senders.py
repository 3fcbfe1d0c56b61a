"""Works out who wrote a reply, and so what it may do. Every reply's answer is queued from here."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction

from games.accounts import address_changes, identity, players, subscription
from games.inbound import machines, mime
from games.models import (
    Game,
    Inbound,
    Kind,
    Outbound,
    Outcome,
    Player,
    Question,
    Silence,
    Topic,
)
from games.models.question import AboutAnAddress, AddAlias, MoveBack
from games.outbound import limits
from games.outbound.outbox import Answer
from games.reading.detection import detect
from games.reading.inputs import Passage, Place, TypedText
from games.reading.results import Reading, Reason, Unclear, Understood, names_of
from games.replies import dispatch, moving, new_clubs, new_games, questions, strangers
from games.replies.answers import (
    asking,
    done,
    no_answer,
    queue_answer,
    queue_for_unconfirmed,
    refused,
)
from games.replies.commands import looking, preferences
from games.replies.reply import Proof, Reply
from games.rules import Undo
from games.text import Phrase, joined
from games.wording import Ask, Message, Notice, Refusal, Refused, Why
from games.wording.story import describe

_FROM_ELSEWHERE = (Topic.ADDRESS, Topic.MOVE_BACK)
_CANNOT_RECEIVE = (Silence.BOUNCED, Silence.COMPLAINED, Silence.SUPPRESSED)


def handle_reply(reply: Reply) -> Answer:
    sender, original, player = reply.inbound.sender, reply.original, reply.player
    if original is None:
        return _without_token(reply)
    reply.proof, question = Proof.FULL, reply.question
    if question and question.topic in _FROM_ELSEWHERE and original.to != player.email:
        return _from_new_address(reply, original)

    if machines.is_unsubscribe_button(reply.content):  # as good as the link, from any address
        preferences.unsubscribe(reply, "")
        return no_answer(Outcome.DONE, "unsubscribe")
    if sender != player.email:
        reply.proof = Proof.ALIAS
        known = _is_alias(reply, sender)
        if not known and _seems_a_machine(reply):
            return no_answer(Outcome.MACHINE, "a notice from another address")
        if player.silence in _CANNOT_RECEIVE:
            return _ask_the_new_address(reply)
        if not known:
            reply.message_id = ""  # the player never saw the mail that prompts this
            return queue_answer(reply, _ask_the_player(reply), limits.ALIAS_QUESTIONS)
    if player.silence or player.bounces:
        subscription.note_reply(player, original)
    if original.kind == Kind.INVITATION and not player.consented:
        _follow_first_reply(reply)
    if reply.game is None and question is None and not original.club_id:
        reply.game = _only_game(player)
    reading = dispatch.read(reply)
    limit = dispatch.limit_for(reply, reading)
    return queue_answer(reply, _from_player(reply, reading), limit)


def was_typed_by_player(reply: Reply) -> bool:
    """Whether a mail that sounds like a machine's holds a move, or a yes to a question.

    A responder that keeps drawing the same answer from us is ignored after the second time.
    """
    known = Player.objects.filter(email=reply.inbound.sender, consented=True)
    if (player := reply.player if reply.original else known.first()) is None:
        return False
    reply = replace(reply, player=player)
    reading = dispatch.read(reply)
    answers = reading.assent and reply.open_question
    if answers and isinstance(reading, Understood):
        return True
    readings = [reading, *(other for _, other in moving.in_other_games(reply))]
    named = sorted({name for x in readings for name in (*names_of(x.moves), *x.named)})
    if not (answers or named or reading.moves):
        return False
    gist = hashlib.sha256(repr((reply.seen, named, reading.assent)).encode()).hexdigest()[:16]
    first = reply.original is not None and reply.original.kind != Kind.ANSWER
    return first or limits.REPEATS.take(f"{player.pk}:{gist}")


def _follow_first_reply(reply: Reply) -> None:
    """An invitation comes in the inviter's language, and may be answered in another."""
    if (language := detect(reply.typed.lines, fewest_words=1)) not in (
        None,
        reply.player.effective_language,
    ):
        earlier = Inbound.objects.filter(replies_to__player=reply.player, pk__lt=reply.inbound.pk)
        if not earlier.exists():
            players.suggest_language(reply.player, language)


def _from_player(reply: Reply, reading: Reading) -> Answer:
    if reply.unreadable:
        why = Refusal.SEND_AGAIN(reason=reply.unreadable)
        return refused(why, Notice.NOT_READ, Outcome.OVER_LIMIT)
    if again := _ask_again_after_restore(reply, reading):
        return moving.name_the_rest(reply, reading, again)
    if reading.assent and reply.question and isinstance(reply.question.asked, AboutAnAddress):
        return moving.name_the_rest(reply, reading, _settle_address(reply, reading))
    if reply.proof is Proof.ALIAS and not _is_known(reply, reply.inbound.sender):
        return _ask_the_player(reply)
    return dispatch.act_on(reply, reading)


def _ask_again_after_restore(reply: Reply, reading: Reading) -> Answer | None:
    if not (reply.may_be_a_repeat and reading.assent and reply.open_question):
        return None
    return Answer(Message.saying(Why.RESTORED()), reply.open_question, outcome=Outcome.ASKED)


def _only_game(player: Player) -> Game | None:
    seats = player.seats.filter(left_at=None, game__state__in=Game.RUNNING)
    running = list(seats.values_list("game_id", flat=True)[:2])
    return Game.lock(running[0]) if len(running) == 1 else None


def _without_token(reply: Reply) -> Answer:
    """A From line proves nothing, so this only shows things, or asks."""
    if not reply.inbound.sender:
        return no_answer(Outcome.UNKNOWN_SENDER, "no From address to answer")
    if not strangers.deserves_an_answer(reply):
        return no_answer(Outcome.JUNK, "")
    reply.player = players.find_or_add(reply.inbound.sender)
    if not reply.player.consented:
        players.suggest_language(reply.player, strangers.language_of(reply))
    if reply.inbound.token and reply.may_be_a_repeat:
        answer = refused(Refusal.LOST_IN_RESTORE(), Notice.NOT_PLAYED, Outcome.UNKNOWN_TOKEN)
        answer = answer._replace(send=limits.RESTORE_NOTICES.take(reply.player.email))
    elif reply.inbound.token:
        answer = refused(Refusal.UNKNOWN_TOKEN(), Notice.NOT_PLAYED, Outcome.UNKNOWN_TOKEN)
    else:
        try:
            answer = _first_contact(reply)
        except Refused as refusal:
            answer = refused(refusal.phrase)
    return queue_answer(reply, answer, limits.TOKENLESS_ANSWERS)


def _first_contact(reply: Reply) -> Answer:
    request = (
        None
        if reply.unreadable
        else new_clubs.first_request(reply) or new_games.first_request(reply)
    )
    if request:
        reply.game = _only_game(reply.player)
        return (
            moving.name_the_rest(reply, dispatch.read(reply), request)
            if reply.player.consented
            else request
        )
    if reply.player.consented or reply.unreadable:
        reply.game = _only_game(reply.player)
        return _from_player(reply, dispatch.read(reply))
    verbs = [command.verb for command in dispatch.read(reply).commands]
    return done(looking.rules(reply, "") if "rules" in verbs else looking.welcome())


# A token from an address that is not the player's. Nothing is played until that is settled.


def _is_alias(reply: Reply, sender: str) -> bool:
    """An address that we are asking about counts too, since forwarded mail is answered from there.

    The question went to the main address alone, so its token shows that the player got it.
    """
    question = reply.question
    asked = question and question.topic == Topic.ALIAS and question.address == sender
    return bool(question and asked and not question.answered) or _is_known(reply, sender)


def _is_known(reply: Reply, sender: str) -> bool:
    return not _objection(reply, sender) and reply.player.aliases.filter(email=sender).exists()


def _objection(reply: Reply, sender: str) -> Phrase | None:
    if not sender:
        return Refusal.NO_FROM()
    if reply.game and identity.belongs_to_another(reply.game, reply.player, sender):
        return Refusal.FROM_ANOTHER_PLAYER(address=sender)
    return None


def _seems_a_machine(reply: Reply) -> bool:
    """A machine names the player's address, encloses our mail, or starts a thread with no move."""
    reading, mail = dispatch.read(reply), reply.content
    asks = bool(reading.moves or reading.commands or reading.assent)
    if reply.unreadable or (asks and isinstance(reading, Understood)):
        return False
    named = reply.player.email in " ".join(reply.typed.lines).lower()
    encloses = any(part.get_content_maintype() == "message" for part in mime.own_parts(mail))
    tapped = reply.inbound.token in mime.header(mail, "subject").lower()
    replies = "in-reply-to" in mail or "references" in mail or reply.typed.quotes_us or tapped
    return (not replies and (named or not asks)) or ((named or encloses) and not asks)


def _ask_the_player(reply: Reply) -> Answer:
    sender = reply.inbound.sender
    if objection := _objection(reply, sender):
        return refused(objection, Notice.NOT_PLAYED, Outcome.UNKNOWN_SENDER)
    reading = dispatch.read(reply)
    said = Notice.IT_SAID(moves=describe(reading.moves)) if reading.moves else None
    message = Message.of(Notice.WAS_THAT_YOU).plus(joined((Notice.CAME_FROM(address=sender), said)))
    answer = asking(
        AddAlias(sender, _hold(reply), signature_hashes=sorted(reading.signature_hashes)),
        Ask.ALIAS.phrases(address=sender),
        message,
    )
    return answer._replace(outcome=Outcome.UNKNOWN_SENDER)


def _ask_the_new_address(reply: Reply) -> Answer:
    """Mail no longer reaches the player, so the address that wrote is asked to take over."""
    sender = reply.inbound.sender
    if objection := _objection(reply, sender):
        return no_answer(Outcome.UNKNOWN_SENDER, objection)
    try:
        address_changes.propose(reply.player, sender, reply.message_id, _hold(reply))
    except Refused as refusal:
        return no_answer(Outcome.UNKNOWN_SENDER, refusal.phrase)
    return no_answer(Outcome.UNKNOWN_SENDER, "asked to confirm the new address")


def _from_new_address(reply: Reply, original: Outbound) -> Answer:
    """This token went to an address that has not confirmed. It is good for a yes or a no."""
    if reply.inbound.sender != original.to or reply.unreadable:
        return no_answer(Outcome.UNKNOWN_SENDER, "not from the address being confirmed")
    reading = dispatch.read(reply)
    if reading.moves == (Undo(),) and reply.question and isinstance(reply.question.asked, MoveBack):
        reading = Understood(assent="yes")
    answer = _ask_again_after_restore(reply, reading) or (
        _settle_address(reply, reading) if reading.assent else refused(Refusal.YES_OR_NO())
    )
    if reply.player.email == original.to:
        return queue_answer(reply, answer, limits.ANSWERS)
    return queue_for_unconfirmed(reply, original, answer)


def _settle_address(reply: Reply, reading: Reading) -> Answer:
    """A yes adds the alias or moves the mail, and then the reply that was held is acted on."""
    if isinstance(reading, Unclear) and not questions.is_firm(reply, reading):
        return questions.ask_again(reply, reading)
    try:
        with transaction.atomic():
            question = questions.take(reply, reading)
            if reading.assent != "yes":
                return done(Message.of(Notice.IGNORED))
            asked = question.asked
            assert isinstance(asked, AboutAnAddress)
            address, held = asked.address, _resume(reply, asked.held)
            if held and (objection := _objection(held, address)):
                raise Refused(objection)
            game = held.game if held else None
            if question.topic == Topic.ALIAS:
                identity.add_alias(reply.player, address)
                news = Message.saying(Notice.ALIAS_ADDED(address=address))
            else:
                news = address_changes.confirm(reply.player, question, game.pk if game else None)
    except Refused as refusal:
        if (failed := reply.question) and failed.topic in _FROM_ELSEWHERE:
            Question.objects.filter(pk=failed.pk).update(answered=True)  # so it is not asked again
        return refused(refusal.phrase)
    if held is None:
        return done(news)
    answer = dispatch.act_on(held, dispatch.read(held))
    message = answer.message if answer.send else Message()
    return answer._replace(message=message.plus(*news.lines), game=answer.game or game, send=True)


def _hold(reply: Reply) -> dict[str, Any]:
    return {"mail": reply.original.pk if reply.original else None, "typed": reply.typed}


def _resume(reply: Reply, held: Mapping[str, Any] | None) -> Reply | None:
    """The reply that `_hold` stored, with no more rights than an alias has."""
    original = Outbound.objects.filter(pk=held["mail"]).first() if held else None
    if held is None or original is None:
        return None
    passages, doubt, quotes_us = held["typed"]
    own = [Passage(lines, Place(place)) for lines, place in passages]
    typed = TypedText(own, Reason(doubt) if doubt else None, quotes_us)
    game = Game.lock(original.game_id) if original.game_id else None
    return replace(reply, proof=Proof.ALIAS, original=original, game=game, typed=typed)
