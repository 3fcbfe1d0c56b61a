"""`duet setup` and `duet --help`, as the operator runs them. Every server is on loopback."""

import fcntl
import os
import pty
import select
import signal
import subprocess
import termios
from contextlib import suppress
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from duet_site.environment import Environment
from games.management.setup import hosts, trial
from games.text.servers import read_imap_url, read_smtp_url
from tests.support.daemons import eventually
from tests.support.deals import ALICE, BOB
from tests.support.dovecot import Dovecot
from tests.support.mail import letter, reply
from tests.support.mail_host import HostedMailbox
from tests.support.server import BIN, Server
from tests.support.sink import PATIENCE, free_port

pytestmark = pytest.mark.slow

AWKWARD = " p%41@ss #w$HOME'\"\\:/ö"
APP_PASSWORD = "abcdefghijklmnop"


@pytest.fixture(scope="module")
def dovecot():
    with Dovecot(password=APP_PASSWORD) as dovecot:
        yield dovecot


@pytest.fixture
def host(dovecot, monkeypatch):
    monkeypatch.delenv("DUET_ADDRESS")  # which would win over the file
    with HostedMailbox(dovecot) as host:
        yield host


def unconfigured(folder, host):
    """A server whose mail settings can come only from `.env`."""
    server = Server(folder, host, SSL_CERT_FILE=str(host.mailbox.dovecot.certificate.path))
    del server.env["DUET_ADDRESS"], server.env["EMAIL_URL"], server.env["DUET_DATA"]
    return server


@pytest.fixture
def server(tmp_path, host):
    return unconfigured(tmp_path, host)


def script(server, password=APP_PASSWORD, **changes):
    """The exit code, and everything that was said."""
    host = server.sink
    flags = {"address": host.address, "imap": host.imap, "smtp": host.smtp, "starters": ALICE}
    flags |= {"password-file": "-", **changes}
    command = [BIN / "duet", "setup", *(f"--{k}={v}" for k, v in flags.items() if v is not None)]
    options = {"env": server.env, "cwd": server.folder, "timeout": 2 * PATIENCE, "text": True}
    done = subprocess.run(command, input=f"{password}\n", capture_output=True, **options)
    said = " ".join((done.stdout + done.stderr).split())
    assert "Traceback" not in said
    assert not password or password.strip() not in said
    return done.returncode, said


def as_from_a_shell():
    """Tests that run in the background would otherwise pass on that they ignore Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


def converse(server, *exchanges):
    """Types each answer on a real terminal, once its prompt shows."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [BIN / "duet", "setup", "--wait=5"],
        env=server.env,
        cwd=server.folder,
        start_new_session=True,
        preexec_fn=as_from_a_shell,
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
    )
    os.close(theirs)
    screen = b""

    def is_reading():
        return Path(f"/proc/{process.pid}/stat").read_text().rpartition(") ")[2][0] == "S"

    def read():
        assert select.select([ours], [], [], PATIENCE)[0], screen
        with suppress(OSError):
            return os.read(ours, 4096)
        return b""

    try:
        for prompt, typed in exchanges:
            start = len(screen)
            while not (prompt.encode() in screen[start:] and screen.endswith(b": ")):
                screen += (more := read())
                assert more, screen
            eventually(is_reading)  # Python misses a Ctrl-C between its prompt and its read
            os.write(ours, typed.encode())
        while more := read():
            screen += more
        print(screen.decode())
        assert b"Traceback" not in screen
        return process.wait(PATIENCE), " ".join(screen.decode().split())
    finally:
        process.kill()
        process.wait()
        os.close(ours)


def saved(server):
    return Environment(server.folder / ".env").values


def opening(host):
    return [
        ("address", f"{host.address}\n"),
        ("IMAP server", f"{host.imap}\n"),
        ("SMTP server", f"{host.smtp}\n"),
        ("User name", "\n"),
    ]


@pytest.mark.parametrize("plus", ["delivered", "refused"])
def test_from_setup_to_a_finished_game_with_no_site(server, host, plus):
    host.plus = plus
    code, said = converse(
        server,
        *opening(host),
        ("password", "abcd efgh ijkl mnop\n"),
        ("Addresses", f"{ALICE}\n"),
    )
    assert code == 0
    assert "duet serve" in said
    assert said.endswith("finds out why.")
    assert "No faults" in server.run("doctor")

    def send(message):
        host.receive(message["To"], message.as_bytes())
        return host.wait(message["From"], answering=message["Message-ID"])

    with server:
        send(reply(send(letter(ALICE, f"play {BOB}", to=host.address)), "yes"))
        send(reply(host.wait(BOB, "yes"), "yes"))
        latest = {player: host.wait(player, "clue") for player in (ALICE, BOB)}
        covered = []
        for giver, guesser, clue in ((ALICE, BOB, "zyzzyva"), (BOB, ALICE, "quokka")):
            agents = [word for word in latest[giver].words("Your agents") if word not in covered]
            covered += agents
            before = len(host.inbox[guesser])
            send(reply(latest[giver], f"{clue} for {len(agents)}"))
            turn = host.wait(guesser, "guess", after=before)
            latest[guesser] = send(reply(turn, ", ".join(agents)))
        (game,) = server.games()
        assert (game["state"], game["agents_found"]) == ("won", 15)
        assert "went out and came back" in server.run("doctor")
    assert {to for to in host.inbox if not to.endswith("@duet.test")} == {ALICE, BOB}
    for mail in host.inbox[ALICE] + host.inbox[BOB]:
        assert ("+" in mail.reply_to) == (plus == "delivered")
        assert "127.0.0.1" not in mail.text + mail.html


