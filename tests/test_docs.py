"""What the manual says about the code is so."""

import ast
import doctest
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from django.apps import apps

ROOT = Path(__file__).parents[1]
SOURCE = [path for top in ("games", "missions", "duet_site") for path in (ROOT / top).rglob("*.py")]


@pytest.mark.parametrize("page", ["engine.md", "referee.md", "partner.md"])
def test_the_examples_run(page):
    failed, tried = doctest.testfile(
        str(ROOT / "docs" / page), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 2) == (0, True)


def test_the_engine_needs_only_the_standard_library():
    script = "import games.rules; print(games.rules.judge('rain', ['RAINBOW']).sure)"
    assert subprocess.check_output([sys.executable, "-S", "-c", script], cwd=ROOT) == b"True\n"


def test_every_file_and_function_that_the_manual_names_exists():
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    named = re.findall(r"`(?:games/)?([a-z_/]+/\w+\.py)(?:: ([\w.]+))?`", manual)
    assert len(named) > 20
    for path, function in named:
        files = [file for top in ("", "games") if (file := ROOT / top / path).exists()]
        assert files, path
        assert not function or f"def {function.rpartition('.')[2]}" in files[0].read_text(), (
            function
        )


def test_a_class_name_means_one_thing():
    trees = (ast.parse(path.read_text()) for path in SOURCE)
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    repeated = {name for name, count in names.items() if count > 1}
    assert repeated == {"Command", "Migration"}  # which Django asks for


def test_no_code_names_a_table():
    tables = "|".join(model._meta.db_table for model in apps.get_models(include_auto_created=True))
    naming = {
        path.parent.name for path in SOURCE if re.search(rf"\b(?:{tables})\b", path.read_text())
    }
    assert naming == set()
