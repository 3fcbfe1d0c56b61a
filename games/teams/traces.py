"""Erases a person from rows that are not their own.

A row is theirs by their id, their address, or a team or club that they were in. No name is searched
for, since somebody else may have the same.
"""

import json
import re
from collections.abc import Iterable
from email import message_from_bytes
from functools import reduce
from operator import or_
from string import ascii_uppercase
from typing import Any
from urllib.parse import unquote

from django.db.models import Q, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from games import languages
from games.models import (
    Alias,
    Club,
    Inbound,
    Invitation,
    Member,
    Note,
    Outbound,
    Pause,
    Player,
    Question,
    Receipt,
    Remark,
    Seat,
    Talk,
    Team,
)
from games.models.player import FORMER_NAME
from games.outbound import emails
from games.teams import roster
from games.text import Term, listed
from games.text.phrases import to_json
from games.wording.clubs import ClubAsk

_ERASED = "\0"  # holds a name's place, so that no word of the stand-in is taken for a name


class Traces:
    """Made while the account is still whole, since that says what to look for and where."""

    def __init__(self, player: Player) -> None:
        self.player, self._stand_in = player, _("a former player")
        earlier = list(player.earlier_details.values_list("email", "name"))
        once_theirs = {player.email, *(email for email, _ in earlier if email)}
        accounts = Player.objects.filter(email__in=once_theirs).exclude(pk=player.pk)
        in_use = accounts.filter(Q(consented=True) | Q(seats__isnull=False))
        self.addresses = once_theirs - set(in_use.values_list("email", flat=True))
        # Rows for their other addresses, which were made when somebody wrote or invited them.
        self.placeholders = list(accounts.filter(email__in=self.addresses))
        self.names = {str(player), *(name for _, name in earlier if name)}
        self.names |= {str(Player(email=email)) for email in self.addresses}
        any_address = _any_of(self.addresses)
        self._address = re.compile(rf"(?<![\w.+-])(?:{any_address})(?![\w-]|\.\w)", re.IGNORECASE)
        self._invitations = Invitation.objects.filter(player__in=[player, *self.placeholders])
        # A new team is named after all who are invited.
        teams = Q(players=player) | Q(pk__in=self._invitations.values("proposal__game__team"))
        self._teams = set(Team.objects.filter(teams).values_list("id", flat=True))
        members = Member.objects.filter(player__in=[player, *self.placeholders])
        theirs = Q(pk__in=members.values("club")) | Q(
            pk__in=player.seats.values("game__round__club")
        )
        self._clubs = set(Club.objects.filter(theirs).values_list("id", flat=True))
        self._acquaintances = self._find_acquaintances()
        # Mail about no game, such as an invitation or news of a team, may name any acquaintance.
        self._about_them = (
            Q(game__team__in=self._teams) | Q(game__round__club__in=self._clubs) | Q(game=None)
        )

    def erase(self) -> None:
        self._erase_from_team_names()
        self._erase_from_club_names()
        self._erase_from_mail_sent()
        self._erase_from_mail_received()
        self._erase_from_questions()
        self._erase_from_what_others_wrote()
        self._erase_from_receipts()
        Alias.objects.filter(email__in=self.addresses).delete()
        Player.objects.filter(pk__in=[row.pk for row in self.placeholders]).delete()

    def _find_acquaintances(self) -> set[int]:
        """Those whose mail may name the person."""
        player = self.player
        theirs = Q(proposal__starter=player) | Q(proposal__in=self._invitations.values("proposal"))
        invited = Invitation.objects.filter(theirs).values_list("player", "proposal__starter")
        asked = Outbound.objects.filter(question__in=self._questions_with_address())
        refused = Inbound.objects.filter(self._has_address("detail"))
        others = Q(teams__in=self._teams) | Q(email__in=refused.values("sender"))
        tables = Seat.objects.filter(game__round__club__in=self._clubs)
        return {
            *Member.objects.filter(club__in=self._clubs).values_list("player", flat=True),
            *tables.values_list("player", flat=True),
            *Player.objects.filter(others).values_list("id", flat=True),
            *asked.values_list("player", flat=True),
            *(number for pair in invited for number in pair),
        } - {player.pk}

    def _erase_from_team_names(self) -> None:
        for team in Team.objects.filter(Q(pk__in=self._teams) | Q(players=self.player)).distinct():
            others = {str(other) for other in team.players.exclude(pk=self.player.pk)}
            with translation.override(_language_of(team)):
                stand_in, opening = _("a former player"), _(FORMER_NAME)
            name = re.sub(stand_in, _ERASED, team.name, flags=re.IGNORECASE)
            for own in sorted(self.names, key=len, reverse=True):
                pattern = re.compile(_in_a_team_name(own))
                mentions = len(pattern.findall(name)) - (own in others)  # a namesake keeps theirs
                name = pattern.sub(_ERASED, name, mentions) if mentions > 0 else name
            name = name.replace(_ERASED, stand_in)
            team.name = re.sub(f"^{stand_in}", opening, name)[: roster.LONGEST_NAME]
            team.save(update_fields=["name"])

    def _erase_from_club_names(self) -> None:
        """Only from the name that we give a club whose founder chose none."""
        for club in Club.objects.filter(pk__in=self._clubs):
            for code in languages.codes():
                with translation.override(code):
                    if club.name in {ClubAsk.USUAL_NAME(name=name[:20]) for name in self.names}:
                        club.name = ClubAsk.USUAL_NAME(name=_("a former player"))
                        club.save(update_fields=["name"])

    def _erase_from_mail_sent(self) -> None:
        """A copy is forgotten early, as it would be anyway. Waiting mail is reworded."""
        mails = Outbound.objects.filter(player__in=self._acquaintances)
        kept = mails.filter(copy__isnull=False, wake_at=None)
        kept.filter(self._about_them).update(copy=None)
        copies = kept.values_list("id", "copy").iterator()
        naming = [pk for pk, copy in copies if self._address.search(_text_of_copy(copy))]
        _in_chunks(Outbound.objects.all(), naming, copy=None)
        for mail in mails.exclude(message=None):
            mails.filter(pk=mail.pk).update(message=self._without_person(mail.message))
        Outbound.objects.filter(to__in=self.addresses, wake_at=None).update(to="", error="")
        for pause in Pause.objects.all():
            pause.reason = self._address.sub("", pause.reason)
            pause.save(update_fields=["reason"])

    def _erase_from_mail_received(self) -> None:
        """Somebody else's mail that is not read yet may hold a move, and is left alone."""
        read = Inbound.objects.filter(wake_at=None)
        read.filter(sender__in=self.addresses).update(raw=None, sender="", detail="")
        senders = Player.objects.filter(pk__in=self._acquaintances).values("email")
        theirs = Q(replies_to__player__in=self._acquaintances) | Q(sender__in=senders)
        read.filter(theirs, self._about_them).update(raw=None, detail="")
        kept = read.filter(theirs, raw__isnull=False).values_list("id", "raw", "detail")
        naming = [
            pk
            for pk, raw, detail in kept.iterator(chunk_size=20)
            if self._address.search(f"{detail}\n{_text_of_raw(bytes(raw or b''))}")
        ]
        _in_chunks(read, naming, raw=None, detail="")

    def _erase_from_questions(self) -> None:
        """A question that names them lapses, since a reworded one might do something else."""
        asked = Outbound.objects.filter(player__in=self._acquaintances).values("question")
        theirs = Question.objects.filter(pk__in=asked, kept_since__isnull=False)
        for question in theirs | self._questions_with_address():
            text = json.dumps([question.phrases, question.details], ensure_ascii=False)
            if self._address.search(text) or question.phrases != self._without_person(
                question.phrases
            ):
                if question.address in self.addresses:
                    question.change(address="")
                question.forget()

    def _erase_from_what_others_wrote(self) -> None:
        """Their words stay, but for the person's addresses."""
        for model in (Note, Remark, Talk):
            rows: QuerySet[Any] = model.objects.filter(self._has_address("text"))
            for row in rows:
                row.text = self._address.sub(self._stand_in, row.text)
                row.save(update_fields=["text"])

    def _questions_with_address(self) -> QuerySet[Question]:
        return Question.objects.filter(self._has_address("phrases") | self._has_address("details"))

    def _has_address(self, field: str) -> Q:
        # SQLite keeps JSON with its non-ASCII letters escaped.
        spellings = {*self.addresses, *(json.dumps(one).strip('"') for one in self.addresses)}
        return reduce(or_, (Q(**{f"{field}__icontains": text}) for text in spellings))

    def _erase_from_receipts(self) -> None:
        Receipt.objects.filter(player__in=self._acquaintances).update(messages=[])
        for receipt in Receipt.objects.all():
            if self._address.search(
                unquote(f"{receipt.location} {receipt.messages} {receipt.cookies}")
            ):
                receipt.delete()

    def _without_person(self, stored: Any) -> Any:
        """Stored wording, with the person gone from its text. Its codes stay as they are."""
        match stored:
            case str():
                return self._address.sub(self._stand_in, stored)
            case {"person": self.player.pk}:
                return to_json(Term(FORMER_NAME))
            case list():
                return list(map(self._without_person, stored))
            case dict():
                return {k: v if k == "code" else self._without_person(v) for k, v in stored.items()}
        return stored


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


