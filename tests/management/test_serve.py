import signal
import socket

import pytest

from tests.support.deals import ALICE, BOB
from tests.support.server import Server

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("DUET_HTTP", "localhost", "not a host and a port"),
        ("DUET_SWEEP", "soon", "not a length of time"),
        ("DUET_ADDRESS", "play", "not an email address"),
        ("DUET_ADDRESS", "play+x@example.org", "no +"),
        ("DUET_URL", "example.org", "such as https://"),
        ("DUET_MAX_SIZE", "lots", "such as 500KB"),
        ("EMAIL_URL", "ftp://user:hunter2@host", "must look like"),
        ("DATABASE_URL", "mysql://user:hunter2@host/db", "postgres://"),
        ("DUET_DATA", "/dev/null/data", "Not a directory"),
    ],
)
def test_a_bad_setting_is_named_without_a_traceback_or_a_password(tmp_path, name, value, cause):
    done = Server(tmp_path, **{name: value}).attempt("serve")
    assert done.returncode == 1
    assert name in done.stderr and cause in done.stderr
    assert "Traceback" not in done.stderr and "hunter2" not in done.stderr


@pytest.mark.parametrize("name", ["DUET_HTTP", "DUET_SMTP"])
def test_a_port_in_use_is_named(tmp_path, name):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = Server(tmp_path, **{name: f"127.0.0.1:{port}"}).attempt("serve")
    assert done.returncode == 1
    assert f"{port}: Address already in use" in done.stderr and name in done.stderr


def test_a_public_site_needs_outgoing_mail(tmp_path):
    done = Server(tmp_path, DUET_URL="https://duet.example.org").attempt("serve")
    assert done.returncode == 1
    assert "Outgoing mail must be configured" in done.stderr


def test_an_unreachable_database_is_named(tmp_path):
    server = Server(tmp_path)
    server.env["DATABASE_URL"] = f"postgres://duet@127.0.0.1:{server.smtp_port}/duet"
    done = server.attempt("exportgames")
    assert "DATABASE_URL" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_come_from_a_file_as_windows_saves_it(tmp_path, encoding):
    text = '# mine\r\n\r\nexport duet_url = "https://duet.example.org/"\r\n'
    (tmp_path / ".env").write_bytes(text.encode(encoding))
    assert Server(tmp_path).run("login", ALICE).startswith("https://duet.example.org/sign-in/")


def test_serve_says_what_to_open_and_stops_cleanly(tmp_path, sink):
    with Server(tmp_path, sink, DUET_SWEPE="1s") as server:
        server.run("newgame", ALICE, BOB)
        assert server.reply(sink.wait(ALICE), "board").expect == "clue"
        server.processes[0].send_signal(signal.SIGTERM)
        assert server.processes[0].wait(30) == 0
        assert f"Open {server.url}/ or write to play@duet.test." in server.log()
        assert "There is no setting called DUET_SWEPE" in server.log()
        assert "Traceback" not in server.log()
        assert (tmp_path / "data" / "secret_key").stat().st_mode & 0o077 == 0
