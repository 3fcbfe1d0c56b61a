"""The source uses only what pyproject.toml declares."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
OURS = {"duet_site", "games", "missions"}


def normalised(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_packages():
    for path in (path for top in OURS for path in (ROOT / top).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_imported_package_is_a_declared_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared, distributions = (
        set(map(normalised, project["dependencies"])),
        packages_distributions(),
    )
    imported = set(imported_packages()) - OURS - sys.stdlib_module_names
    assert "django" in imported
    assert not [
        name
        for name in imported
        if declared.isdisjoint(map(normalised, distributions.get(name, [])))
    ]
