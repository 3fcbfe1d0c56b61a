"""The questions that our mail asks. Each kind is a type, which says what a yes does."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, ClassVar, get_args

from django.db import models
from django.utils import timezone

from games.models.game import Game
from games.models.invitation import Invitation
from games.text import Phrase
from games.text.phrases import to_json


class Topic(models.TextChoices):
    MOVES = "moves"
    COMMANDS = "commands"
    PASS_ON = "pass-on"
    START = "start"
    INVITATION = "invitation"
    RESEND = "resend"
    ALIAS = "alias"
    ADDRESS = "address"
    MOVE_BACK = "move-back"
    COMPUTER = "computer"
    NEWCOMER = "newcomer"
    FOUND_CLUB = "found-club"
    JOIN_CLUB = "join-club"


@dataclass(frozen=True)
class _Kind:
    """Every field has a default, since a question that has been forgotten keeps none."""

    topic: ClassVar[Topic]
    needs_plain_yes: ClassVar[bool] = True  # otherwise any talk may follow the yes
    open_to_aliases: ClassVar[bool] = False
    is_about_play: ClassVar[bool] = False  # its answers have the higher limit
    is_asked_again: ClassVar[bool] = False  # below our answer to anything else
    # Digests of the lines of the mail that was asked about, and of what may be its signature.
    signature_hashes: Sequence[str] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class AboutAMail(_Kind):
    talk: str = ""  # what else the mail said, which "yes and tell" passes on


@dataclass(frozen=True)
class RunCommands(AboutAMail):
    """A yes carries out the commands, each of which is a verb and its argument."""

    topic = Topic.COMMANDS
    is_about_play = True
    commands: Sequence[Sequence[str]] = ()


@dataclass(frozen=True)
class PlayMoves(AboutAMail):
    """A yes plays the moves, which are written as in a record, and carries out the commands."""

    topic = Topic.MOVES
    open_to_aliases = is_about_play = True
    moves: Sequence[Mapping[str, Any]] = ()
    commands: Sequence[Sequence[str]] = ()


@dataclass(frozen=True)
class PassOn(AboutAMail):
    """A yes sends the talk to the other side. It is only an offer, so nothing waits for it."""

    topic = Topic.PASS_ON


@dataclass(frozen=True)
class StartGame(_Kind):
    """A yes sends the invitations."""

    topic = Topic.START
    needs_plain_yes = False
    is_about_play = is_asked_again = True
    request: Mapping[str, Any] = field(default_factory=dict)
    left_out: str = ""  # an option that was not known


@dataclass(frozen=True)
class AcceptInvitation(_Kind):
    """A yes accepts the question's invitation."""

    topic = Topic.INVITATION
    needs_plain_yes = False
    open_to_aliases = is_about_play = is_asked_again = True


@dataclass(frozen=True)
class ResendInvitation(_Kind):
    """A yes sends the question's invitation once more."""

    topic = Topic.RESEND
    needs_plain_yes = False


@dataclass(frozen=True)
class AboutAnAddress(_Kind):
    address: str = ""
    held: Mapping[str, Any] | None = None  # a reply from there, which is acted on after a yes


@dataclass(frozen=True)
class AddAlias(AboutAnAddress):
    """A yes lets the address make moves."""

    topic = Topic.ALIAS
    open_to_aliases = True


@dataclass(frozen=True)
class ChangeAddress(AboutAnAddress):
    """A yes from the new address moves the player's mail there."""

    topic = Topic.ADDRESS
    replaces: str = ""


@dataclass(frozen=True)
class MoveBack(AboutAnAddress):
    """A yes from the old address takes the account back."""

    topic = Topic.MOVE_BACK


@dataclass(frozen=True)
class SeatComputer(_Kind):
    """A yes lets the computer take the side over, if the same seats are still taken."""

    topic = Topic.COMPUTER
    side: str = ""
    seated: Sequence[int] = ()
    by: int | None = None  # who proposed it, and is told of a no


@dataclass(frozen=True)
class SeatNewcomer(_Kind):
    """A yes lets the newcomer join the reader's side of a running game."""

    topic = Topic.NEWCOMER
    side: str = ""
    newcomer: int = 0


@dataclass(frozen=True)
class FoundClub(_Kind):
    """A yes founds the club, and invites the guests."""

    topic = Topic.FOUND_CLUB
    needs_plain_yes = False
    is_about_play = is_asked_again = True
    name: str = ""
    guests: Sequence[str] = ()


@dataclass(frozen=True)
class JoinClub(_Kind):
    """A yes joins the club, if the code is still its code. Without one, it is an invitation."""

    topic = Topic.JOIN_CLUB
    needs_plain_yes = False
    is_about_play = is_asked_again = True
    club: int = 0
    join_code: str = ""


Asked = (
    PlayMoves
    | RunCommands
    | PassOn
    | StartGame
    | AcceptInvitation
    | ResendInvitation
    | AddAlias
    | ChangeAddress
    | MoveBack
    | SeatComputer
    | SeatNewcomer
    | FoundClub
    | JoinClub
)
_TYPES: dict[str, type[Asked]] = {kind.topic: kind for kind in get_args(Asked)}


class Question(models.Model):
    topic = models.CharField(max_length=16, choices=Topic)
    phrases = models.JSONField(default=list)  # its lines, the headline first
    details = models.JSONField(default=dict)  # the fields of its topic's type
    invitation = models.ForeignKey(Invitation, models.CASCADE, null=True, related_name="+")
    move_count = models.PositiveSmallIntegerField(null=True)  # if set, a newer move cancels it
    answered = models.BooleanField(default=False)
    kept_since = models.DateTimeField(null=True, db_index=True)  # null: it holds nothing of a mail

    @classmethod
    def ask(cls, asked: Asked, lines: Sequence[Phrase], **fields: Any) -> "Question":
        fields |= {"phrases": to_json(lines), "details": asdict(asked)}
        kept_since = (
            None if isinstance(asked, AcceptInvitation | ResendInvitation) else timezone.now()
        )
        return cls.objects.create(topic=asked.topic, kept_since=kept_since, **fields)

    @property
    def asked(self) -> Asked:
        return _TYPES[self.topic](**self.details)

    def change(self, **fields: Any) -> None:
        self.details = asdict(replace(self.asked, **fields))
        self.save(update_fields=["details"])

    def reword(self, lines: Sequence[Phrase]) -> None:
        self.phrases = to_json(lines)
        self.save(update_fields=["phrases"])

    def forget(self) -> None:
        """Closes it, and drops all that was copied from a mail but an address."""
        asked = self.asked
        self.details = {"address": asked.address} if isinstance(asked, AboutAnAddress) else {}
        self.phrases, self.answered, self.kept_since = [], True, None
        self.save()

    @property
    def lines(self) -> list[Phrase]:
        return list(map(Phrase.from_json, self.phrases))

    @property
    def talk(self) -> str:
        return asked.talk if isinstance(asked := self.asked, AboutAMail) else ""

    @property
    def address(self) -> str:
        return asked.address if isinstance(asked := self.asked, AboutAnAddress) else ""

    @property
    def is_offer(self) -> bool:
        return self.topic == Topic.PASS_ON

    def stands(self, game: Game | None) -> bool:
        overtaken = game is not None and self.move_count not in (None, game.move_count)
        return not (self.answered or overtaken or self.lapse)

    @property
    def lapse(self) -> Phrase | None:
        """Why the invitation that it is about can no longer be answered."""
        return self.invitation.lapse if self.invitation else None
