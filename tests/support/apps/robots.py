"""Models of machines that answer mail. All write to Reply-To, which is the worst case."""

from collections.abc import Callable
from html import escape

from tests.support.apps.draft import GMAIL, Draft, Headers, crlf, entity, multipart
from tests.support.apps.layouts import owa_body, plain_part
from tests.support.apps.text import each_line, flatten, quoted

NULL: Headers = {"Return-Path": "<>"}
AUTO: Headers = {**NULL, "Auto-Submitted": "auto-replied"}
UNTHREADED: Headers = {"In-Reply-To": None, "References": None}


def auto_reply(
    text: str, prefix: str, headers: Headers, rich: bool = False
) -> Callable[[Draft], bytes]:
    return lambda d: d.send(
        d.both(text, each_line(text)) if rich else plain_part(d, text), prefix, headers
    )


def daemon_headers(d: Draft, subject: str) -> Headers:
    return {**NULL, **UNTHREADED, "From": f"MAILER-DAEMON@{d.domain}", "Subject": subject}


def report(
    d: Draft, kind: str, text: str, fields: str, headers: Headers, attach: bool = True
) -> bytes:
    parts = [plain_part(d, text), entity(f"message/{kind}", f"{fields}\n".encode())]
    parts += [entity("message/rfc822", d.original.as_bytes())] if attach else []
    return d.send(multipart(f"report; report-type={kind}", *parts), "Read: ", headers)


def dsn(d: Draft, subject: str, action: str, status: str, text: str) -> bytes:
    fields = f"Reporting-MTA: dns; mx.{d.domain}\n\nFinal-Recipient: rfc822; {d.me}\nAction: {action}\nStatus: {status}"
    return report(
        d, "delivery-status", f"{text}\n\n<{d.me}>", fields, {**daemon_headers(d, subject), **AUTO}
    )


def text_bounce(d: Draft, text: str, headers: Headers) -> bytes:
    """A pre-MIME bounce: the whole turn email follows, unquoted, in the same body."""
    return d.send(
        crlf(f"\n{text}\n\n".encode() + d.original.as_bytes()),
        "",
        {**headers, "MIME-Version": None},
    )


def gmail_reaction(d: Draft) -> bytes:
    lead, line = (
        f"👍\n\n{d.my_name} reacted via Gmail\n<https://mail.example/reactions>",
        d.say(GMAIL),
    )
    return d.send(
        multipart(
            "alternative",
            d.part(f"{lead}\n\n{line}\n\n{quoted(flatten(d.html))}\n"),
            d.part('{"emoji":"👍","version":1}', "vnd.google.email-reaction+json"),
            d.part(
                f'{each_line(lead)}<div class="gmail_quote">{escape(line)}<blockquote>{d.html}</blockquote></div>',
                "html",
            ),
        )
    )


def outlook_reaction(d: Draft) -> bytes:
    """Nothing in the headers gives it away, and the emoji's name is an ordinary word."""
    said = f"{d.my_name} reacted to your message:"
    html = f'<table><tr><td><img alt="heart" src="https://cdn.example/reaction/heart.png"></td><td>{said}</td></tr></table>'
    return d.send(owa_body(d, lead=(f"[heart]         {said}", html)), "RE: ")


ROBOTS: dict[str, Callable[[Draft], bytes]] = {
    "exchange_ooo": auto_reply(
        "Back January 5\n\nFor urgent matters try the front desk.",
        "Automatic reply: ",
        {**NULL, "Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "All"},
        rich=True,
    ),
    "icloud_vacation": auto_reply("Beach", "Auto reply: ", {"X-Apple-Action": "VACATION"}),
    "qq_vacation": auto_reply(
        "这是来自QQ邮箱的假期自动回复邮件。\n\n下周一回来。", "自动回复: ", UNTHREADED, rich=True
    ),
    "unmarked_ooo": auto_reply(
        "Back January 5\n\nI am out of the office and not reading mail.", "Re: ", {}
    ),
    "dsn_hard_bounce": lambda d: dsn(
        d, "Undelivered Mail Returned to Sender", "failed", "5.1.1", "No such mailbox."
    ),
    "qmail_bounce": lambda d: text_bounce(
        d,
        f"Hi. This is the qmail-send program at mx.{d.domain}.\nDelivery failed for good.\n\n<{d.me}>:\n"
        "No such mailbox. (#5.1.1)\n\n--- Below this line is a copy of the message.",
        daemon_headers(d, "failure notice"),
    ),
    "read_receipt": lambda d: report(
        d,
        "disposition-notification",
        f"Your message\n\n   Subject: {d.subject}\n\nwas opened.",
        f"Final-Recipient: rfc822; {d.me}\nOriginal-Message-ID: {d.id}\n"
        "Disposition: manual-action/MDN-sent-manually; displayed",
        {},
        attach=False,
    ),
    "gmail_reaction": gmail_reaction,
    "outlook_reaction": outlook_reaction,
    "ticket_ack": lambda d: d.send(
        plain_part(d, f"Ticket 7\n\nWe have logged your request. You wrote:\n\n{d.text}"),
        "[Ticket #7] ",
        {
            "From": f"Help Desk <help@{d.domain}>",
            "Precedence": "bulk",
            "X-Loop": f"help@{d.domain}",
        },
    ),
    "arf_complaint": lambda d: report(
        d,
        "feedback-report",
        "A recipient marked the attached message as spam.",
        f"Feedback-Type: abuse\nUser-Agent: ExampleFBL/1.0\nVersion: 1\nOriginal-Rcpt-To: {d.me}",
        {
            **UNTHREADED,
            "From": f"fbl@{d.domain}",
            "Return-Path": f"<fbl@{d.domain}>",
            "Subject": f"FW: {d.subject}",
        },
    ),
}
