"""Gives every question its lines as a list, and every copy of a mail its language."""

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
    mails = apps.get_model("games", "Outbound").objects.exclude(copy=None)
    for mail in mails.only("copy").iterator(chunk_size=200):
        fields, bodies = zlib.decompress(mail.copy).decode().split("\0", 1)
        fields = json.loads(fields)
        if "Content-Language" not in fields["headers"]:
            fields["headers"]["Content-Language"] = "en"
            mail.copy = zlib.compress(f"{json.dumps(fields)}\0{bodies}".encode())
            mail.save(update_fields=["copy"])


class Migration(migrations.Migration):
    dependencies = [("games", "0012_typed_questions")]
    operations = [migrations.RunPython(convert)]
