"""A pseudo-language with no ASCII letter, in which any text outside the catalogues stands out."""

import re
from functools import cache
from string import ascii_letters

from babel.messages import Catalog

from scripts import translations

CODE = "de"  # it takes the place of this language's catalogue
_WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
_KEPT = re.compile(r"(\{[^{}]*\}|%\(\w+\)[\d.]*[a-z]|%[sd%]|<[^<>]*>|&\w+;)")
_NOT_PROSE = re.compile(r"\S+@\S+|https?://\S+")


def disguised(text):
    pieces = _KEPT.split(text)
    return "".join(piece if at % 2 else piece.translate(_WIDE) for at, piece in enumerate(pieces))


@cache
def _compiled():
    catalogue = Catalog(locale=CODE, fuzzy=False)
    for message in list(translations.template())[1:]:
        text = message.id
        string = tuple(map(disguised, text)) if message.pluralizable else disguised(text)
        catalogue.add(text, string, context=message.context)
    return translations.compiled(catalogue)


def install(folder, settings):
    (folder / CODE / "LC_MESSAGES").mkdir(parents=True)
    (folder / CODE / "LC_MESSAGES" / "django.mo").write_bytes(_compiled())
    settings.LOCALE_PATHS = [folder]
    settings.DUET_LANGUAGE = CODE


def leaks(text, data=()):
    """The words of `text` that came from no catalogue, other than those of `data`."""
    allowed = _words_in(tuple(data))
    words = re.findall("[A-Za-z]{2,}", _NOT_PROSE.sub(" ", text))
    return {word for word in words if word.lower() not in allowed}


@cache
def _words_in(data):
    return {word.lower() for item in data for word in re.findall("[A-Za-z]+", item)}
