"""A real Chromium against a real `duet serve`."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 30_000  # milliseconds


@pytest.fixture(scope="module")
def browser():
    """Playwright ends with each module: while its event loop runs, Django refuses to query."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        if os.environ.get("CI") == "true":
            pytest.fail("CI must run the browser tests, but there is no chromium on PATH")
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium)
        yield running
        running.close()


@pytest.fixture
def page(browser):
    """A script error, or anything that the content security policy blocks, fails the test."""
    tab, problems = browser.new_page(), []
    tab.on("pageerror", lambda error: problems.append(str(error)))
    tab.on("console", lambda line: "Content Security" in line.text and problems.append(line.text))
    yield tab
    tab.close()
    assert problems == []
