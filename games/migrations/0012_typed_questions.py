"""Gives stored questions the fields of their types, and waiting mail today's form."""

from typing import Any

from django.db import migrations

FIELDS = {
    "moves": ("talk", "edges", "moves", "commands"),
    "commands": ("talk", "edges", "commands"),
    "pass-on": ("talk", "edges"),
    "start": ("request", "left_out"),
    "alias": ("edges", "address", "held"),
    "address": ("address", "held", "replaces"),
    "move-back": ("address", "held"),
    "computer": ("side", "seated", "by"),
    "newcomer": ("side", "newcomer"),
}
# These wordings now name the words, which waiting mail does not have.
OLD_WORDINGS = {
    "Why.NOT_CHOSEN": "You named words from the board, but did not choose one.",
    "Why.AFTER_STOP": 'You went on guessing after "stop". Put it last, or leave it out.',
    "Why.WHICH_ORDER": "We could not tell which of those words to guess in which order.",
    "Why.TWO_CLUES": "You named more than one clue or number.",
}


def convert(apps: Any, editor: Any) -> None:
    for question in apps.get_model("games", "Question").objects.iterator():
        question.topic, question.details = typed(question.topic, question.details)
        question.save(update_fields=["topic", "details"])
    for mail in apps.get_model("games", "Outbound").objects.exclude(message=None).iterator():
        if mail.message:
            mail.message |= {"brief": False, "offers_languages": False}
            mail.message["sections"] = without_help(mail.message["sections"])
            mail.message["lines"] = list(map(reworded, mail.message["lines"]))
            mail.save(update_fields=["message"])


def typed(topic: str, details: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    if topic == "commands" and not details.get("commands"):
        topic = "pass-on"
    elif topic == "address" and details.get("undo"):
        topic = "move-back"
    elif topic == "start" and "partners" in details:
        details["request"] = {key: details[key] for key in ("partners", "teammates", "terms")}

    if (held := details.get("held")) and "forms" in held:  # only a part of the mail was kept
        passages = [[form[0], "body"] for form in held["forms"][:1]]
        details["held"] = {"mail": held["mail"], "typed": [passages, "odd_place", False]}
    elif held:
        for passage in held["typed"][0]:
            passage[1] = "signature" if passage[1] == "nameless" else passage[1]
    return topic, {key: details[key] for key in FIELDS.get(topic, ()) if key in details}


def reworded(phrase: Any) -> Any:
    return OLD_WORDINGS.get(phrase.get("code", ""), phrase) if isinstance(phrase, dict) else phrase


def without_help(sections: list[Any]) -> list[Any]:
    """The chapters of help were stored by wordings that are gone."""
    kept = [one for one in sections if "HelpChapter." not in str(one[0])]
    return kept if kept == sections else [*kept, ["", ['Reply "help" for the list.'], "plain"]]


class Migration(migrations.Migration):
    dependencies = [("games", "0011_fewer_questions_and_courtesies")]
    operations = [migrations.RunPython(convert)]
