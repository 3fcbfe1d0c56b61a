"""Stored fingerprints outlive upgrades. If one of these values changes, moves can be doubled."""

from base64 import b64encode

import pytest

from games.inbound.store import store
from games.models import Inbound

TOKEN = b"abcdefghijklmnopqrstuvwxyz"
FROM = b"From: Bob <Bob@Example.org>\n"
HEAD = FROM + b"Message-ID: <1@example.org>\nDate: Mon, 5 Jan 2026 10:02:00 +0100\n"
BODY = b"\nranch\n"
UTF_16_TAG = b64encode(f"é [{TOKEN.decode()}]".encode("utf-16-be"))
MAILS = {
    "plain": HEAD + BODY,
    "CRLF": (HEAD + BODY).replace(b"\n", b"\r\n"),
    "bare CR": (HEAD + BODY).replace(b"\n", b"\r"),
    "empty": b"",
    "no headers": BODY,
    "no body": HEAD,
    "a blank body": HEAD + b"\n \n\t\n",
    "trailing space": HEAD + BODY + b" \n" * 5000,
    "binary body": HEAD + b"\n" + bytes(range(256)),
    "an mbox line": b"From bob Mon Jan  5 10:02:00 2026\n" + HEAD + BODY,
    "a stray line": b"X: y\nnot a header\n" + HEAD + BODY,
    "space before colons": HEAD.replace(b": ", b" : ") + BODY,
    "folded": HEAD.replace(b" ", b"\n\t ") + BODY,
    "repeated headers": b"Message-ID: <0@x>\nDate: never\n" + HEAD + HEAD + BODY,
    "two authors": b"From: alice@example.org\n" + HEAD + BODY,
    "nested comments": b"From: " + b"(" * 1500 + b"\n" + HEAD + BODY,
    "UTF-8 author": "From: Zoë <zoë@bücher.example>\n".encode() + BODY,
    "Latin-1 author": "From: Zoë <zoë@example.org>\n".encode("latin-1") + BODY,
    "Latin-1 date": FROM + "Date: 5 März 2026 €\n".encode("cp1252") + BODY,
    "mostly UTF-8 date": FROM + "Date: 2026年1月5日".encode() + b"\xff\n" + BODY,
    "ISO 2022 date": FROM + "Date: 2026年\n".encode("iso-2022-jp") + BODY,
    "byte order marks": FROM + b"Date:\xff\xfe5\0\nMessage-ID:\xef\xbb\xbf<\xe9@x>\n" + BODY,
    "control characters": FROM + b"Message-ID: <1\0\x7f\r2@x>\n" + BODY,
    "encoded id": FROM + b"Message-ID: =?utf-8?q?=3C1=40x=3E?=\n" + BODY,
    "a long id": FROM + b"Message-ID: " + b"0123456789" * 300 + b"\n" + BODY,
    "1,000 headers first": b"X: y\n" * 999 + HEAD + BODY,
    "256 KB of headers first": FROM + b"X: " + b"y" * 2**18 + b"\n" + HEAD + BODY,
    "token in To": HEAD + b"To: Duet <PLAY+%s@duet.test>\n" % TOKEN + BODY,
    "token in encoded In-Reply-To": HEAD
    + b"In-Reply-To: =?x?q?=3Cduet.%s=40x=3E?=\n" % TOKEN
    + BODY,
    "token in long References": HEAD
    + b"References:"
    + b" <a@x>" * 900
    + b" <duet.%s.ref@x>\n" % TOKEN
    + BODY,
    "token in a mislabelled subject": HEAD + b"Subject: =?utf-16?q?[%s]?=\n" % TOKEN + BODY,
    "token in a UTF-16 subject": HEAD + b"Subject: =?utf-16?b?%s?=\n" % UTF_16_TAG + BODY,
}
FINGERPRINTS = {
    "token in a UTF-16 subject": "e6bfb6c7dd587c6a6e7830bc",
    "plain": "ef0de41991ba4efb2e40b8d5",
    "CRLF": "ef0de41991ba4efb2e40b8d5",
    "bare CR": "545c38b0922de19734fbffde",
    "empty": "545c38b0922de19734fbffde",
    "no headers": "a4f5475e69aa22dd04e46a91",
    "no body": "1055a922d119e8674f97cbc4",
    "a blank body": "1055a922d119e8674f97cbc4",
    "trailing space": "ef0de41991ba4efb2e40b8d5",
    "binary body": "18455bf77c7dd2861d959b80",
    "an mbox line": "ef0de41991ba4efb2e40b8d5",
    "a stray line": "ef0de41991ba4efb2e40b8d5",
    "space before colons": "ef0de41991ba4efb2e40b8d5",
    "folded": "ef0de41991ba4efb2e40b8d5",
    "repeated headers": "66878ebff4f560fcf294c276",
    "two authors": "b4a4b9c064cfb5125012662f",
    "nested comments": "ef0de41991ba4efb2e40b8d5",
    "UTF-8 author": "30d9315af18db01951a65770",
    "Latin-1 author": "06c772ec190e037a54fd6735",
    "Latin-1 date": "440e4a52462896edb9f1ee97",
    "mostly UTF-8 date": "2f544c121e258dd5b7517e6b",
    "ISO 2022 date": "c77c375007a7c4feb8cb83f1",
    "byte order marks": "530f3ae1d1235f78747731cc",
    "control characters": "8e4cb8e0633cf6128572bbed",
    "encoded id": "0623c10b43d5fdd3d0e82334",
    "a long id": "594836395e6d5f6e46d942aa",
    "1,000 headers first": "baa52c35b41b12976674942a",
    "256 KB of headers first": "baa52c35b41b12976674942a",
    "token in To": "e6bfb6c7dd587c6a6e7830bc",
    "token in encoded In-Reply-To": "e6bfb6c7dd587c6a6e7830bc",
    "token in long References": "e6bfb6c7dd587c6a6e7830bc",
    "token in a mislabelled subject": "e6bfb6c7dd587c6a6e7830bc",
}


@pytest.fixture(autouse=True)
def _address(db, settings):
    settings.DUET_ADDRESS = "play@duet.test"


def stored(*arguments, **options):
    store(*arguments, **options)
    return Inbound.objects.get().fingerprint


@pytest.mark.parametrize("name", MAILS)
def test_a_mail_keeps_the_fingerprint_that_earlier_versions_stored(name):
    assert stored(MAILS[name])[:24] == FINGERPRINTS[name]


def test_the_envelopes_token_is_part_of_the_fingerprint():
    assert stored(HEAD + BODY, f"play+{TOKEN.decode()}@duet.test") == (
        "e6bfb6c7dd587c6a6e7830bc084fa3f64a01e2fcc94aa1f55ba61957d2f3c7db"
    )


def test_an_oversize_mail_is_known_by_its_headers():
    assert stored(HEAD + BODY, oversize=True) == (
        "1055a922d119e8674f97cbc4873cfe9909263a9fa77f74e3800eae106f6653a6"
    )