def _language_of(team: Team) -> str:
    """That of the "and" in its name, or else of its first member."""
    for code in languages.codes():
        if any(_joint(code, last) in team.name for last in "AI"):
            return code
    first = team.players.order_by("id").first()
    return first.effective_language if first else languages.ENGLISH


def _is_initial(name: str) -> bool:
    """a.smith@example.org is called A, which is also a word."""
    return len(name) == 1 and name.isascii()


def _in_a_team_name(name: str) -> str:
    if _is_initial(name):
        joints = {_joint(code, last) for code in languages.codes() for last in ascii_uppercase}
        after = "|".join(f"(?<={re.escape(joint)})" for joint in joints)
        return rf"(?:^|(?<=, )|{after}){re.escape(name)}(?=,|{_any_of(joints)}|$)"
    return rf"(?i)(?<!\w){re.escape(name)}(?!\w)"


def _joint(language: str, last: str) -> str:
    """What comes before the last name of a list: " and " in English."""
    with translation.override(language):
        return listed(["", last]).removesuffix(last)


def _in_chunks(rows: QuerySet[Any], ids: list[int], **changes: object) -> None:
    for start in range(0, len(ids), 500):
        rows.filter(pk__in=ids[start : start + 500]).update(**changes)


def _text_of_copy(copy: bytes | memoryview | None) -> str:
    email = emails.unpack(copy)
    return f"{email.subject}\n{email.body}"


def _text_of_raw(raw: bytes) -> str:
    """The headers and every part's bytes, in both of the charsets that most mail uses."""
    try:
        parts = [part.get_payload(decode=True) for part in message_from_bytes(raw).walk()]
    except RecursionError:
        parts = []
    whole = b"\n".join([raw, *(part for part in parts if isinstance(part, bytes))])
    return f"{whole.decode(errors='replace')}\n{whole.decode('cp1252', errors='replace')}"
