"""Writes mail as a mail app would, and hands it to the same door as real mail."""

from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid
from functools import partial

from django.conf import settings
from django.db import transaction

from games.inbound.store import store
from games.outbound.post import Post
from games.text import one_line
from games.workers import waking

_UNFOLDED = SMTP.clone(max_line_length=998)  # folding would turn long ids into encoded words


def reply(original: Post, typed: str) -> None:
    headers = original.headers
    quote = "".join(f"> {line}\n" for line in original.text.splitlines())
    body = f"{typed}\n\nOn {headers['Date']}, {original.sender} wrote:\n{quote}"
    message = _message(original.to, original.reply_to, f"Re: {original.subject}", body)
    message["In-Reply-To"] = headers["Message-ID"]
    message["References"] = f"{headers['References']} {headers['Message-ID']}"
    _deliver(message, original.reply_to)


def write(sender: str, subject: str, body: str) -> None:
    _deliver(_message(sender, settings.DUET_ADDRESS, subject, body), settings.DUET_ADDRESS)


def _message(sender: str, recipient: str, subject: str, body: str) -> EmailMessage:
    message = EmailMessage(_UNFOLDED)
    message["From"], message["To"] = sender, recipient
    message["Subject"] = one_line(subject)[:200].replace("=?", "= ?")
    message["Date"] = formatdate()
    message["Message-ID"] = make_msgid(domain="practice.invalid")
    message.set_content(body)
    return message


def _deliver(message: EmailMessage, recipient: str) -> None:
    transaction.on_commit(partial(waking.wake, store(message.as_bytes(), recipient)))
