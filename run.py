#!/usr/bin/env python3
"""Sets up a virtual environment from the lock files, then runs the server or the tests.

python3 run.py            serve
python3 run.py setup      connect a mailbox, for real games
python3 run.py test       run the quick tests; further arguments go to pytest
python3 run.py COMMAND    any other `duet` command
"""

import hashlib
import os
import shlex
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - any python3 may run this file
        sys.exit(f"Duet by Mail needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    command, *arguments = sys.argv[1:] or ["serve"]
    install("dev" if command == "test" else "run")
    if command == "test":
        os.chdir(ROOT)
        os.execv(PYTHON, [str(PYTHON), "-m", "pytest", *IN_PARALLEL, *arguments])
    os.environ["RUN_PY_COMMAND"] = shlex.join(["python3", sys.argv[0]])  # for what to run next
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", "524288")  # glibc returns large mails' memory
    os.execv(PYTHON, [str(PYTHON), str(ROOT / "manage.py"), command, *arguments])


def install(kind: str) -> None:
    """Does nothing if this lock file is installed already."""
    lock, stamp = ROOT / "requirements" / f"{kind}.lock", VENV / f"installed-{kind}"
    wanted = hashlib.sha256(lock.read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV}. This happens once, and takes a minute.", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=True)
    pip = [*find_pip(), "install", "--quiet", "--disable-pip-version-check"]
    for what in (["--requirement", str(lock)], ["--no-deps", "--editable", str(ROOT)]):
        if subprocess.run([*pip, *what]).returncode:
            sys.exit("The installation failed; pip's message above says why.")
    stamp.write_text(wanted)


def find_pip() -> list[str]:
    """The environment's own pip or, where Python comes without ensurepip, the system's."""
    own = [str(PYTHON), "-m", "pip"]
    if works([*own, "--version"]) or works([str(PYTHON), "-m", "ensurepip"]):
        return own
    borrowed = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    if works([*borrowed, "--version"]):
        return borrowed
    sys.exit("This Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-venv")


def works(command: list[str]) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


if __name__ == "__main__":
    main()
