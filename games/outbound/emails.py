"""Turns an outbox row into an email, which is kept as a copy and sent the same on every try."""

import json
import secrets
import zlib
from datetime import datetime
from email.charset import QP, Charset
from email.header import Header
from email.message import Message as MimeMessage
from email.mime.image import MIMEImage
from email.policy import Compat32
from email.utils import format_datetime

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.utils import dateformat, timezone, translation

from games.languages import ENGLISH
from games.models import Game, Kind, Map, Outbound, Player
from games.models.secrecy import heard_by
from games.outbound import links, reminders
from games.outbound.compose.layout import Picture
from games.outbound.compose.mail import compose
from games.outbound.compose.view import Ending, OnTheMap, Prompt, Recipient
from games.outbound.pictures import MapImage
from games.rules import Clue, Position, Side, Undo, read_move
from games.text import Phrase, one_line
from games.wording import Message, Notice
from missions.catalogue import START

_MOST_COURTESIES = 3
_UNSOLICITED = (Kind.REMINDER, Kind.NUDGE, Kind.INVITATION, Kind.PROBE, Kind.REPORT, Kind.OVERVIEW)


class _Unfolded(Compat32):
    """Keeps message ids and links on their header's first line, where mail apps look for them."""

    def fold_binary(self, name: str, value: str) -> bytes:
        return f"{name}: {value}\r\n".encode()  # beyond ASCII only in an address (RFC 6532)


_UNFOLDED = _Unfolded(linesep="\r\n")
_QUOTED_PRINTABLE = Charset("utf-8")
_QUOTED_PRINTABLE.body_encoding = QP


def build(
    mail: Outbound, message: Message, game: Game | None, seen: Position | None = None
) -> EmailMultiAlternatives:
    """In the active language. `seen` is the position in the reader's last mail of the game."""
    question, prompt = mail.question if mail.question_id else None, None
    if question and question.stands(game):
        prompt = Prompt(question.lines, question.talk, question.is_offer)
    elif question and not question.answered:
        message = Message.of(Notice.MOVED_ON)
    view = _recipient_view(mail, game, seen)
    subject, text, html, expect, picture = compose(message, prompt, view)

    if not settings.DUET_PLUS_ADDRESSES:  # for a mail app that sends no threading headers
        subject = f"{subject} [{mail.token}]"
    root = links.thread(game.code) if game else ""
    headers = {
        "Date": format_datetime(timezone.now()),
        "Message-ID": links.message_id(mail.token),
        "References": f"{root} {links.reference(mail.token)} {mail.in_reply_to}".strip(),
        "Auto-Submitted": "auto-replied" if mail.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "X-Duet-Expect": expect,
        "Content-Language": translation.get_language() or ENGLISH,
    }
    if mail.in_reply_to:
        headers["In-Reply-To"] = mail.in_reply_to
    if game:
        headers["X-Duet-Game"] = game.code
    if mail.kind in _UNSOLICITED:
        headers |= links.unsubscribe_headers(mail)
    to = mail.to or mail.player.email
    email = new_email(to, links.reply_address(mail.token), subject, text, html, headers)
    return _with_picture(email, picture) if picture else email


def _recipient_view(mail: Outbound, game: Game | None, seen: Position | None) -> Recipient:
    """The one step from a game, which holds both keys, to what the recipient may see."""
    player = mail.player
    stamp = _stamp(player.local(timezone.now()))
    habits = player.large_print, player.has_clued, player.has_guessed
    view = Recipient(links.mailto(mail.token), stamp, *habits)
    if game is None or (scene := game.scene_for(player)) is None:
        return view
    return view._replace(
        scene=scene,
        seen=seen,
        teammates=[str(one) for one in game.players(scene.view.side) if one.pk != player.pk],
        game_url=links.page(f"/games/{game.code}/"),
        has_signed_in=player.last_login is not None,
        courtesies=_courtesies(game, player),
        whereabouts=reminders.whereabouts(game.others(player)),
        deadline=game.round.deadline_for(player) if game.round else "",
        ending=_ending(game, player) if scene.position.over else None,
    )


def _courtesies(game: Game, reader: Player) -> list[Phrase]:
    """Those that have waited for this mail."""
    seat = game.seat_of(reader)
    if seat is None or seat.unsent_talk is None:
        return []
    waiting = reader.talk_read.filter(game=game, is_courtesy=True, pk__gte=seat.unsent_talk)
    said = heard_by(reader, waiting.select_related("player").order_by("-id")[:_MOST_COURTESIES])
    return [Notice.QUOTE(name=talk.player, text=one_line(text)) for talk, text in said][::-1]


def _stamp(now: datetime) -> str:
    if translation.get_language() == ENGLISH:  # the same, and quicker
        return f"{now:%d %b %Y, %H:%M:%S %Z}"
    # Translators: a format of Django's `date` filter.
    return dateformat.format(now, translation.gettext("d M Y, H:i:s T"))


def _ending(game: Game, reader: Player) -> Ending:
    said = heard_by(reader, game.remarks.select_related("player"))
    remarks = [(str(remark.player), text) for remark, text in said]
    standard = (game.turns, game.mistakes) == (START.turns, START.mistakes)
    on_the_map = _on_the_map(game) if game.team_id else None
    return Ending(standard, on_the_map, remarks, _withdrawn_clues(game), game.reasons)


