"""Brings each language's catalogue up to date with the source, and compiles it.

Run it with the development environment's Python. It needs no gettext tools.

    python -m scripts.translations [CODE...]
"""

import io
import os
import re
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import django
from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import templatize

from games import languages
from games.text.phrases import CODES, Plural
from missions.catalogue import CITIES

ROOT = Path(__file__).parents[1]
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    "gettext_lazy": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
_FIELD = re.compile(r"\{[^{}]*\}")
_DEFINES_CODES = re.compile(r"^class \w+\(Code\):", re.MULTILINE)


def template() -> Catalog:
    """Every text that a player may read, each with where it is used."""
    catalogue = Catalog()
    sources = sorted(path for top in ("games", "missions") for path in (ROOT / top).rglob("*.py"))
    for path in sources:
        if _DEFINES_CODES.search(path.read_text("utf-8")):
            import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    for family in sorted(CODES):
        for code in CODES[family]:
            for wording in code.wordings:
                text = (wording.singular, str(wording)) if isinstance(wording, Plural) else wording
                if re.search(r"[^\W\d]|:", _FIELD.sub("", wording)):
                    catalogue.add(text, auto_comments=[f"{family}.{code.name}"])
    for name in CITIES:
        catalogue.add(name, auto_comments=["A city"])
    for path in (*sources, *sorted((ROOT / "templates").rglob("*.html"))):
        for text, comments, context in _marked(path):
            where = [(path.relative_to(ROOT).as_posix(), None)]
            catalogue.add(text, locations=where, auto_comments=comments, context=context)
    for message in catalogue:
        message.flags.clear()
    return catalogue


def _marked(path: Path) -> Iterator[tuple[str | tuple[str, ...], list[str], str | None]]:
    source = path.read_text("utf-8")
    if path.suffix == ".html":
        source = "\n".join(
            line.strip() for line in templatize(source, origin=str(path)).splitlines()
        )
    found = extract("python", io.BytesIO(source.encode()), KEYWORDS, ("Translators:",))
    return ((text, comments, context) for _, text, comments, context in found)


def po_file(code: str) -> Path:
    return languages.ROOT / code / "LC_MESSAGES" / "django.po"


def read(code: str) -> Catalog:
    if not po_file(code).exists():
        nobody = dict.fromkeys(("last_translator", "language_team", "msgid_bugs_address"), "none")
        return Catalog(
            code, header_comment="", project="Duet by Mail", version="1", fuzzy=False, **nobody
        )
    with po_file(code).open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    output = io.BytesIO()
    write_mo(output, catalogue)
    return output.getvalue()


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    source = template()
    for code in sys.argv[1:] or languages.codes()[1:]:
        catalogue = read(code)
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        path = po_file(code)
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
        path.with_suffix(".mo").write_bytes(compiled(read(code)))
        missing = sum(not all(m.string if m.pluralizable else [m.string]) for m in catalogue)
        print(f"{code}: {len(catalogue)} texts, {missing} to translate")


if __name__ == "__main__":
    main()
