import errno
import resource
import subprocess

import pytest

from tests.chaos import crowd
from tests.support.daemons import open_folder
from tests.support.postgres import Postgres

pytestmark = pytest.mark.chaos


@pytest.fixture
def disk():
    """A small file system of this test's own."""
    folder = open_folder()
    mount = ["mount", "-t", "tmpfs", "-o", "size=96m,mode=755", "tmpfs", folder]
    try:
        if subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("no disk can be mounted here; the test of a file size limit stands in")
        yield folder
        subprocess.run(["umount", folder], check=True)
    finally:
        folder.rmdir()


@pytest.fixture
def postgres(disk):
    with Postgres(disk, migrated=True) as server:
        yield server


def fill(disk):
    ballast = disk / "ballast"
    with ballast.open("wb", buffering=0) as file, pytest.raises(OSError) as full:
        while True:
            file.write(bytes(2**20))
    assert full.value.errno == errno.ENOSPC
    return ballast


def offer_all(server, moves):
    """Those that got 451. A database has some room in its files, so the first may be stored."""
    verdicts = [crowd.offer(server, move.message) for move in moves]
    assert 451 in verdicts
    assert set(verdicts) <= {250, 451}
    return [move for move, verdict in zip(moves, verdicts, strict=True) if verdict == 451]


def assert_recovers(server, moves, deferred):
    for move in deferred:
        crowd.deliver(server, move.message)
    crowd.assert_played_once(server, moves)
    crowd.assert_never_restarted(server)


def test_what_does_not_fit_on_the_disk_gets_451_and_is_played_later(disk, launch, backing, request):
    server = launch(DUET_DATA=str(disk / "data"))
    moves = crowd.gather(server, 60)

    ballast = fill(disk)
    deferred = offer_all(server, moves)
    ballast.unlink()
    if backing:
        request.getfixturevalue("postgres").start()  # it stops if its log cannot grow

    assert_recovers(server, moves, deferred)


@pytest.mark.parametrize("backing", ["sqlite"], indirect=True)
def test_what_is_past_a_file_size_limit_gets_451_and_is_played_later(server):
    moves = crowd.gather(server, 16)
    (serve,) = server.processes
    usual = resource.prlimit(serve.pid, resource.RLIMIT_FSIZE)

    resource.prlimit(serve.pid, resource.RLIMIT_FSIZE, (64 * 1024, usual[1]))
    deferred = offer_all(server, moves)
    resource.prlimit(serve.pid, resource.RLIMIT_FSIZE, usual)

    assert_recovers(server, moves, deferred)
