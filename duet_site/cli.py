"""The `duet` command."""

import os
import sys
import textwrap
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from importlib import import_module, reload
from tempfile import TemporaryDirectory

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

from duet_site import __version__
from games.management.invocation import program

SETTINGS = "duet_site.settings"
_HELP = {"help", "--help", "-h"}
_FIRST = ("setup", "serve", "doctor")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS
    arguments = sys.argv[1:] or ["help"]
    if arguments[0] in ("--version", "version"):
        print(f"Duet by Mail {__version__}")
        return
    if arguments[0] not in {"setup", *_HELP} and arguments[-1] not in ("--help", "-h"):
        try:
            import_module(SETTINGS)
        except ImproperlyConfigured as problem:
            sys.exit(f"duet: {problem}")
        execute_from_command_line(["duet", *arguments])
        return
    with _default_settings():
        if _HELP.issuperset(arguments):
            print(_overview())
        else:
            execute_from_command_line(["duet", *arguments])
    if arguments[0] == "setup":
        try:
            reload(sys.modules[SETTINGS])
        except ImproperlyConfigured as problem:
            sys.exit(f"\nBut first mend this, in .env or the environment. {problem}")


@contextmanager
def _default_settings() -> Iterator[None]:
    """For `setup` and help, which must work when the settings are wrong, and make no data."""
    variables = dict(os.environ)
    with TemporaryDirectory() as empty:
        try:
            os.environ.clear()
            with chdir(empty):
                import_module(SETTINGS)
        finally:
            os.environ.update(variables)
        yield


def _overview() -> str:
    django.setup()
    ours = sorted(name for name, app in get_commands().items() if app == "games")
    lines = [f"Usage: {program()} COMMAND [OPTIONS]", ""]
    for name in dict.fromkeys([*_FIRST, *ours]):
        summary = str(load_command_class("games", name).help)
        lines += textwrap.wrap(
            summary, 79, initial_indent=f"  {name:13}", subsequent_indent=" " * 15
        )
    more = (
        f"`{program()} COMMAND --help` gives a command's options. Django's own commands, such as"
        f" migrate and shell, work too: `{program()} help --commands` lists them all."
    )
    return "\n".join([*lines, "", *textwrap.wrap(more, 79, break_on_hyphens=False)])
