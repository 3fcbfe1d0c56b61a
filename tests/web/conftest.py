import pytest
from django.test import Client

from games.accounts import players
from games.workers import jobs


@pytest.fixture
def visit(db):
    """Makes a browser that is signed in with an address."""

    def signed_in(address, *, operator=False, **options):
        player = players.vouch_for([address])[address]
        if operator:
            player.is_staff = True
            player.save()
        browser = Client(**options)
        browser.force_login(player)
        return browser

    return signed_in


@pytest.fixture
def practice(db, settings):
    """A server with no way out for mail."""
    settings.DUET_PRACTICE, settings.EMAIL_URL = True, None
    jobs.close_sender()
    yield
    jobs.close_sender()
