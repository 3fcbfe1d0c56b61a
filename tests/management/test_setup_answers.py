"""What `duet setup` makes of its answers, and what it writes. Nothing here connects anywhere."""

import os

import pytest
from django.core.exceptions import ImproperlyConfigured
from hypothesis import given, settings
from hypothesis import strategies as st

from duet_site import environment
from duet_site.environment import Environment
from games.management.setup import answers, env_file, hosts
from games.text.servers import read_imap_url


def reached(protocol, text):
    found = (
        answers.server(answers.url(place, "u", "p"), protocol)
        for place in answers.places(protocol, text)
    )
    return [f"{server} {server.security}" for server in found]


@pytest.mark.parametrize(
    "typed",
    [
        "ann@example.org,@family.example",
        "Ann@Example.org   @Family.Example.",
        "ann@example.org; *@family.example;",
        "ann@example.org and @family.example",
        "ann+duet@example.org\n@family.example\tann@example.org",
        '"Lee, Ann" <ann@example.org>, @family.example',
        "play@duet.test Ann M. Lee <ann@example.org> @family.example",
        "mailto:ann@example.org | @family.example",
    ],
)
def test_starters_may_be_separated_in_any_way(typed):
    found = answers.starters(typed, "play@duet.test")
    assert found == ["ann@example.org", "@family.example"]
    assert environment.starters(",".join(found)) == set(found)


@pytest.mark.parametrize("typed", ["", ",", "ann", "ann.lee @example.org", "play@duet.test"])
def test_starters_that_would_admit_nobody_or_the_wrong_people_are_refused(typed):
    with pytest.raises(ValueError, match="address"):
        answers.starters(typed, "play@duet.test")


@pytest.mark.parametrize("local", ["Our.Duet", "a" * 37, "a" * 38, "our+duet", "'o#$&", "a b"])
def test_it_takes_the_addresses_that_the_server_takes(local):
    def outcome(read):
        try:
            return read(f"{local}@Example.org")
        except ValueError:
            return None

    assert outcome(answers.mailbox_address) == outcome(environment.public_address)


@pytest.mark.parametrize(
    ("protocol", "typed", "meant"),
    [
        ("imap", " Mail.Example.org ", ["mail.example.org:993 tls"]),
        ("imap", "example.org:143", ["example.org:143 starttls"]),
        ("imap", "imaps://example.org:1993/", ["example.org:1993 tls"]),
        ("imap", "127.0.0.1:143", ["127.0.0.1:143 starttls"]),
        ("smtp", "example.org", ["example.org:465 tls", "example.org:587 starttls"]),
        ("smtp", "example.org 587", ["example.org:587 starttls"]),
        ("smtp", "smtp://example.org:2525", ["example.org:2525 starttls"]),
    ],
)
def test_a_server_is_a_host_with_a_port_or_without(protocol, typed, meant):
    assert reached(protocol, typed) == meant


@pytest.mark.parametrize("typed", ["https://example.org", "a:99999", "imaps://me:hunter2@host"])
def test_what_is_not_a_server_is_refused_and_not_repeated(typed):
    with pytest.raises(ValueError, match=r"imap|port") as refusal:
        answers.places("imap", typed)
    assert typed not in str(refusal.value)


def test_the_table_of_hosts_reads_and_keeps_passwords_under_tls():
    for host in hosts.HOSTS:
        for domain in host.domains.replace("??", "se").replace("*", "imap").split():
            assert hosts.find(domain) is host
        if not host.unusable:
            assert hosts.find(host.imap) is host
            assert all("tls" in each for each in reached("imap", host.imap))
            assert all("tls" in each for each in reached("smtp", host.smtp))
    assert reached("smtp", hosts.find("icloud.com").smtp) == ["smtp.mail.me.com:587 starttls"]
    assert hosts.find("live.nl") is hosts.find("hotmail.com.br") is hosts.find("outlook.com")
    assert hosts.find("yahoo.co.in") is hosts.find("yahoo.com")
    assert hosts.find("yahoo.co.jp") is hosts.find("notgmail.com") is hosts.OTHER


def test_spaces_in_a_password_are_tried_both_ways():
    assert answers.passwords("abcd\xa0efgh ijkl mnop ")[0] == "abcdefghijklmnop"
    assert answers.passwords("four word pass here") == ["fourwordpasshere", "four word pass here"]
    assert answers.passwords("open sesame") == ["open sesame", "opensesame"]
    assert answers.passwords("abcd-efgh") == ["abcd-efgh"]


@settings(deadline=None, max_examples=50)
@given(user=st.text(min_size=1), password=st.text(min_size=1))
def test_any_login_reads_back_exactly(tmp_path_factory, user, password):
    file = tmp_path_factory.getbasetemp() / "logins.env"
    env_file.update(file, {"IMAP_URL": answers.url("imaps://example.org", user, password)})
    server = Environment(file).read("IMAP_URL", read_imap_url, "")
    assert (server.user, server.password, server.host) == (user, password, "example.org")


@pytest.mark.parametrize(
    ("before", "kept"),
    [
        (b"", ""),
        (b"# mine\n\nexport duet_starters = old # why\nA='$x' # b", "# mine\n\nA='$x' # b\n"),
        (b'DUET_STARTERS="a,\n b"\nDUET_STARTERS=c\nDUET_STARTERS_X=1\n', "DUET_STARTERS_X=1\n"),
        (b'DUET_STARTERS="open\nA="1"\n', 'A="1"\n'),
        (b'A="open\nwhat is this\nDUET_STARTERS=old\n', 'A="open\nwhat is this\n'),
        ("# für\r\nA=1\r\n".encode("utf-16"), "# für\nA=1\n"),
    ],
)
def test_the_rest_of_the_file_is_kept(tmp_path, before, kept):
    file, value = tmp_path / ".env", "'o#$HOME@example.org"
    file.write_bytes(before)
    env_file.update(file, {"DUET_STARTERS": value})
    assert file.read_text().partition("\n")[2] == kept
    assert Environment(file).values["DUET_STARTERS"] == value


def test_a_link_is_written_through_and_a_failed_write_changes_nothing(tmp_path, monkeypatch):
    file, link = tmp_path / "real", tmp_path / ".env"
    file.write_text("A=1\n")
    link.symlink_to(file)
    env_file.update(link, {"B": "2"})
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("B=2\nA=1\n", 0o600)

    def full(descriptor):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        env_file.update(link, {"B": "3"})
    assert (file.read_text(), set(tmp_path.iterdir())) == ("B=2\nA=1\n", {file, link})


def test_a_setting_whose_letters_would_be_guessed_is_refused_but_a_comment_is_not(tmp_path):
    file = tmp_path / ".env"
    file.write_text("# für später\nDUET_TRIAL=1\n", encoding="cp1252")
    assert Environment(file).values["DUET_TRIAL"] == "1"
    file.write_text("DUET_TRIAL=pässwörd\n", encoding="cp1252")
    with pytest.raises(ImproperlyConfigured, match="Save it as UTF-8"):
        Environment(file)
