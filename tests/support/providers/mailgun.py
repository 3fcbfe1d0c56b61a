"""Mailgun's messages API, its forward() route and its event webhooks."""

import hashlib
import hmac
import json
import secrets
import time
from base64 import b64encode
from urllib.parse import parse_qsl, urlencode

from tests.support.providers.base import KEY, Call, StandIn

SIGNING_KEY = "signing-key"


class Mailgun(StandIn):
    name = "mailgun"
    signing_key = SIGNING_KEY

    def options(self):
        return {
            "MAILGUN_API_KEY": KEY,
            "MAILGUN_API_URL": f"{self.url}/v3",
            "MAILGUN_WEBHOOK_SIGNING_KEY": SIGNING_KEY,
        }

    def accept(self, path, headers, body):
        if headers["Authorization"] != f"Basic {b64encode(f'api:{KEY}'.encode()).decode()}":
            return 401, b"Forbidden"
        if path != "/v3/duet.test/messages":
            return 404, {"message": "Domain not found"}
        form = dict(parse_qsl(body.decode()))
        named = [(name.title(), form[name]) for name in ("from", "to", "subject")]
        named += [(name[2:], value) for name, value in form.items() if name.startswith("h:")]
        metadata = {name[2:]: value for name, value in form.items() if name.startswith("v:")}
        self.keep(form["to"], self.assemble(named, form["text"], form["html"]), metadata)
        return 200, {"id": "<1@duet.test>", "message": "Queued. Thank you."}

    def inbound(self, raw, to, sender="alice@example.org", multipart=False):
        fields = {"recipient": to, "sender": sender, "body-mime": raw}
        return self._form("inbound_mime", fields, multipart)

    def parsed(self, message):
        fields = {
            "recipient": message["To"],
            "sender": message["From"],
            "message-headers": json.dumps(message.items()),
            "body-plain": message.get_content(),
        }
        return self._form("inbound", fields)

    def bounce(self, mail, hard=True):
        said = "5.1.1 The email account does not exist" if hard else "5.2.2 Mailbox full"
        status = {"delivery-status": {"code": 550, "message": said, "description": ""}}
        return self.event(mail, event="failed", severity="permanent", reason="bounce", **status)

    def complaint(self, mail):
        return self.event(mail, event="complained")

    def event(self, mail, **details):
        data = {"recipient": mail.to, "user-variables": self.metadata[mail.reply_to], **details}
        return self.json_call("tracking", {"signature": self._signature(), "event-data": data})

    def _signature(self):
        timestamp, token = str(int(time.time())), secrets.token_hex(25)
        digest = hmac.new(self.signing_key.encode(), (timestamp + token).encode(), hashlib.sha256)
        return {"timestamp": timestamp, "token": token, "signature": digest.hexdigest()}

    def _form(self, kind, fields, multipart=False):
        path, fields = f"/webhooks/mailgun/{kind}", fields | self._signature()
        if not multipart:
            return Call(path, "application/x-www-form-urlencoded", urlencode(fields).encode())
        part = b'--edge\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s\r\n'
        body = b"".join(
            part % (name.encode(), value if isinstance(value, bytes) else value.encode())
            for name, value in fields.items()
        )
        return Call(path, "multipart/form-data; boundary=edge", body + b"--edge--\r\n")