def test_mistakes_are_asked_about_again_and_the_password_never_shows(server, host):
    code, said = converse(
        server,
        ("address", "our duet\n"),
        ("address", "our.duet@Hotmail.com\n"),
        ("address", f" {host.address.upper()} \n"),
        ("IMAP server", f"127.0.0.1:{free_port()}\n"),
        *opening(host)[2:],
        ("password", f"{APP_PASSWORD}\n"),
        (f"address [{host.address}]", "\n"),
        ("IMAP server", f"{host.imap}\n"),
        *[(prompt, "\n") for prompt in ("SMTP server", "User name")],
        ("password", "hunter2\n"),
        *[(prompt, "\n") for prompt in ("address", "IMAP server", "SMTP server", "User name")],
        ("password", "\n"),
        ("password", f"{APP_PASSWORD}\n"),
        ("Addresses", "me\n"),
        ("Addresses", f"Alice <{ALICE.upper()}>; @Family.example\n"),
    )
    assert code == 0
    for cause in ("not an email address", "OAuth", "Connection refused", "refused the login"):
        assert cause in said
    assert APP_PASSWORD not in said
    assert "hunter2" not in said
    assert saved(server)["DUET_ADDRESS"] == host.address
    assert saved(server)["DUET_STARTERS"] == f"{ALICE},@family.example"


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 1)])
def test_ctrl_c_and_ctrl_d_stop_it_with_nothing_written(server, host, key, status):
    for exchanges in ([("address", key)], [*opening(host), ("password", key)]):
        code, said = converse(server, *exchanges)
        assert (code, said.endswith("Nothing was written.")) == (status, True)
    assert not list(server.folder.iterdir())


def test_any_password_reads_back_exactly_from_a_private_file(tmp_path):
    with Dovecot(password=AWKWARD) as dovecot, HostedMailbox(dovecot) as host:
        server = unconfigured(tmp_path, host)
        assert script(server, AWKWARD)[0] == 0
    reading, sending = saved(server)["IMAP_URL"], saved(server)["EMAIL_URL"]
    assert read_imap_url(reading).password == read_smtp_url(sending).password == AWKWARD
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("plus", ["bounced", "lost"])
def test_plus_addresses_that_fail_after_sending_are_turned_off(server, host, plus):
    host.plus = plus
    assert script(server, wait=1)[0] == 0
    assert saved(server)["DUET_PLUS_ADDRESSES"] == "no"


def test_a_test_mail_in_the_spam_folder_counts(server, host):
    host.mailbox.deliver(letter(BOB, "older mail"), "Unwanted")
    host.folder = "Unwanted"
    assert script(server)[0] == 0
    assert saved(server)["DUET_PLUS_ADDRESSES"] == "yes"


def test_a_test_mail_that_never_arrives_is_a_failure_that_can_be_overruled(server, host):
    host.folder = "Filtered"
    code, said = script(server, wait=1)
    assert (code, "not back within 1 s" in said) == (1, True)
    assert not list(server.folder.iterdir())
    rest = [("password", f"{APP_PASSWORD}\n"), ("Addresses", f"{ALICE}\n"), ("all the same", "y\n")]
    assert converse(server, *opening(host), *rest)[0] == 0
    assert saved(server)["DUET_PLUS_ADDRESSES"] == "no"
    host.inbox.clear()
    assert (script(server, wait=0)[0], host.inbox) == (0, {})


def test_a_known_hosts_quirks_are_followed(tmp_path, dovecot):
    """--imap and --smtp keep these on loopback."""
    with HostedMailbox(dovecot, "yahoo.com") as host:
        assert script(unconfigured(tmp_path, host))[0] == 0
        assert list(host.inbox) == [host.address]
    with HostedMailbox(dovecot, "web.de") as host:
        host.user = host.mailbox.user
        assert script(server := unconfigured(tmp_path, host))[0] == 0
        assert read_smtp_url(saved(server)["EMAIL_URL"]).user == host.mailbox.user


