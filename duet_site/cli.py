"""The `duet` command."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "duet_site.settings"
    try:
        import_module("duet_site.settings")
    except ImproperlyConfigured as problem:
        sys.exit(f"duet: {problem}")
    execute_from_command_line(["duet", *sys.argv[1:]])
