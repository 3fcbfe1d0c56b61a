"""A post as bytes.

Every mail has the same two-part shape, so it is filled in directly: the standard library's
generator takes longer than the rest of a move, and folds long message ids into encoded words.
"""

from base64 import encodebytes
from binascii import b2a_qp
from email.header import Header

from games.outbound.links import SENDER_NAME
from games.outbound.post import Post

_BOUNDARY = b"=_duet"  # neither quoted-printable nor base 64 can produce "=_"
_SYMBOLS = "★✕✓–●○“”"
_PART = b"--%s\nContent-Type: text/%s; charset=utf-8\nContent-Transfer-Encoding: %s\n\n%s\n"


def as_bytes(post: Post) -> bytes:
    headers = {
        "From": post.sender,
        "To": post.to,
        "Reply-To": f"{SENDER_NAME} <{post.reply_to}>",
        "Subject": _encoded(post.subject),
        **post.headers,
        "MIME-Version": "1.0",
        "Content-Type": f'multipart/alternative; boundary="{_BOUNDARY.decode()}"',
    }
    head = "".join(f"{name}: {value}\n" for name, value in headers.items()).encode("ascii")
    text = _PART % (_BOUNDARY, b"plain", b"quoted-printable", b2a_qp(post.text.encode()))
    html = _PART % (_BOUNDARY, b"html", *_html_body(post.html))
    return (b"%s\n%s%s--%s--\n" % (head, text, html, _BOUNDARY)).replace(b"\n", b"\r\n")


def _html_body(html: str) -> tuple[bytes, bytes]:
    """The transfer encoding and the encoded text. Most mail needs no encoding."""
    plain = html
    for symbol in _SYMBOLS:
        plain = plain.replace(symbol, f"&#{ord(symbol)};")
    if (
        plain.isascii()
        and _BOUNDARY.decode() not in plain
        and max(map(len, plain.split("\n"))) < 990
    ):
        return b"7bit", plain.encode()
    return b"base64", encodebytes(html.encode())


def _encoded(subject: str) -> str:
    if subject.isascii() and "=?" not in subject:
        return subject
    return Header(subject, "utf-8", header_name="Subject").encode()
