"""Where each provider's call keeps the mail: raw if possible, and otherwise in parts.

Anymail's inbound events are not used, because making one parses the mail. That fails on some real
mail (Latin-1 from Postal or SparkPost, or two To headers), which would then be lost, and it takes
ten times the mail's size in memory. Each function is given Anymail's view, for its settings.
"""

import json
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.parser import HeaderParser
from email.utils import quote as quote_name
from io import BytesIO
from typing import Any
from urllib.parse import quote

from django.http import HttpRequest, QueryDict
from django.http.multipartparser import MultiPartParser
from django.utils.encoding import force_str

from games.text import one_line
from games.transports.webhooks.faults import our_work
from games.transports.webhooks.mail import (
    Arrival,
    File,
    capped,
    download,
    look_up,
    may_be_a_list,
    pairs,
    rebuilt,
)

_MAILTRAP_EXAMPLE_INBOX = 1  # what "Test your integration" posts


def _amazon_ses(view: Any, request: HttpRequest) -> Iterator[Arrival]:
    """A mail comes inside an SNS notification, or waits in an S3 bucket."""
    notification = json.loads(request.body)
    if notification["Type"] != "Notification" or not notification["Message"].startswith("{"):
        view.parse_events(request)  # confirms a subscription, or accepts SNS's test message
        return
    event = json.loads(notification["Message"])
    action = event["receipt"]["action"]
    if action["type"] == "S3":
        place = action["bucketName"], action["objectKey"]
        with our_work(), closing(view.fetch_s3_chunks(*place)) as chunks:
            raw = capped(chunks)
    elif action.get("encoding", "").upper() == "BASE64":
        raw = b64decode(event["content"])
    else:
        raw = event["content"]
    yield Arrival(raw, event["receipt"]["recipients"], event["mail"].get("source"))


def _brevo(view: Any, request: HttpRequest) -> Iterator[Arrival]:
    def content(file: Any) -> bytes:
        url = f"{view.api_url}inbound/attachments/{quote(file['DownloadToken'], safe='')}"
        return download(url, {"api-key": view.api_key})

    for mail in json.loads(request.body)["items"]:
        headers = pairs(mail["Headers"])
        files = [
            File(file.get("Name") or "", file.get("ContentType") or "", content(file))
            for file in mail.get("Attachments") or []
            if may_be_a_list(file.get("Name"), file.get("ContentType"))
        ]
        raw = rebuilt(headers, mail.get("RawTextBody"), mail.get("RawHtmlBody"), files)
        senders = (str(value) for name, value in headers if name.lower() == "return-path")
        recipients = [
            one["Address"] if isinstance(one, dict) else one for one in mail.get("Recipients") or []
        ]
        yield Arrival(raw, recipients, next(senders, None))


def _mailersend(view: Any, request: HttpRequest) -> Iterator[Arrival]:
    mail = json.loads(request.body)["data"]
    recipients = [one["email"] for one in mail.get("recipients", {}).get("rcptTo", [])]
    yield Arrival(mail["raw"], recipients, (mail.get("sender") or {}).get("email"))


def _mailgun(view: Any, request: HttpRequest) -> Iterator[Arrival]:
    form = request.POST
    raw = _form_as_bytes(request).get("body-mime") or rebuilt(
        json.loads(str(form["message-headers"])),
        form.get("body-plain"),
        form.get("body-html"),
        _uploads(request),
    )
    yield Arrival(raw, form.get("recipient", "").split(","), form.get("sender"))


def _mailjet(view: Any, request: HttpRequest) -> Iterator[Arrival]:
    def file(part: Any) -> File:
        headers = {name.lower(): one_line(str(v)) for name, v in pairs(part.get("Headers", {}))}
        lines = "".join(f"{name}: {value}\n" for name, value in headers.items())
        name = HeaderParser().parsestr(lines).get_filename("")
        with suppress(HeaderParseError, LookupError, ValueError):
            name = str(make_header(decode_header(name)))
        return File(name, headers.get("content-type", ""), b64decode(mail[part["ContentRef"]]))

    mail = json.loads(request.body)
    parts = [part for part in mail.get("Parts", []) if "Attachment" in part.get("ContentRef", "")]
    text, html = mail.get("Text-part"), mail.get("Html-part")
    raw = rebuilt(pairs(mail["Headers"]), text, html, map(file, parts))
    yield Arrival(raw, [mail.get("Recipient")], mail.get("Sender"))


def _mailtrap(view: Any, request: HttpRequest) -> Iterator[Arrival]:
    for event in filter(None, json.loads(request.body).get("events", [])):
        inbox, identity = int(event["inbox_id"]), quote(event["message_id"], safe="")
        if inbox != _MAILTRAP_EXAMPLE_INBOX:
            url = f"{view.api_url}inbound/inboxes/{inbox}/messages/{identity}"
            with our_work():
                raw = download(look_up(url, view.api_token)["raw_message_url"])
            yield Arrival(raw)


def _mandrill(view: Any, request: HttpRequest) -> Iterator[Any]:
    """Also gives Anymail's tracking events, since one webhook brings both."""
    for event in json.loads(str(request.POST["mandrill_events"])):
        if event.get("event") == "inbound":
            yield Arrival(event["msg"]["raw_msg"], [event["msg"].get("email")])
        else:
            yield view.esp_to_anymail_event(event)


def _postal(view: Any, request: HttpRequest) -> Iterator[Arrival]:
    mail = json.loads(request.body)
    raw = b64decode(mail["message"]) if mail.get("base64") else mail["message"]
    yield Arrival(raw, [mail["rcpt_to"]], mail.get("mail_from"))


