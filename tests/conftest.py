import gc

import pytest
from hypothesis import HealthCheck, settings

from games.models import Question
from games.outbound.carriers import carrier
from games.text import Term, translation
from games.text.servers import MailServer, Security
from games.web import health
from games.wording import Message
from games.workers import jobs
from tests.support import pseudo
from tests.support.post_office import MemoryCarrier, PostOffice
from tests.support.sink import Inboxes, Sink

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(item.fixturenames)
        uses_it = fixtures & {"db", "transactional_db"} or item.get_closest_marker("django_db")
        if uses_it and not item.get_closest_marker("any_database"):
            item.add_marker("database")
        if "browser" in fixtures or item.get_closest_marker("chaos"):
            item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # so that no collection walks through thousands of test items
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def only_codes_are_queued(monkeypatch):
    """Fails any test in which wording is stored as text. Quotes of what players wrote are text."""
    stored, to_json, ask = [], Message.to_json, Question.ask

    def watch_message(message):
        stored.extend((message.title, *message.lines, message.link and message.link.label))
        for title, lines, tone, *_ in message.sections:
            stored.extend((title, *(lines if tone != "quote" else ())))
        return to_json(message)

    def watch_question(topic, lines, **fields):
        stored.extend(lines)
        return ask(topic, lines, **fields)

    monkeypatch.setattr(Message, "to_json", watch_message)
    monkeypatch.setattr(Question, "ask", watch_question)
    yield
    assert [
        text
        for text in stored
        if text and not (isinstance(text, Term) or getattr(text, "code", None))
    ] == [], "Wording must be queued as a Code, so that it can be translated"


@pytest.fixture(autouse=True)
def no_banner(request, monkeypatch):
    """Its answer is remembered for a while, so only a test that asks for `banner` has one."""
    stuck = health.stuck_during.__wrapped__ if "banner" in request.fixturenames else lambda _: []
    monkeypatch.setattr(health, "stuck_during", stuck)


@pytest.fixture
def banner():
    """Pages say at once when mail is stuck."""


@pytest.fixture
def sink():
    """Everybody's inbox: a real SMTP server on loopback."""
    with Sink() as server:
        yield server


@pytest.fixture
def office(db, settings, request, monkeypatch):
    """The product in this process, with its jobs run on demand.

    Its mail is delivered in memory, or over SMTP if the test asks for `sink` too.
    """
    if "sink" in request.fixturenames:
        inboxes = request.getfixturevalue("sink")
        settings.EMAIL_URL = inboxes.server
    else:
        inboxes = Inboxes()
        settings.EMAIL_URL = MailServer("127.0.0.1", 0, Security.NONE)
        monkeypatch.setattr(carrier, "SmtpCarrier", lambda server: MemoryCarrier(inboxes))
    settings.DUET_PRACTICE = False
    settings.DUET_CONNECTIONS = 1  # so that mail arrives in one order
    settings.DUET_URL, settings.DUET_URL_IS_LOCAL = "https://duet.test", False
    jobs.close_sender()
    yield PostOffice(inboxes)
    jobs.close_sender()


@pytest.fixture
def pseudo_language(settings, tmp_path):
    """Everyone who has no language of their own reads the pseudo-language."""
    pseudo.install(tmp_path / "pseudo", settings)
    translation.remembered.cache_clear()
    yield
    translation.remembered.cache_clear()
