"""A mail that has come in: what it says, who sent it, and which game it is about."""

import re
from dataclasses import dataclass, field, replace
from email.message import EmailMessage
from enum import Enum, auto

from django.conf import settings

from games.clubs import members
from games.inbound import machines, mime
from games.inbound.quotes import OurCopy
from games.inbound.typed_text import extract_typed_text
from games.models import Club, Game, Inbound, Outbound, Player, Question, Team, Topic
from games.models.question import AboutAMail, PlayMoves
from games.outbound import emails
from games.reading.commands import is_keyword
from games.reading.inputs import ReadingContext, TypedText
from games.reading.results import Reading, Reason
from games.reading.vocabulary import lexicon_of
from games.rules import HouseRule, Phase, fold, read_move
from games.text import Phrase, megabytes
from games.wording import Refusal, Refused, Scene
from games.wording.clubs import ClubRefusal

CONFIRMED_BEFORE_OFFER = 3  # proposals in a row, after which `fewer questions` is offered
_INVITING = (Topic.INVITATION, Topic.START, Topic.FOUND_CLUB, Topic.JOIN_CLUB)


class Proof(Enum):
    FULL = auto()  # a token, from the player's main address
    ALIAS = auto()  # a token, from an address that may only move
    NONE = auto()  # a From line alone


@dataclass
class Reply:
    inbound: Inbound
    content: EmailMessage
    original: Outbound | None  # our mail that it answers
    player: Player  # whom that went to; without a token, whom From names
    message_id: str  # what our answer is in reply to; blank for a mail of its own
    typed: TypedText = field(default_factory=TypedText)
    full_name: str = ""  # from the From header
    own_names: frozenset[str] = frozenset()
    machine: str | None = None  # the evidence that no person wrote it
    suspicion: str | None = None  # weaker evidence of that, which a move in the mail outweighs
    unreadable: Phrase | None = None  # the reason, if it cannot be read
    game: Game | None = None  # locked
    proof: Proof = Proof.NONE
    confirmed: bool = False  # they have said yes to what is being done

    @property
    def seen(self) -> int | None:
        """How many moves had been made in the position that they were looking at."""
        original, game = self.original, self.game
        return original.move_count if original and game and original.game_id == game.pk else None

    @property
    def acts_on(self) -> int | None:
        """Like `seen`, but what they have said yes to is meant for the present position."""
        return self.game.move_count if self.game and self.confirmed else self.seen

    @property
    def may_be_a_repeat(self) -> bool:
        """Whether it may have been acted on, and even taken back, before a restore."""
        return self.inbound.before_restore

    @property
    def scene(self) -> Scene | None:
        return self.game.scene_for(self.player) if self.game else None

    @property
    def question(self) -> Question | None:
        return self.original.question if self.original and self.original.question_id else None

    @property
    def open_question(self) -> Question | None:
        question, game = self.question, self.game
        return question if question and question.stands(game) else None

    def rest_of_mail(self, reading: Reading) -> AboutAMail:
        """The unsent talk and the digests to store with a question, those of a yes's included."""
        question = self.open_question if reading.assent == "yes" else None
        talk, signature_hashes = (
            (question.talk, question.asked.signature_hashes) if question else ("", ())
        )
        talk = "\n".join(filter(None, (talk, reading.talk)))
        offered = self.game and not self.game.computer and self.proof is not Proof.ALIAS
        return AboutAMail(
            talk if offered else "",
            signature_hashes=sorted({*reading.signature_hashes, *signature_hashes}),
        )

    def require_game(self) -> Game:
        if self.game is None:
            raise Refused(Refusal.WHICH_GAME())
        return self.game

    def require_team(self) -> Team:
        if self.game:
            return self.game.require_team()
        seats = self.player.seats.filter(game__round=None).select_related("game__team")
        if (seat := seats.order_by("id").last()) is None:
            raise Refused(Refusal.NO_TEAM())
        return seat.game.require_team()

    @property
    def club(self) -> Club | None:
        """The one that the mail being answered was about."""
        original = self.original
        if original and not original.club_id and original.game and original.game.round:
            return original.game.round.club
        return original.club if original else None

    def require_club(self) -> Club:
        """One that the player is in: that of the mail being answered, or else their only one."""
        theirs = members.clubs_of(self.player)
        if club := self.club:
            members.membership(club, self.player)
        elif len(theirs) != 1:
            raise Refused(ClubRefusal.WHICH_CLUB(clubs=theirs) if theirs else ClubRefusal.NO_CLUB())
        return club or theirs[0]

    def reading_context(self) -> ReadingContext:
        question, standing, scene = self.question, self.open_question, self.scene
        asked = standing.asked if standing else None
        context = ReadingContext(
            language=self.player.effective_language,
            own_names=self.own_names,
            boilerplate=frozenset(self.player.boilerplate.split()),
            is_their_club=lambda name: bool(members.clubs_called(self.player, name)),
            asked=question is not None,
            invited=question is not None and question.topic in _INVITING,
            asked_moves=tuple(map(read_move, asked.moves if isinstance(asked, PlayMoves) else ())),
            asked_hashes=frozenset(asked.signature_hashes if asked else ()),
            sounds_automatic=self.suspicion is not None,
            fewer_questions=self.player.fewer_questions,
            offered_fewer_questions=self.player.confirmed_in_a_row >= CONFIRMED_BEFORE_OFFER,
        )
        if self.game is None or scene is None:
            return context
        position, view = scene.position, scene.view
        return replace(
            context,
            board=position.words,
            board_language=self.game.language,
            open_words=position.visible if view.must_clue else position.open_to(view.side),
            guessing=view.must_guess,
            cluing=view.must_clue,
            may_stop=position.phase is Phase.GUESS and bool(position.turns[-1].guesses),
            over=position.over,
            lost=position.phase is Phase.LOST,
            phrases=HouseRule.PHRASES in position.house_rules,
            clues=frozenset(fold(turn.word) for turn in position.turns),
            other_names=_name_words(context.language, *(str(x.player) for x in self.game.seated)),
        )


