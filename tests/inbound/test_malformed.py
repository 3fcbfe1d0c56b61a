"""Mail that breaks the standards, as some apps and relays write it."""

import base64

import pytest

from games.inbound.lines import from_html
from tests.support.deals import ALICE


def send(office, body, kind="text/plain", encoding="8bit", extra=b"", name=b""):
    game = office.game()
    ours = office.latest(ALICE)
    raw = (
        b"From: %s <alice@example.org>\r\n" % name
        + f"To: {ours.reply_to}\r\nSubject: Re: x\r\nMessage-ID: <1@example.org>\r\n".encode()
        + extra
        + f"MIME-Version: 1.0\r\nContent-Type: {kind}\r\n".encode()
        + f"Content-Transfer-Encoding: {encoding}\r\n\r\n".encode()
        + body
    )
    answers = office.send(raw, recipient=ours.reply_to)
    return office.played(game), answers


@pytest.mark.parametrize(
    "html",
    [
        "<p><s><div>salad 3</div></s></p>",
        '<p><span style="text-decoration:line-through"><div>salad 3</div></span></p>',
        "<div><s></div><div>salad 3</s></div>",
        '<div>salad 3</div><div style="display:none"/><div>no wait, lunch 2</div>',
    ],
)
def test_a_withdrawn_clue_is_not_played(office, html):
    assert send(office, html.encode(), "text/html")[0] == ""


@pytest.mark.parametrize("odd", [b"X-Foo : bar\r\n", b"X-Foo: bar\r\nbaz\r\n"])
def test_an_odd_header_line_does_not_end_the_headers(office, odd):
    assert send(office, base64.b64encode(b"salad 3"), encoding="base64", extra=odd)[0] == "salad 3"


def test_an_odd_header_line_does_not_hide_auto_submitted(office):
    extra = b"X-Foo: bar\r\nbaz\r\nAuto-Submitted: auto-replied\r\n"
    assert send(office, b"Thanks for writing.", extra=extra)[1] == []


def test_utf8_with_a_latin1_footer(office):
    body = "Käse 3\r\n\r\n".encode() + "Geprüft".encode("cp1252") + "\r\n— — —".encode()
    (answer, *_) = send(office, body, "text/plain; charset=utf-8")[1]
    assert "KÄSE 3" in answer.prose


def test_latin1_name_in_from(office):
    body = "salad 3\r\n\r\nJürgen".encode()
    assert send(office, body, name=b"J\xfcrgen")[0] == "salad 3"


def test_an_unescaped_address_is_text_and_no_tag():
    body = from_html("<div>Duet <play@duet.test<mailto:play@duet.test>> wrote:</div><p>ranch")
    assert not body.cut_short and body.lines[-1].text == "ranch"
