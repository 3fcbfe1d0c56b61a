"""Models of rarer machines, and of responders in other languages."""

from tests.support.apps.draft import B64, entity, multipart
from tests.support.apps.layouts import plain_part
from tests.support.apps.robots import (
    AUTO,
    NULL,
    UNTHREADED,
    auto_reply,
    daemon_headers,
    dsn,
    report,
    text_bounce,
)
from tests.support.apps.text import joined, quoted


def _list_mail(d):
    return d.send(
        plain_part(
            d,
            joined("ranch", quoted(d.text), "_" * 40 + f"\nFamily mailing list\nfamily@{d.domain}"),
        ),
        "Re: [family] ",
        {
            "List-Id": f"<family.{d.domain}>",
            "List-Post": f"<mailto:family@{d.domain}>",
            "Precedence": "list",
            "Return-Path": f"<family-bounces@{d.domain}>",
        },
    )


def _from_elsewhere(address, threaded=False):
    return {**({} if threaded else UNTHREADED), "From": address, "Return-Path": f"<{address}>"}


MORE_ROBOTS = {
    "bounce_from_an_odd_address": lambda d: d.send(
        plain_part(d, f"Mail for {d.me} was turned away.\nError 5"),
        headers=_from_elsewhere("gateway@example.org"),
    ),
    "threaded_notice": lambda d: d.send(
        plain_part(d, f"{d.me} has left the company."),
        headers=_from_elsewhere("it@example.org", threaded=True),
    ),
    "complaint_without_a_report": lambda d: d.send(
        multipart("mixed", entity("message/rfc822", d.original.as_bytes())),
        headers=_from_elsewhere("junk-desk@example.org"),
    ),
    "ooo_de_subject": auto_reply(
        "Ich bin bis zum 5. Januar nicht im Büro.\n\nZentrale 0",
        "Automatische Antwort: ",
        {},
        rich=True,
    ),
    "ooo_fr_subject": auto_reply(
        "Je suis absent du bureau.\n\nPoste 4", "Réponse automatique : ", {}
    ),
    "ooo_es_headers": auto_reply(
        "Estoy fuera de la oficina.\n\nPlanta 2",
        "Respuesta automática: ",
        {"X-Auto-Response-Suppress": "All", **AUTO},
    ),
    "ooo_nl_subject": auto_reply(
        "Ik ben afwezig tot maandag.\n\nKamer 3", "Automatisch antwoord: ", {}
    ),
    "ooo_ja_header": auto_reply(
        "ただいま不在にしております。", "Re: ", {"Auto-Submitted": "auto-replied (vacation)"}
    ),
    "gmail_vacation": auto_reply(
        "Desert\n\nHome on the 9th.",
        "Gone hiking Re: ",
        {"Auto-Submitted": "auto-replied", "Precedence": "bulk", "X-Autoreply": "yes"},
        rich=True,
    ),
    "cpanel_autoresponder": auto_reply(
        "Lunch\n\nThe shop reopens at two.",
        "Re: ",
        {"X-Autorespond": "Your message", "Precedence": "auto_reply"},
    ),
    "notes_ooo": auto_reply(
        "Returning 5\n\nNote: This is an automated response to your message.",
        "AUTO: Out of office (returning Monday) ",
        UNTHREADED,
    ),
    "wording_only_ooo": auto_reply(
        "Thank you for your email. I am currently out of the office with limited access to email.\n\n"
        "For anything urgent, please contact\nReception",
        "RE: ",
        {},
    ),
    "delay_warning": lambda d: dsn(
        d,
        "Delivery Status Notification (Delay)",
        "delayed",
        "4.4.1",
        "Delivery incomplete. We will retry.",
    ),
    "exim_bounce": lambda d: text_bounce(
        d,
        "This message was created automatically by mail delivery software.\n\n"
        f"The following address(es) failed:\n\n  {d.me}\n    mailbox is full\n\n------ This is a copy of the message, including all the headers. ------",
        {
            **daemon_headers(d, "Mail delivery failed: returning message to sender"),
            "X-Failed-Recipients": d.me,
        },
    ),
    "exchange_ndr": lambda d: d.send(
        d.both(
            joined("Delivery has failed to these recipients or groups:", d.me, d.text),
            f"<p>Delivery has failed to these recipients or groups:</p><p>{d.me}</p>{d.html}",
        ),
        "Undeliverable: ",
        {**NULL, "From": f"postmaster@{d.domain}"},
    ),
    "not_read_receipt_de": lambda d: report(
        d,
        "disposition-notification",
        "Ihre Nachricht wurde ungelesen gelöscht.",
        f"Final-Recipient: rfc822; {d.me}\nDisposition: automatic-action/MDN-sent-automatically; deleted",
        {"Subject": f"Nicht gelesen: {d.subject}"},
        attach=False,
    ),
    "plain_read_receipt": lambda d: d.send(
        plain_part(
            d, f"Your message\n\n    To: {d.me}\n    Subject: {d.subject}\n\nwas read on Monday."
        ),
        "Read: ",
    ),
    "mailing_list": _list_mail,
    "newsletter": lambda d: d.send(
        d.part("<h1>Garden</h1><p>Number 4</p>", "html"),
        "Re: ",
        {"List-Unsubscribe": f"<mailto:leave@{d.domain}>", "Precedence": "bulk"},
    ),
    "rfc9078_reaction": lambda d: d.send(
        entity("text/plain; charset=utf-8", "👍\n".encode(), B64, "Content-Disposition: reaction\n")
    ),
    "challenge_response": auto_reply(
        "To reach my inbox, reply with the word\n\nyes",
        "Please confirm your message: ",
        {"Auto-Submitted": "auto-replied", "Precedence": "junk"},
    ),
    "own_mail_looped": lambda d: d.send(
        d.both(d.text, d.html), "", {"From": d.who, "Auto-Submitted": "auto-generated"}
    ),
}