def _on_the_map(game: Game) -> OnTheMap:
    present = Map.objects.filter(team=game.team_id).latest("number")
    won, won_before = present.won(), present.won(besides=game.pk)
    running = present.games.filter(state__in=Game.RUNNING).values_list("city", flat=True)
    playing = [] if game.score is None else list(running)
    return OnTheMap(game.mission, game.city, present.pk != game.map_id, won, won_before, playing)


def _withdrawn_clues(game: Game) -> list[tuple[int, Side, Clue]]:
    clues: list[Clue] = []
    withdrawn = []
    for side, fields in game.moves.values_list("side", "fields"):
        if isinstance(move := read_move(fields), Clue):
            clues.append(move)
        elif move == Undo():
            withdrawn.append((len(clues), Side(side), clues.pop()))
    return withdrawn


def new_email(
    to: str,
    reply_to: str,
    subject: str,
    text: str,
    html: str,
    headers: dict[str, str],
    sender: str = "",
) -> EmailMultiAlternatives:
    sender = sender or f"{links.SENDER_NAME} <{settings.DUET_ADDRESS}>"
    email = EmailMultiAlternatives(subject, text, sender, [to], headers=headers)
    email.reply_to = [f"{links.SENDER_NAME} <{reply_to}>"]
    email.attach_alternative(html, "text/html")
    return email


def _with_picture(email: EmailMultiAlternatives, picture: Picture) -> EmailMultiAlternatives:
    email.attach(MapImage(picture))
    email.mixed_subtype = "related"
    return email


def images_of(email: EmailMultiAlternatives) -> list[MIMEImage]:
    """Draws the map, if there is one, so call it outside any transaction."""
    for part in email.attachments:
        if isinstance(part, MapImage):
            part.draw()
    return [part for part in email.attachments if isinstance(part, MIMEImage)]


def html_of(email: EmailMultiAlternatives) -> str:
    return str(email.alternatives[0][0])


def reply_address_of(email: EmailMultiAlternatives) -> str:
    return str(email.reply_to[0]).rpartition("<")[2].removesuffix(">")


def as_bytes(email: EmailMultiAlternatives) -> bytes:
    """Django's own `message()` makes 8-bit parts, and encoded subjects past RFC 2047's limit."""
    subject, text, html = str(email.subject), str(email.body), html_of(email)
    if not subject.isascii() or "=?" in subject:
        subject = Header(subject, "utf-8", header_name="Subject").encode(" ", 76, "\r\n")
    if text.isascii():  # our symbols become entities, so that the HTML needs no encoding
        html = html.encode("ascii", "xmlcharrefreplace").decode()
    people = {"From": email.from_email, "To": email.to[0], "Reply-To": email.reply_to[0]}
    mime = MimeMessage(_UNFOLDED)
    for name, value in (people | {"Subject": subject} | email.extra_headers).items():
        mime[name] = value
    mime["MIME-Version"] = "1.0"
    mime["Content-Type"] = f'multipart/alternative; boundary="{secrets.token_hex(12)}"'
    for subtype, body in (("plain", text), ("html", html)):
        part = MimeMessage(_UNFOLDED)
        part["Content-Type"] = f"text/{subtype}; charset=utf-8"
        fits = body.isascii() and max(map(len, body.split("\n"))) < 990
        part.set_payload(
            body, None if fits else _QUOTED_PRINTABLE if subtype == "plain" else "utf-8"
        )
        images = images_of(email) if subtype == "html" else []
        mime.attach(_related(part, images) if images else part)
    return mime.as_bytes()


def _related(html: MimeMessage, images: list[MIMEImage]) -> MimeMessage:
    """The pictures belong to the HTML alone, so that a reader of the text is shown no file."""
    whole = MimeMessage(_UNFOLDED)
    boundary = secrets.token_hex(12)
    whole["Content-Type"] = f'multipart/related; type="text/html"; boundary="{boundary}"'
    for part in (html, *images):
        whole.attach(part)
    return whole


def pack(email: EmailMultiAlternatives) -> bytes:
    """A map is kept as the list of its cities, and drawn from that."""
    envelope = {"to": email.to[0], "sender": email.from_email, "reply_to": reply_address_of(email)}
    fields: dict[str, object] = {"subject": email.subject, "headers": email.extra_headers}
    for part in email.attachments:
        if isinstance(part, MapImage):
            fields["picture"] = part.picture.alt, part.picture.won, part.picture.playing
    rest = json.dumps(envelope | fields)
    whole = "\0".join((rest, str(email.body), html_of(email)))
    packer = zlib.compressobj(level=1, wbits=13, memLevel=5)  # small tables are quick to clear
    return packer.compress(whole.encode()) + packer.flush()


def unpack(copy: bytes | memoryview | None) -> EmailMultiAlternatives:
    rest, text, html = zlib.decompress(copy or b"").decode().split("\0")
    fields = json.loads(rest)
    alt, won, playing = fields.pop("picture", ("", (), ()))
    email = new_email(**fields, text=text, html=html)
    if not alt:
        return email
    language = email.extra_headers["Content-Language"]
    return _with_picture(email, Picture(alt, tuple(won), tuple(playing), language))
