"""Gives each question its lines, each copy its language, and waiting mail live codes."""

import json
import zlib
from typing import Any

from django.db import migrations


def convert(apps: Any, editor: Any) -> None:
    for question in apps.get_model("games", "Question").objects.iterator():
        if question.phrases is None:
            question.phrases = question.prompt.splitlines()
        if "edges" in question.details:
            question.details["signature_hashes"] = question.details.pop("edges")
        question.save(update_fields=["phrases", "details"])
    for mail in apps.get_model("games", "Outbound").objects.exclude(message=None).iterator():
        mail.message = with_live_codes(mail.message)
        mail.save(update_fields=["message"])
    mails = apps.get_model("games", "Outbound").objects.exclude(copy=None)
    for mail in mails.only("copy").iterator(chunk_size=200):
        fields, bodies = zlib.decompress(mail.copy).decode().split("\0", 1)
        fields = json.loads(fields)
        if "Content-Language" not in fields["headers"]:
            fields["headers"]["Content-Language"] = "en"
            mail.copy = zlib.compress(f"{json.dumps(fields)}\0{bodies}".encode())
            mail.save(update_fields=["copy"])


def with_live_codes(stored: Any) -> Any:
    match stored:
        case {"code": "ListProblem.BINARY_WORKBOOK"}:
            return "a binary workbook (.xlsb)"
        case {"code": "ListProblem.NOT_TEXT"}:
            return with_live_codes(stored | {"code": "ListProblem.UNREAD_KIND"})
        case {"code": "Report.ONE_ATTEMPT", "with": parameters}:
            return stored | {"code": "Report.ATTEMPTS", "with": parameters | {"count": 1}}
        case {"code": "Manual.OTHER_LANGUAGES"}:
            return "To change the language, reply Deutsch, English, Español or Français."
        case dict():
            return {key: with_live_codes(value) for key, value in stored.items()}
    return list(map(with_live_codes, stored)) if isinstance(stored, list) else stored


class Migration(migrations.Migration):
    dependencies = [("games", "0012_typed_questions")]
    operations = [migrations.RunPython(convert)]
