"""Mail that is within the limits but hard to read quickly, each with what it should play."""

import base64
from email.utils import make_msgid

MB = 2**20
_HTML = b"Content-Type: text/html\n\n"
_LONG = b'Content-Type: a/b; name="%s"\n\nx' % (b"=?a?q?=ff?= =?b?q?=ff?=" * 80 + b";" * 2000)


def around(mail, entity):
    """A reply to `mail` whose MIME headers and body are `entity`."""
    head = f"From: {mail.to}\nTo: {mail.reply_to}\nMessage-ID: {make_msgid(domain='example.org')}\n"
    return (head.encode() + entity).replace(b"\n", b"\r\n")


def _multipart(boundary, *entities):
    inner = b"".join(b"--%s\n%s\n" % (boundary, entity) for entity in entities)
    return b"Content-Type: multipart/mixed; boundary=%s\n\n%s--%s--" % (boundary, inner, boundary)


def nested(depth, entity=b"\nranch"):
    levels = [b"b%d." % level for level in range(depth)]
    opening = (b"Content-Type: multipart/mixed; boundary=%s\n\n--%s\n" % (b, b) for b in levels)
    return b"".join(opening) + entity + b"".join(b"\n--%s--" % b for b in reversed(levels))


def side_by_side(count):
    return _multipart(b"b", b"\nranch", *[b"Content-Type: image/gif\n\nx"] * (count - 1))


def _numbered(pattern, count):
    return b"".join(pattern % number for number in range(count))


def _photo():
    data = base64.encodebytes(bytes(7 * MB))
    return b"Content-Type: image/png\nContent-Transfer-Encoding: base64\n\n" + data


HEAVY = {
    "a 9 MB photo": (lambda: _multipart(b"b", b"\nranch", _photo()), "RANCH"),
    "a photo 19 levels down": (lambda: nested(19, _multipart(b"b", b"\nranch", _photo())), "RANCH"),
    "100,000 quoted lines below": (lambda: b"\nranch\n\n" + b"> lemonade\n" * 100_000, ""),
    "100,000 quoted lines above": (lambda: b"\n" + b"> lemonade\n" * 100_000 + b"ranch", ""),
    "3 million quote marks": (lambda: b"\nranch\n" + b">\n" * 3_000_000, ""),
    "many short quotes": (lambda: b"\nranch\n" + (b">\n" * 399 + b"\n") * 8000, ""),
    "4 million blank lines": (lambda: b"\nranch" + b"\n" * 4_000_000, ""),
    "199,000 lines 20 levels down": (lambda: nested(20, b"\nranch" + b"\n" * 199_000), "RANCH"),
    "200 parts with long headers": (lambda: _multipart(b"b", b"\nranch", *[_LONG] * 199), "RANCH"),
    "9 MB in no charset": (lambda: b"\n" + (bytes(range(128, 256)) + b"\n") * 70_000, ""),
    "a 9 MB signature": (lambda: b"\nranch\n-- \n" + b"lemonade\n" * 900_000, ""),
    "one 9 MB line": (lambda: b"\n" + b"lemonade or " * 700_000, ""),
    "9 MB of spaces": (lambda: b"\n" + b" " * 9 * MB + b"x", ""),
    "9 MB of prose": (lambda: b"\n" + b"Quzzle wibbet frong snarp blick, gorp.\n" * 230_000, ""),
    "a long run of pleasantries": (lambda: b"\n" + b"ok, yes please thanks hi " * 9000 + b"?z", ""),
    "a long run of punctuation": (lambda: b"\n" + (b"-.,! " * 999 + b"z\n") * 1000, ""),
    "2,900 lines of a dot": (lambda: b"\nranch\n" + b".\n" * 2900, "RANCH"),
    "2,000 attributions": (lambda: b"\nranch\n\n" + b"At 10:02 he wrote:\n> x\n" * 2000, ""),
    "9,000 nested tags": (lambda: _HTML + b"<div>" * 9000 + b"ranch", "RANCH"),
    "20,000 nested tags": (lambda: _HTML + b"<div>" * 20_000 + b"ranch", ""),
    "4,000 unclosed bold tags": (
        lambda: _HTML + b"<p>" + _numbered(b"<b a=%d>", 4000) + b"<p>x" * 4000,
        "",
    ),
    "60,000 attributes": (lambda: _HTML + b"ranch<p" + _numbered(b" a%d", 60_000) + b">", ""),
    "110,000 end tags 9,000 deep": (lambda: _HTML + b"<div>" * 9000 + b"</p>" * 110_000, ""),
    "9,000 body tags": (lambda: _HTML + _numbered(b"<body a%d>", 9000) + b"ranch", "RANCH"),
    "a million nested quotes": (lambda: _HTML + b"ranch" + b"<blockquote>x" * 700_000, ""),
    "a million stray end tags": (lambda: _HTML + b"<b>" * 20_000 + b"</i>" * MB + b"doll", ""),
    "a million unclosed tags": (lambda: _HTML + b"<a " * 3 * MB, ""),
    "a million unclosed comments": (lambda: _HTML + b"<!--" * 2 * MB, ""),
    "an unclosed attribute": (lambda: _HTML + b'<a b="' * MB, ""),
    "a 9 MB header": (lambda: b"Cc: " + b"(" * 9 * MB + b"\n\nranch", "RANCH"),
    "a million headers": (lambda: b"Cc: a@b\n" * MB + b"\nranch", ""),
}
