"""A real Chromium against a real `duet serve`."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import chromium

PATIENCE = 30_000  # milliseconds


@pytest.fixture(scope="module")
def browser():
    """It ends with each module, so that later tests can query."""
    expect.set_options(timeout=PATIENCE)
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    """A script error, or anything that the content security policy blocks, fails the test."""
    tab, problems = browser.new_page(), []
    tab.on("pageerror", lambda error: problems.append(str(error)))
    tab.on("console", lambda line: "Content Security" in line.text and problems.append(line.text))
    yield tab
    tab.close()
    assert problems == []
