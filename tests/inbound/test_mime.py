"""Parsing a mail and decoding its text, both when it is well-formed and when it is not."""

import codecs
import email
import email.policy
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.inbound import mime
from games.inbound.lines import Line, from_html
from games.inbound.quotes import OurCopy
from games.inbound.typed_text import extract_typed_text
from games.text.decoding import decode
from tests.support.apps.draft import Draft
from tests.support.apps.more_people import MORE_CLIENTS
from tests.support.apps.more_robots import MORE_ROBOTS
from tests.support.apps.people import CLIENTS
from tests.support.apps.robots import ROBOTS
from tests.support.deals import BOB, SALAD

APPS = CLIENTS | MORE_CLIENTS | ROBOTS | MORE_ROBOTS


def assert_same_mail(raw):
    ours, theirs = mime.parse(raw), email.message_from_bytes(raw, policy=email.policy.default)
    for part, other in zip(ours.walk(), theirs.walk(), strict=True):
        assert part.get_content_type() == other.get_content_type()
        assert mime.content(part) == (other.get_payload(decode=True) or b"")
        assert mime.file_name(part) == other.get_filename("")
        assert mime.is_file(part) == bool(other.is_attachment() or other.get_filename())
    assert mime.header(ours, "subject") == " ".join(theirs.get("subject", "").split())
    return ours, theirs


def test_every_apps_mail_is_taken_apart_as_with_the_default_policy(office, subtests):
    office.game(SALAD)
    for name, app in APPS.items():
        with subtests.test(name):
            mail = app(Draft(office.latest(BOB).message, "crème 2", BOB))
            assert_same_mail(mail if isinstance(mail, bytes) else mail.as_bytes())


WORDS = st.sampled_from(["ranch", "crème", "--", "--b", ".", "=", "=3D", "From", "東京", "x" * 90])
TEXTS = st.lists(st.lists(WORDS, max_size=9).map(" ".join), max_size=5).map("\n".join)


@st.composite
def leaves(draw):
    part = EmailMessage()
    if draw(st.booleans()):
        part.set_content(draw(st.binary(max_size=200)), "image", "png", filename="é.png")
    else:
        cte = draw(st.sampled_from(["8bit", "quoted-printable", "base64"]))
        part.set_content(draw(TEXTS), draw(st.sampled_from(["plain", "html"])), cte=cte)
    return part


def multipart(subtype, parts, preamble):
    whole = EmailMessage()
    whole["Content-Type"], whole.preamble = f"multipart/{subtype}", preamble
    whole.set_payload(parts)
    return whole


def branches(parts):
    kinds, preambles = (
        st.sampled_from(["mixed", "alternative"]),
        st.sampled_from([None, "A preamble"]),
    )
    return st.builds(multipart, kinds, st.lists(parts, min_size=1, max_size=3), preambles)


@pytest.mark.parametrize("line_end", ["\r\n", "\n"])
@given(st.recursive(leaves(), branches, max_leaves=8), st.lists(WORDS, max_size=6).map(" ".join))
def test_any_tree_that_the_standard_library_writes_is_read_the_same(line_end, mail, subject):
    mail["Subject"], mail["From"] = subject, "Zoë Archer <Zoe@Example.org>"
    ours, theirs = assert_same_mail(mail.as_bytes(policy=email.policy.SMTP.clone(linesep=line_end)))
    assert mime.author(ours) == ("Zoë Archer", "zoe@example.org")
    texts = [
        p.get_content().replace("\r\n", "\n")
        for p in theirs.walk()
        if p.get_content_maintype() == "text"
    ]
    assert [mime.text(p).text for p in ours.walk() if p.get_content_maintype() == "text"] == texts


@pytest.mark.parametrize(
    ("text", "codec", "label"),
    [
        ("œuvre", "cp1252", "ISO-8859-1"),
        ("Brücke", "utf-8-sig", "iso-8859-1"),
        ("Brücke", "utf-16", ""),
        ("салат", "koi8-r", "koi8-r"),
        ("東京", "iso-2022-jp", "iso-2022-jp"),
        ("ranch", "ascii", "utf-16"),
    ],
)
def test_text_that_fits_its_label_or_is_unicode_needs_no_guess(text, codec, label):
    assert decode(text.encode(codec), label) == (text, False)


@pytest.mark.parametrize(
    ("data", "label"),
    [
        ("Brücke".encode("cp1252"), ""),
        ("œuvre".encode("cp1252"), "iso-8859-15"),
        ("Brücke, Bär, Tür".encode() + b"\xff", "utf-8"),
        (codecs.BOM_UTF8 + "Brücke".encode("cp1252"), "utf-8"),
        (bytes(range(256)), "utf-8"),
    ],
)
def test_text_that_does_not_fit_its_label_is_marked_as_guessed(data, label):
    assert decode(data, label).guessed


def test_a_utf8_mark_before_text_in_another_charset_is_ignored():
    assert decode(codecs.BOM_UTF8 + "Brücke".encode("cp1252"), "iso-8859-1").text == "Brücke"


NAMES = st.sampled_from(
    [b"From", b"Subject", b"Content-Type", b"Content-Disposition", b"Content-Transfer-Encoding"]
)
PIECES = st.sampled_from(
    b"""multipart/mixed text/html message/rfc822 message/delivery-status base64 x-uuencode ; " ( < @
    ;boundary=b ;boundary*=idna''b ;name*0=a ;name*=b ;charset*=\0''a ;charset=utf-7
    =?utf-7?q?+2AA-?= =?\xff?b?a?= \xff \0 +2AA-""".split()
)
HEADERS = st.tuples(NAMES, st.lists(PIECES, max_size=4).map(b"".join)).map(b": ".join)


@given(st.lists(HEADERS | PIECES | st.sampled_from([b"", b"--b", b"--b--"])).map(b"\n".join))
def test_a_malformed_mail_gives_text_that_can_be_stored_or_a_named_cause(raw):
    try:
        mail = mime.parse(raw)
    except mime.UnreadableMail as problem:
        assert "malformed" in str(problem)
        mail = mime.parse_headers(raw)
    texts = [*mime.author(mail), mime.header(mail, "subject"), *map(mime.file_name, mail.walk())]
    texts += extract_typed_text(mail, OurCopy()).lines
    assert b"\0" not in "".join(texts).encode()


def test_an_attached_mail_is_not_read_as_the_senders_own():
    mail, attached = EmailMessage(), EmailMessage()
    mail.set_content("ranch")
    attached.set_content("lemonade")
    mail.add_attachment(attached, disposition="inline")
    assert "".join(extract_typed_text(mime.parse(mail.as_bytes()), OurCopy()).lines) == "ranch"


def test_an_embedded_picture_does_not_count_against_the_size_of_html():
    body = from_html(f'<img src="data:image/png;base64,{"A" * 2_000_000}">ranch')
    assert (body.lines, body.cut_short) == ([Line("ranch")], False)


@pytest.mark.parametrize(
    "rest",
    [" " * 500_000, "<i></i>" * 10_000, "<p" + ' a=">"' * 101 + ">"],
    ids=["characters", "tags", "attributes"],
)
def test_html_past_a_limit_is_read_up_to_it_and_marked_as_cut_short(rest):
    body = from_html(f"<p>ranch</p>{rest}not doll")
    assert (body.lines, body.cut_short) == ([Line("ranch")], True)
