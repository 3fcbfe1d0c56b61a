"""The product's settings, cut off from the developer's own `.env` file and data."""

import atexit
import contextlib
import os
import re
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="duet-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in list(os.environ):
    if re.match(r"DUET_|ANYMAIL_|(EMAIL|IMAP|DATABASE|REDIS)_URL$", _name):
        del os.environ[_name]
os.environ |= {"DUET_DATA": _folder, "DUET_ADDRESS": "play@duet.test"}
if "TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]

with contextlib.chdir(_folder):
    from duet_site.settings import *  # noqa: F403
    from duet_site.settings import DATABASES

if "TEST_DATABASE_URL" not in os.environ:
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}  # a file, for threads

WHITENOISE_AUTOREFRESH = True  # or each test client would first list every static file