def test_a_known_host_is_not_asked_about_and_its_advice_is_given(
    host, tmp_path, monkeypatch, settings
):
    known = hosts.MailHost("Local", "duet.test", host.imap, host.smtp, "Turn IMAP on.")
    monkeypatch.setattr(hosts, "HOSTS", [known])
    monkeypatch.setenv("SSL_CERT_FILE", str(host.mailbox.dovecot.certificate.path))
    monkeypatch.chdir(tmp_path)
    settings.DUET_ADDRESS, settings.IMAP_URL = host.address, None  # so that both are put back
    flags = [f"--address={host.address}", "--password-file=password", "--starters", ALICE, BOB]
    Path("password").write_text("hunter2")
    with pytest.raises(CommandError, match="Turn IMAP on"):
        call_command("setup", *flags)
    Path("password").write_text(f"{APP_PASSWORD}\r\n", encoding="utf-16")
    call_command("setup", *flags)
    assert read_smtp_url(Environment().values["EMAIL_URL"]).port == host.port
    assert Environment().values["DUET_STARTERS"] == f"{ALICE},{BOB}"


def test_the_second_port_is_tried_if_the_first_is_blocked(host, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(host.mailbox.dovecot.certificate.path))
    places = [f"smtps://127.0.0.1:{free_port()}", host.smtp]
    url = trial.log_in("smtp", places, [(host.user, host.password)])
    assert read_smtp_url(url).port == host.port


def test_each_failure_names_its_cause_and_leaves_the_file_alone(server, host):
    file = server.folder / ".env"
    file.write_text("DUET_REMINDERS=2d\n")

    def refusal(*password, **changes):
        code, said = script(server, *password, **changes)
        assert code == 1
        assert (list(server.folder.iterdir()), file.read_text()) == ([file], "DUET_REMINDERS=2d\n")
        return said

    assert f"{host.imap} refused the login" in refusal("hunter2")
    assert f"{host.port} refused the login" in refusal(user=host.mailbox.user)
    assert "uses STARTTLS" in refusal(smtp=f"127.0.0.1:{host.port}")
    assert "no terminal to ask on, so give --imap" in refusal(imap=None)
    assert "so give --password-file" in refusal(**{"password-file": None})
    assert "a file's name" in refusal(**{"password-file": APP_PASSWORD})
    assert "the password alone" in refusal("")
    assert "--starters is wrong: 'me'" in refusal(starters="me")
    host.plus, host.refusals[host.address] = "refused", "554 5.7.1 Verify your account"
    assert "Verify your account" in refusal()
    del server.env["SSL_CERT_FILE"]
    assert "SSL_CERT_FILE" in refusal()


def test_it_mends_a_broken_file_and_names_what_is_still_in_the_way(server, host):
    file = server.folder / ".env"
    file.write_text("# mine\nDUET_ADDRESS=oops\nIMAP_URL=nonsense\nDUET_REMINDERS=soon\n")
    server.env["EMAIL_URL"] = ""
    code, said = script(server)
    assert code == 1
    assert "unset EMAIL_URL" in said
    assert "The setting DUET_REMINDERS is wrong" in said
    assert file.read_text().endswith("# mine\nDUET_REMINDERS=soon\n")

    file.write_text(before := file.read_text().replace("soon", "2d"))
    del server.env["EMAIL_URL"]
    assert script(server, address=None, imap=None, smtp=None, starters=None)[0] == 0
    assert file.read_text() == before


@pytest.mark.parametrize("arguments", [[], ["--help"], ["-h"], ["help"]])
def test_help_leads_with_our_commands_whatever_the_settings(tmp_path, arguments):
    server = Server(tmp_path, DUET_SWEEP="soon")
    lines = server.run(*arguments).splitlines()
    listed = [line.split()[0] for line in lines if line[:2] == "  " and line[2] != " "]
    folder = Path(__file__).parents[2] / "games/management/commands"
    assert listed[:3] == ["setup", "serve", "doctor"]
    assert sorted(listed) == sorted(path.stem for path in folder.glob("[a-z]*.py"))
    assert not list(tmp_path.iterdir())


def test_the_version_is_the_changelogs_whatever_the_settings(tmp_path):
    printed = Server(tmp_path, DUET_SWEEP="soon").run("--version")
    newest = (Path(__file__).parents[2] / "CHANGELOG.md").read_text().split("\n## ")[1].split()[0]
    assert printed.strip() == f"Duet by Mail {newest}"


def test_djangos_help_is_still_there(tmp_path):
    server = Server(tmp_path)
    assert {"migrate", "setup"} <= set(server.run("help", "--commands").split())
    assert "--password-file" in server.run("help", "setup")
    assert "--wait" in server.run("doctor", "--help")
