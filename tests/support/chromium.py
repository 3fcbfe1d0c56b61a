"""Starts the system's Chromium."""

import shutil
from contextlib import closing, contextmanager

from playwright.sync_api import sync_playwright

from tests.support.daemons import unavailable

# The shell has no window to draw around a page, and so opens one in a third of the time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")


@contextmanager
def chromium():
    """While Playwright's event loop runs, Django refuses to query."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        unavailable("Chromium is not installed: apt-get install chromium-headless-shell")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program)) as running,
    ):
        yield running
