import re
from contextlib import ExitStack

import pytest

from tests.support import deals
from tests.support.postgres import Postgres
from tests.support.redis import Redis
from tests.support.server import Server


@pytest.fixture
def postgres():
    with Postgres(migrated=True) as server:
        yield server


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def backing(request):
    """The settings of each set-up: one process, or PostgreSQL, Redis and two workers."""
    if request.param == "sqlite":
        return {}
    postgres, redis = map(request.getfixturevalue, ("postgres", "redis"))
    return {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}


@pytest.fixture
def launch(tmp_path, sink, backing):
    """Starts the product, and checks afterwards that its trouble put no secret in its logs."""
    with ExitStack() as running:
        servers = []

        def start(**settings):
            server = Server(tmp_path, sink, workers=2, **backing | settings)
            servers.append(running.enter_context(server))
            return server

        yield start
        for server in servers:
            print(server.log()[-6000:])
            assert_no_secrets(server)


@pytest.fixture
def server(launch):
    return launch()


def assert_no_secrets(server):
    log = server.log().lower()
    mails = [mail for inbox in server.sink.inbox.values() for mail in inbox]
    tokens = {re.search(r"\+(\w+)@", mail.reply_to)[1] for mail in mails}
    secrets = [*tokens, deals.KEY.a, deals.KEY.b, "your agents", "your assassins"]
    assert tokens
    assert [secret for secret in secrets if secret.lower() in log] == []
