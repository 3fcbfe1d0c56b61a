"""Sorts the providers' errors. One that is not known is taken for a fault of our account."""

import re
from typing import Any

from anymail.exceptions import AnymailAPIError, AnymailRecipientsRefused
from django.conf import settings

from games.outbound.carriers.base import (
    Bounced,
    Deferred,
    Paused,
    Rejected,
    Undelivered,
    Unreachable,
)

_BAD_RECIPIENT = re.compile(r"'?to'? parameter is not a valid|illegal address", re.IGNORECASE)
# A trial account may write only to some people, who must not wait for the others.
_TRIAL = re.compile(r"authorized recipients|pending approval|not verified\. The", re.IGNORECASE)
_BAD_MAIL = re.compile(r'MessageRejected|BadRequestException|"ErrorCode": ?300\b')
_OUR_ACCOUNT = re.compile(r"'from'|from parameter|limit|quota|not allowed to send", re.IGNORECASE)


def failure(error: Any) -> Undelivered:
    if isinstance(error, AnymailRecipientsRefused):
        return Bounced(_reply(error.response)[1])
    if not isinstance(error, AnymailAPIError):
        return Paused(f"the ANYMAIL_ settings are wrong: {error}")
    if error.response is None:
        unnamed = type(error.__cause__).__name__.endswith("CredentialsError")
        return (Paused if unnamed else Unreachable)(str(error.__cause__ or error))

    status, text = _reply(error.response)
    said = f"{error.esp_name} answered {status}: {text}"[:1000]
    wording = re.sub(r"[^\s@]{1,64}@\S+", "", said)  # an address may hold any word
    if status >= 500 or status == 408:
        return Unreachable(said)
    if _BAD_RECIPIENT.search(wording):
        return Bounced(said)
    if _TRIAL.search(wording):
        ours = re.search(rf"[\s<]{re.escape(settings.DUET_ADDRESS)}", text)
        return Paused(said) if ours else Deferred(said)
    about_the_mail = status == 413 or _BAD_MAIL.search(wording)
    if error.esp_name == "Mailgun" and status == 400:
        about_the_mail = True
    return Rejected(said) if about_the_mail and not _OUR_ACCOUNT.search(wording) else Paused(said)


def _reply(response: Any) -> tuple[int, str]:
    if isinstance(response, dict):  # from boto3
        error = response.get("Error", {})
        status = response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
        return status, f"{error.get('Code')}: {error.get('Message')}"
    return response.status_code, response.text