def parse_reply(inbound: Inbound) -> Reply:
    """This is the slow part of reading, so it happens outside transactions."""
    if inbound.oversize:
        limit = Refusal.TOO_LARGE(size=megabytes(settings.DUET_MAX_SIZE))
        return unreadable_reply(inbound, Refusal.PAST_A_LIMIT(limit=limit))
    try:
        content = mime.parse(bytes(inbound.raw or b""))
    except mime.UnreadableMail as problem:
        return unreadable_reply(inbound, problem.phrase)
    copy = _our_copy(inbound.replies_to)
    reply = _screened(inbound, content, copy.subject)
    if reply.machine or machines.is_unsubscribe_button(content):
        return reply
    language = reply.player.effective_language
    name = reply.full_name = mime.author(content)[0]
    known_as = str(reply.player) if reply.original else ""
    fallback = known_as, re.split(r"[@+]", inbound.sender)[0]
    reply.own_names = _name_words(language, *([name] if name and "@" not in name else fallback))
    reply.typed = extract_typed_text(content, copy, reply.own_names)
    if machines.has_precedence(content):
        reply.suspicion, reply.typed = (
            "Precedence",
            reply.typed._replace(doubt=reply.typed.doubt or Reason.BULK),
        )
    elif machines.sounds_automatic(reply.typed, language):
        reply.suspicion = "its wording"
    if not any(reply.typed.lines):
        reply.unreadable = _unopened_wrapping(content)
    return reply


def unreadable_reply(inbound: Inbound, why: Phrase) -> Reply:
    headers = mime.parse_headers(bytes(inbound.raw or b""))
    return replace(_screened(inbound, headers, ""), unreadable=why)


def _unopened_wrapping(content: EmailMessage) -> Phrase | None:
    for part in mime.own_parts(content):
        kind, name = part.get_content_type(), mime.file_name(part).lower()
        if kind.endswith("ms-tnef") or name == "winmail.dat":
            return Refusal.IN_WINMAIL()
        if kind.endswith(("pkcs7-mime", "/encrypted")) or name == "smime.p7m":
            return Refusal.ENCRYPTED()
    return None


def _screened(inbound: Inbound, content: EmailMessage, our_subject: str) -> Reply:
    original = inbound.replies_to
    player = original.player if original else Player(email=inbound.sender)
    machine = machines.by_headers(content, inbound.sender, inbound.null_sender, our_subject)
    machine = machine or machines.by_parts(content)
    if machines.has_precedence(content) and (
        inbound.sender != player.email or "list-unsubscribe" in content
    ):
        machine = machine or "Precedence"
    return Reply(inbound, content, original, player, mime.message_id(content), machine=machine)


def _our_copy(original: Outbound | None) -> OurCopy:
    language = original.player.effective_language if original else settings.DUET_LANGUAGE
    if original is None or not original.copy:
        return OurCopy(language=language)
    email = emails.unpack(original.copy)
    return OurCopy(str(email.subject), str(email.body), emails.html_of(email), language)


def _name_words(language: str, *names: str) -> frozenset[str]:
    words = {fold(word) for name in names for word in re.findall(r"[^\W\d_]{2,}", name[:200])}
    lexicon = lexicon_of(language)
    known = (w for w in words if w in lexicon.kinds or lexicon.caution.search(w))
    return frozenset(w for w in words - set(known) if not is_keyword(w, language))
