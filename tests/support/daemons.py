"""What the tests that run other people's servers share."""

import os
import shutil
import socket
import tempfile
import time
from pathlib import Path

import pytest

from tests.support.sink import PATIENCE


def unavailable(reason):
    """CI must run every test, so there a skip would hide a gap."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def program(name, package):
    path = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    return path or unavailable(f"{name} is not installed: apt-get install {package}")


def open_folder():
    """A scratch folder that a server can still reach after it has dropped its privileges."""
    folder = Path(tempfile.mkdtemp(prefix="duet-"))
    folder.chmod(0o755)
    return folder


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
