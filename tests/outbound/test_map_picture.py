"""The map as an inline picture: on the wire, in stored copies, and quoted in replies."""

import json
import re
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from email.mime.image import MIMEImage
from html import escape

import pytest
from django.db import connection

from games.models import Outbound
from games.outbound import emails, pictures
from missions.atlas import picture
from tests.support.apps.draft import MOZILLA, OUTLOOK, Draft
from tests.support.apps.people import CLIENTS
from tests.support.apps.text import flatten, quoted, with_breaks
from tests.support.deals import ALICE, BOB, SALAD, WON
from tests.support.mail import Mail
from tests.support.server import Server

pytestmark = pytest.mark.slow


def images(mail):
    return [part for part in mail.message.walk() if part.get_content_maintype() == "image"]


def test_the_answer_to_map_has_the_picture_beside_its_html(office):
    office.game(WON)
    office.game(SALAD, mission="Berlin")
    mail = office.reply(BOB, "map")
    assert [part.get_content_type() for part in mail.message.walk()] == [
        *("multipart/alternative", "text/plain"),
        *("multipart/related", "text/html", "image/png"),
    ]
    (image,) = images(mail)
    assert image.get_content() == picture.png(["Prague"], ["Berlin"])
    assert image.get_content_disposition() == "inline"
    assert re.findall(r'<img src="([^"]*)" alt="([^"]*)"', mail.html) == [
        (f"cid:{image['Content-ID'][1:-1]}", "A map of your missions, with 1 of 26 cities won")
    ]
    width, height = map(int, re.search(r'<img .*width="(\d+)" height="(\d+)"', mail.html).groups())
    assert width / height == picture.SIZE[0] / picture.SIZE[1]
    assert all(city in mail.text for city in ("Prague", "Berlin", "Cairo", "Sydney"))
    assert len(mail.html.encode()) < 30_000
    assert mail.raw.isascii()
    assert not re.search(rb"(?<!\r)\n", mail.raw)


def test_a_win_has_the_map_and_says_what_it_shows(office):
    office.game(SALAD, mission="Prague")
    office.game(WON)
    for mail in (office.latest(ALICE), office.latest(BOB)):
        assert [image.get_content() for image in images(mail)] == [picture.png(["Prague"], [])]
        assert "your team has won 1 of the 26 cities: Prague." in mail.prose
        assert len(mail.html.encode()) < 30_000


@pytest.mark.parametrize("script", [SALAD, "a resign"])
def test_other_mail_has_no_picture(office, script):
    office.game(script)
    assert images(office.latest(BOB)) == []
    assert "<img" not in office.latest(BOB).html


@pytest.mark.parametrize("typed", ["stats\nmap", "map\nboard", "map\nnotes"])
def test_among_other_commands_the_map_is_shown_once(office, typed):
    office.game(WON)
    mail = office.reply(BOB, typed)
    assert (len(images(mail)), mail.html.count("<img")) == (1, 1)


def test_a_copy_keeps_the_picture_in_a_few_bytes_and_any_thread_can_send_it(office):
    office.game(WON)
    copy = bytes(Outbound.objects.latest("id").copy)
    assert len(copy) < 8000
    assert isinstance(emails.unpack(copy).attachments[0], MIMEImage)
    pictures._encoded.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        raws = pool.map(lambda _: emails.as_bytes(emails.unpack(copy)), range(8))
    assert {images(Mail(BOB, raw))[0].get_content() for raw in raws} == {
        images(office.latest(BOB))[0].get_content()
    }


def test_a_copy_from_before_there_were_pictures_is_sent():
    fields = {"to": BOB, "sender": "a@duet.test", "reply_to": "b@duet.test", "subject": "Hi"}
    copy = zlib.compress(f"{json.dumps(fields | {'headers': {}})}\0Text\0<p>HTML</p>".encode())
    mail = Mail(BOB, emails.as_bytes(emails.unpack(copy)))
    assert (mail.text, mail.html, images(mail)) == ("Text", "<p>HTML</p>", [])


@pytest.mark.django_db(transaction=True)
def test_the_map_is_drawn_once_for_a_game_and_outside_any_transaction(office, monkeypatch):
    in_transaction, png = [], picture.png
    monkeypatch.setattr(
        picture, "png", lambda *a: in_transaction.append(connection.in_atomic_block) or png(*a)
    )
    pictures._encoded.cache_clear()
    office.game(WON)
    pictures._encoded.cache_clear()
    office.reply(BOB, "help")  # which is read against our copy
    assert in_transaction == [False]


def test_pillow_is_not_loaded_until_a_map_is_drawn(tmp_path, sink):
    script = (
        "import sys, django; django.setup(); import games.workers.jobs, duet_site.urls;"
        "print('PIL' in sys.modules)"
    )
    env = Server(tmp_path, sink).env | {"DJANGO_SETTINGS_MODULE": "duet_site.settings"}
    said = subprocess.check_output([sys.executable, "-c", script], env=env, cwd=tmp_path, text=True)
    assert said == "False\n"


@pytest.mark.parametrize("name", CLIENTS)
def test_a_reply_that_quotes_the_map_is_read_like_one_that_quotes_the_board(office, name):
    played = []
    for command in ("board", "map"):
        game = office.game(SALAD)
        office.send(CLIENTS[name](Draft(office.reply(BOB, command).message, "ranch", BOB)))
        played.append(office.played(game, 1))
    assert played[0] == played[1]


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize("as_html", [True, False])
@pytest.mark.parametrize(
    "stand_in", ["<map.png>", "{alt}", "[{alt}]", "[image: {alt}]", "[cid:{cid}]", "\ufffc"]
)
def test_what_an_app_leaves_in_place_of_the_picture_is_ours(office, stand_in, as_html, marked):
    game = office.game(SALAD)
    draft = Draft(office.reply(BOB, "map").message, "ranch", BOB)
    image = re.search(r'<img src="cid:(?P<cid>[^"]*)" alt="(?P<alt>[^"]*)"[^>]*>', draft.html)
    ours = draft.html.replace(image[0], escape(stand_in.format(**image.groupdict())))
    intro = draft.say(MOZILLA if marked else OUTLOOK)
    if as_html:
        ours = f"<blockquote>{ours}</blockquote>" if marked else ours
        body = draft.part(f"<p>ranch</p><p>{with_breaks(intro)}</p>{ours}", "html")
    else:
        ours = quoted(flatten(ours)) if marked else flatten(ours)
        body = draft.part(f"ranch\n\n{intro}\n\n{ours}\n")
    office.send(draft.send(body))
    assert office.played(game, 1) == "RANCH"
