"""Gives every question its lines as a list, and every copy of a mail its language."""

import json
import zlib
from typing import Any

from django.db import migrations


def convert(apps: Any, editor: Any) -> None:
    questions = apps.get_model("games", "Question").objects.filter(phrases__isnull=True)
    for question in questions.iterator():
        question.phrases = question.prompt.splitlines()
        question.save(update_fields=["phrases"])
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
