import pytest

from games.workers import jobs
from tests.support.dovecot import Dovecot
from tests.support.providers import STAND_INS


@pytest.fixture(scope="module")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.fixture
def mailbox(dovecot, settings, monkeypatch):
    """A new mailbox, which the product in this process is set to use."""
    box = dovecot.mailbox()
    settings.IMAP_URL = box.server
    monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificate.path))
    return box


@pytest.fixture(params=STAND_INS, ids=lambda kind: kind.name)
def provider(request, office, settings, monkeypatch):
    """A provider's stand-in, which the product in this process is set to use."""
    with request.param(office.sink) as stand_in:
        for name, value in stand_in.isolation.items():
            monkeypatch.setenv(name, value)
        settings.EMAIL_URL, settings.DUET_PROVIDER = None, stand_in.name
        settings.ANYMAIL = stand_in.anymail
        yield stand_in
        jobs.close_sender()
