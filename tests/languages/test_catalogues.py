"""Each catalogue is whole, current and compiled, and keeps its source's placeholders."""

import re
from collections import Counter
from functools import cache

import pytest

from games import languages
from scripts import translations

each_language = pytest.mark.parametrize("code", languages.codes()[1:])
template, catalogue = cache(translations.template), cache(translations.read)
PLACEHOLDER = re.compile(r"\{(\w*)[^{}]*\}|(%%|%(?:\(\w+\))?[sd])|(<[^<>]*>)")
REMEDY = "Run `python -m scripts.translations`."


def forms(value):
    return (value,) if isinstance(value, str) else tuple(value)


def keys(messages):
    return {(message.context, forms(message.id)) for message in messages if message.id}


def placeholders(text):
    return Counter("".join(found) for found in PLACEHOLDER.findall(text))


def fault(message):
    """What is wrong with a translation. A singular may spell its number out."""
    sources, texts = forms(message.id), forms(message.string)
    if message.fuzzy or not all(texts):
        return "it is not translated"
    for index, text in enumerate(texts):
        source = sources[min(index, len(sources) - 1)]
        wanted, found = set(placeholders(source)), set(placeholders(text))
        allowed = wanted | set(placeholders(sources[-1]))
        spelt_out = message.pluralizable and index == 0 and len(wanted - found) == 1
        needed = {one for one in wanted if not (spelt_out and re.search("count|number", one))}
        if not needed <= found <= allowed:
            return f"its placeholders are {sorted(found)}, not {sorted(wanted)}"
        rest, source_rest = PLACEHOLDER.sub("", text), PLACEHOLDER.sub("", source)
        # A page's text is not escaped, and may stand in an attribute.
        risky = '{}%<>"' if any(p.endswith(".html") for p, _ in message.locations) else "{}%"
        if stray := (set(rest) - set(source_rest)) & set(risky):
            return f"it has a stray {min(stray)}"
    return None


@each_language
def test_a_catalogue_has_every_text_of_the_source_and_no_other(code):
    assert len(template()) > 700
    assert keys(catalogue(code)) == keys(template()), REMEDY


@each_language
def test_every_text_is_translated_and_keeps_its_placeholders(code):
    assert {m.id: why for m in catalogue(code) if m.id and (why := fault(m))} == {}


@each_language
def test_the_compiled_catalogue_is_current(code):
    compiled = translations.po_file(code).with_suffix(".mo").read_bytes()
    assert compiled == translations.compiled(catalogue(code)), REMEDY


@pytest.mark.parametrize(
    ("source", "text", "cause"),
    [
        ("Hello {name}", "", "not translated"),
        ("Hello {name}", "Hallo {Name}", "placeholders"),
        ("Hello %(name)s", "Hallo", "placeholders"),
        ("<b>Hello</b>", "<b>Hallo", "placeholders"),
        ("Hello {name}", "Hallo {name} {", "stray"),
        (("{count} day", "{count} days"), ("ein Tag", "Tage"), "placeholders"),
    ],
)
def test_a_faulty_translation_is_noticed(source, text, cause):
    assert cause in fault(translations.Catalog().add(source, text))
