"""A wish to play with certain people, before anyone has been written to."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction

from games.accounts import identity, mailboxes, players
from games.models import Kind, Player, Question
from games.models.player import COMPUTER_NAME
from games.models.question import StartGame
from games.outbound import limits, outbox
from games.outbound.outbox import Answer
from games.play import computer
from games.play.seats import MOST_ON_A_SIDE
from games.teams.terms import Terms
from games.text import Phrase, Term, addresses
from games.text.addresses import COMPUTER
from games.wording import Ask, Message, Notice, Refusal, Refused, Wish


class Request(NamedTuple):
    partners: tuple[str, ...]  # the other side
    teammates: tuple[str, ...] = ()  # the starter's own side
    terms: Terms = Terms()

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Request":
        terms = Terms.from_json(stored["terms"])
        return cls(tuple(stored["partners"]), tuple(stored["teammates"]), terms)

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"terms": self.terms._asdict()}


def may_start(address: str) -> bool:
    """With an ordinary mailbox, an empty list of starters admits nobody."""
    return is_listed(address) if settings.DUET_STARTERS else not settings.IMAP_URL


def is_listed(address: str) -> bool:
    starters = settings.DUET_STARTERS
    return addresses.mailbox(address) in starters or f"@{address.rpartition('@')[2]}" in starters


def check(starter: str, request: Request) -> Request:
    """`request` with its addresses cleaned, and repeats and the starter's own left out."""
    if not may_start(starter):
        raise Refused(Refusal.NOT_A_STARTER())
    partners, teammates = (
        tuple(dict.fromkeys(a for a in map(players.read_partner, group) if a != starter))
        for group in (request.partners, request.teammates)
    )
    if not partners:
        raise Refused(Refusal.NO_PARTNER())
    if COMPUTER in teammates or (COMPUTER in partners and partners[1:]):
        raise Refused(Refusal.COMPUTER_PLAYS_ALONE())
    if set(partners) & set(teammates):
        raise Refused(Refusal.BOTH_SIDES())
    if max(len(partners), len(teammates) + 1) > MOST_ON_A_SIDE:
        raise Refused(Refusal.SIDE_TOO_LARGE(most=MOST_ON_A_SIDE))
    for address in (starter, *partners, *teammates):
        identity.refuse_our_own(address)
    mailboxes.refuse_shared_addresses((starter, *teammates), partners)
    return Request(partners, teammates, request.terms)


def confirmation(starter: Player, request: Request) -> Answer:
    """Asks whether they really wrote. Of what was typed, only checked addresses are repeated."""
    request = check(starter.email, request)
    both = Wish.WITH_TEAMMATES(partners=request.partners, teammates=request.teammates)
    lines = Ask.START.phrases(
        players=both if request.teammates else request.partners, terms=request.terms.phrase
    )
    if COMPUTER in request.partners:
        if request.terms.language or not starter.consented:
            computer.check_words(request.terms.language or starter.effective_language)
        lines = lines if request.teammates else Ask.START_SOLO.phrases(terms=request.terms.phrase)
    question = Question.ask(StartGame(request.to_json()), lines)
    return Answer(Message.of(Notice.CONFIRM_GAME).plus(_sides(request)), question)


def _sides(request: Request) -> Phrase:
    partners = [Term(COMPUTER_NAME) if one == COMPUTER else one for one in request.partners]
    if request.teammates:
        return Notice.SIDES_WITH_TEAMMATES(teammates=request.teammates, partners=partners)
    return Notice.SIDES(partners=partners)


@transaction.atomic
def ask_from_the_web(address: str, request: Request, language: str | None = None) -> None:
    """For a visitor who is not signed in. It acts the same whether or not they have an account."""
    starter = players.find_or_add(players.read_address(address))
    players.suggest_language(starter, language)
    mail_to_a_visitor(starter, confirmation(starter, request))


def mail_to_a_visitor(starter: Player, answer: Answer) -> None:
    """Raises Refused past a limit."""
    if not limits.FRONT_PAGE.take(starter.email):
        raise Refused(Refusal.TOO_MANY_REQUESTS(most=limits.FRONT_PAGE.most))
    if (total := limits.STRANGERS_TOTAL).left() <= 0:
        raise Refused(Refusal.TRY_TOMORROW(reason=Refusal.SERVER_LIMIT(most=total.most)))
    if not starter.consented and (objection := limits.take_unasked(starter.email, total)):
        raise Refused(Refusal.TRY_TOMORROW(reason=objection))
    if starter.gets_mail and (starter.consented or not starter.refuses_invitations):
        outbox.queue(Kind.ANSWER, starter, answer.message, question=answer.question)