def _postmark(view: Any, request: HttpRequest) -> Iterator[Arrival]:
    mail = json.loads(request.body)
    headers = [(header["Name"], header["Value"]) for header in mail["Headers"]]
    # Postmark puts the envelope's sender first. One further down is the mail's own claim.
    sender = headers[0][1] if headers and headers[0][0].lower() == "return-path" else None
    raw = mail.get("RawEmail") or _postmark_rebuilt(mail, headers)
    yield Arrival(raw, [mail.get("OriginalRecipient")], sender)


def _postmark_rebuilt(mail: Any, headers: list[tuple[str, Any]]) -> bytes:
    def people(listed: list[dict[str, str]] | None) -> str:
        named = (f'"{quote_name(one.get("Name") or "")}" <{one["Email"]}>' for one in listed or [])
        return ", ".join(named)

    taken_out = [
        ("From", people([mail["FromFull"]])),
        ("To", people(mail.get("ToFull"))),
        ("Cc", people(mail.get("CcFull"))),
        ("Subject", mail.get("Subject")),
        ("Date", mail.get("Date")),
    ]
    files = (
        File(file.get("Name") or "", file["ContentType"], b64decode(file.get("Content") or ""))
        for file in mail.get("Attachments") or []
    )
    return rebuilt(taken_out + headers, mail.get("TextBody"), mail.get("HtmlBody"), files)


def _resend(view: Any, request: HttpRequest) -> Iterator[Arrival]:
    event = json.loads(request.body)
    if event["type"] != "email.received":
        raise ValueError("This is a tracking event.")
    url = f"{view.api_url}emails/receiving/{quote(event['data']['email_id'], safe='')}"
    with our_work():
        mail = look_up(url, view.api_key)
        whole = (mail.get("raw") or {}).get("download_url")
        raw = download(whole) if whole else _resend_rebuilt(mail)
    yield Arrival(raw, mail.get("bcc") or [])


def _resend_rebuilt(mail: Any) -> bytes:
    given = mail.get("headers") or {}
    headers = pairs(given) if isinstance(given, dict) else [(h["name"], h["value"]) for h in given]
    taken_out = {name: mail.get(name) for name in ("from", "to", "cc", "subject")}
    taken_out["message-id"] = mail.get("message_id")
    present = {name.lower() for name, _ in headers}
    headers += [(name, value) for name, value in pairs(taken_out) if name not in present]
    files = [
        File(file.get("filename") or "", file["content_type"], download(file["download_url"]))
        for file in mail.get("attachments") or []
        if file.get("download_url") and may_be_a_list(file.get("filename"), file["content_type"])
    ]
    return rebuilt(headers, mail.get("text"), mail.get("html"), files)


def _sendgrid(view: Any, request: HttpRequest) -> Iterator[Arrival]:
    fields = _form_as_bytes(request)
    if not (raw := fields.get("email")):
        charsets = json.loads(fields.get("charsets", b"{}"))
        text, html = (_decoded(fields.get(n, b""), charsets.get(n, "")) for n in ("text", "html"))
        headers = HeaderParser().parsestr(_decoded(fields["headers"], "utf-8")).items()
        raw = rebuilt(headers, text, html, _uploads(request))
    envelope = json.loads(request.POST.get("envelope", "{}"))
    yield Arrival(raw, envelope.get("to", []), envelope.get("from"))


def _decoded(text: bytes, charset: str) -> str:
    """Mail apps mislabel UTF-8, and call Windows-1252 by the name of ISO 8859-1."""
    labelled = "cp1252" if charset.lower() == "iso-8859-1" else charset
    for codec in (labelled if text.isascii() else "utf-8-sig", labelled):
        with suppress(LookupError, ValueError):
            return text.decode(codec)
    return text.decode("cp1252", "replace")


def _sparkpost(view: Any, request: HttpRequest) -> Iterator[Arrival]:
    for event in json.loads(request.body):
        if event["msys"]:  # it is empty when SparkPost tries a new webhook
            mail = event["msys"]["relay_message"]
            raw = mail["content"]["email_rfc822"]
            if mail["content"].get("email_rfc822_is_base64"):
                raw = b64decode(raw)
            yield Arrival(raw, [mail.get("rcpt_to")], mail.get("msg_from"))


def _form_as_bytes(request: HttpRequest) -> dict[str, bytes]:
    """A mail need not be UTF-8, as `request.POST` assumes. Latin-1 keeps every byte."""
    if request.content_type == "multipart/form-data":
        form, _ = MultiPartParser(request.META, BytesIO(request.body), [], "latin-1").parse()
    else:
        form = QueryDict(request.body, encoding="latin-1")
    return {name: str(value).encode("latin-1") for name, value in form.items()}


def _uploads(request: HttpRequest) -> Iterator[File]:
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            charset = (upload.content_type_extra or {}).get("charset")
            kind = upload.content_type or ""
            kind += f"; charset={force_str(charset, 'latin-1')}" if charset else ""
            yield File(upload.name or "", kind, upload.read())


READERS: dict[str, Callable[[Any, HttpRequest], Iterator[Any]]] = {
    "amazon_ses": _amazon_ses,
    "brevo": _brevo,
    "mailersend": _mailersend,
    "mailgun": _mailgun,
    "mailjet": _mailjet,
    "mailtrap": _mailtrap,
    "mandrill": _mandrill,
    "postal": _postal,
    "postmark": _postmark,
    "resend": _resend,
    "sendgrid": _sendgrid,
    "sparkpost": _sparkpost,
}
