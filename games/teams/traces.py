"""Finds a person's names and addresses in rows that are not their own, and erases them."""

import json
import re
from collections.abc import Iterable
from email import message_from_bytes
from functools import reduce
from operator import or_
from string import ascii_uppercase
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from games import languages
from games.models import (
    Alias,
    Inbound,
    Invitation,
    Note,
    Outbound,
    Pause,
    Player,
    Question,
    Receipt,
    Remark,
    Talk,
    Team,
)
from games.models.player import FORMER_NAME
from games.outbound import emails
from games.teams import roster
from games.text import listed

_ERASED = "\0"  # holds a name's place, so that no word of the stand-in is taken for a name


class Traces:
    """Made while the account is still whole, since that says what to look for and where."""

    def __init__(self, player: Player) -> None:
        self.player, self._stand_in = player, _("a former player")
        self._opening = _(FORMER_NAME)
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
        any_name = _any_of(name for name in self.names if not _is_initial(name))
        self._name = re.compile(rf"(?<!\w)(?:{any_name})(?![\w@])")
        self._invitations = Invitation.objects.filter(player__in=[player, *self.placeholders])
        # A new team is named after all who are invited.
        teams = Q(players=player) | Q(pk__in=self._invitations.values("proposal__game__team"))
        self._teams = set(Team.objects.filter(teams).values_list("id", flat=True))
        self._acquaintances = self._find_acquaintances()

    def erase(self) -> None:
        self._erase_from_team_names()
        self._erase_from_mail_sent()
        self._erase_from_mail_received()
        self._erase_from_questions()
        self._erase_from_what_others_wrote()
        receipts = Receipt.objects.filter(
            Q(player__in=self._acquaintances) | self._has_address("location")
        )
        for receipt in receipts:
            receipt.messages = self._without_person(receipt.messages)
            receipt.location = self._address.sub("", receipt.location)
            receipt.save(update_fields=["messages", "location"])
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
        return {
            *Player.objects.filter(others).values_list("id", flat=True),
            *asked.values_list("player", flat=True),
            *(number for pair in invited for number in pair),
        } - {player.pk}

    def _erase_from_team_names(self) -> None:
        for team in Team.objects.filter(Q(pk__in=self._teams) | Q(players=self.player)).distinct():
            others = {str(other) for other in team.players.exclude(pk=self.player.pk)}
            name = re.sub(self._stand_in, _ERASED, team.name, flags=re.IGNORECASE)
            for own in sorted(self.names, key=len, reverse=True):
                pattern = re.compile(_in_a_team_name(own))
                mentions = len(pattern.findall(name)) - (own in others)  # a namesake keeps theirs
                name = pattern.sub(_ERASED, name, mentions) if mentions > 0 else name
            name = name.replace(_ERASED, self._stand_in)
            team.name = re.sub(f"^{self._stand_in}", self._opening, name)[: roster.LONGEST_NAME]
            team.save(update_fields=["name"])

    def _erase_from_mail_sent(self) -> None:
        """A copy is forgotten early, as it would be anyway. Waiting mail is reworded."""
        mails = Outbound.objects.filter(player__in=self._acquaintances)
        kept = mails.filter(copy__isnull=False, wake_at=None).values_list("id", "copy")
        naming = [pk for pk, copy in kept.iterator() if self._is_in(_text_of_copy(copy))]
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
        kept = read.filter(theirs, raw__isnull=False).values_list("id", "raw", "detail")
        naming = [
            pk
            for pk, raw, detail in kept.iterator(chunk_size=20)
            if self._is_in(f"{detail}\n{_text_of_raw(bytes(raw or b''))}")
        ]
        _in_chunks(read, naming, raw=None, detail="")

    def _erase_from_questions(self) -> None:
        """A question that names them lapses, since a reworded one might do something else."""
        asked = Outbound.objects.filter(player__in=self._acquaintances).values("question")
        theirs = Question.objects.filter(pk__in=asked, kept_since__isnull=False)
        for question in theirs | self._questions_with_address():
            if self._is_in(question.prompt + json.dumps(question.details, ensure_ascii=False)):
                if question.details.get("address") in self.addresses:
                    question.details["address"] = ""
                question.forget()

    def _erase_from_what_others_wrote(self) -> None:
        """Their words stay, but for the person's addresses."""
        for model in (Note, Remark, Talk):
            rows: QuerySet[Any] = model.objects.filter(self._has_address("text"))
            for row in rows:
                row.text = self._address.sub(self._stand_in, row.text)
                row.save(update_fields=["text"])

    def _questions_with_address(self) -> QuerySet[Question]:
        return Question.objects.filter(self._has_address("prompt") | self._has_address("details"))

    def _has_address(self, field: str) -> Q:
        return reduce(or_, (Q(**{f"{field}__icontains": address}) for address in self.addresses))

    def _is_in(self, text: str) -> bool:
        return bool(self._address.search(text) or self._name.search(text))

    def _without_person(self, stored: Any) -> Any:
        """Stored wording, with the person gone from its text. Its codes stay as they are."""
        match stored:
            case str():
                return self._name.sub(self._stand_in, self._address.sub(self._stand_in, stored))
            case list():
                return list(map(self._without_person, stored))
            case dict():
                return {k: v if k == "code" else self._without_person(v) for k, v in stored.items()}
        return stored


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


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
