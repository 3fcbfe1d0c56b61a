"""A post as bytes.

Every mail has the same two-part shape, so it is filled in directly: the standard library's
generator takes longer than the rest of a move, and folds long message ids into encoded words.
"""

from binascii import b2a_qp
from email.header import Header

from games.outbound.links import SENDER_NAME
from games.outbound.post import Post

_BOUNDARY = b"=_duet"  # quoted-printable text cannot contain "=_"
_PART = (
    b"--%s\nContent-Type: text/%s; charset=utf-8\n"
    b"Content-Transfer-Encoding: quoted-printable\n\n%s\n"
)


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
    text = _PART % (_BOUNDARY, b"plain", b2a_qp(post.text.encode()))
    html = _PART % (_BOUNDARY, b"html", b2a_qp(post.html.encode()))
    return (b"%s\n%s%s--%s--\n" % (head, text, html, _BOUNDARY)).replace(b"\n", b"\r\n")


def _encoded(subject: str) -> str:
    if subject.isascii() and "=?" not in subject:
        return subject
    return Header(subject, "utf-8", header_name="Subject").encode()
