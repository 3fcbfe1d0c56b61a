"""Turns an .xlsx, .xls, .xlsb or .ods workbook into sheets of cells."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from games.words.cells import Row, Sheet, without_markup
from games.words.problems import MAX_UNPACKED_BYTES, BadList, ListProblem
from games.words.workbook_process import DAMAGED, TOO_LARGE

ZIP_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"

_SCRIPT = Path(__file__).with_name("workbook_process.py")


def read(data: bytes) -> list[Sheet]:
    """The sheets that are visible and hold anything."""
    damaged = BadList(ListProblem.DAMAGED(), ListProblem.SAVE_AS_TEXT())
    try:
        members = ZipFile(BytesIO(data)).infolist() if data.startswith(ZIP_SIGNATURE) else []
    except (BadZipFile, NotImplementedError, ValueError):
        raise damaged from None
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise BadList(ListProblem.HUGE_WORKBOOK())
    child = subprocess.run([sys.executable, "-P", _SCRIPT], input=data, capture_output=True)
    if child.returncode == DAMAGED:
        raise damaged
    if child.returncode == TOO_LARGE or child.returncode < 0:  # A limit has killed it.
        raise BadList(ListProblem.HUGE_WORKBOOK())
    if child.returncode:
        raise RuntimeError(f"The workbook reader failed: {child.stderr.decode(errors='replace')}")
    return [
        Sheet([Row(line, tuple(map(without_markup, cells))) for line, cells in rows], name)
        for name, rows in json.loads(child.stdout)
        if rows
    ] or [Sheet([])]
