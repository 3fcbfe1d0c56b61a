"""`rediss://` checks the broker's certificate, unless the URL says otherwise."""

import pytest
from kombu import Connection
from kombu.exceptions import OperationalError

from duet_site.environment import redis_url
from tests.support.certificates import Certificate
from tests.support.redis import Redis


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("redis")
    certificate = Certificate(folder)
    with Redis(folder, certificate) as redis:
        yield redis.port, certificate.path


@pytest.mark.parametrize(
    ("host", "query", "trusted", "fault"),
    [
        ("127.0.0.1", "", True, None),
        ("127.0.0.1", "", False, "self.signed"),
        ("localhost", "", True, "Hostname mismatch"),
        ("127.0.0.1", "?ssl_ca_certs={}", False, None),
        ("localhost", "?ssl_ca_certs={}", False, "Hostname mismatch"),
        ("localhost", "?ssl_check_hostname=false", True, None),
        ("127.0.0.1", "?ssl_cert_reqs=CERT_REQUIRED", False, "self.signed"),
        ("localhost", "?ssl_cert_reqs=none", False, None),
        ("localhost", "?ssl_cert_reqs=CERT_NONE", False, None),
    ],
)
@pytest.mark.slow
def test_the_certificate_and_its_name_are_checked(broker, monkeypatch, host, query, trusted, fault):
    port, certificate = broker
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with Connection(redis_url(f"rediss://{host}:{port}/0{query.format(certificate)}")) as link:
        if fault:
            with pytest.raises(OperationalError, match=fault):
                link.ensure_connection(max_retries=0)
        else:
            assert link.ensure_connection(max_retries=0).default_channel.client.ping()


def test_a_misspelt_check_is_named():
    with pytest.raises(ValueError, match="ssl_cert_reqs must be required, optional or none"):
        redis_url("rediss://127.0.0.1/0?ssl_cert_reqs=yes")
