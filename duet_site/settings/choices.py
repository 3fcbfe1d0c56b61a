"""What the operator chooses. docs/settings.md explains each setting."""

from functools import partial
from typing import Any
from urllib.parse import urlsplit

from duet_site import storage, values
from duet_site.environment import Environment
from games import servers
from games.clock.durations import read_duration, read_durations

_env = Environment()

# Where things are
DUET_DATA = _env.read("DUET_DATA", storage.data_folder, "data")
DUET_ADDRESS = _env.read("DUET_ADDRESS", values.public_address, "play@localhost")
DUET_HTTP = _env.read("DUET_HTTP", values.listener, "127.0.0.1:8000")
DUET_SMTP = _env.read("DUET_SMTP", values.listener, "127.0.0.1:2525")
DUET_URL = _env.read("DUET_URL", values.site_url, f"http://{servers.authority(*DUET_HTTP)}")
DUET_URL_IS_LOCAL = servers.is_loopback(urlsplit(DUET_URL).hostname or "")

# Mail routes
EMAIL_URL = _env.optional("EMAIL_URL", servers.read_smtp_url)
IMAP_URL = _env.optional("IMAP_URL", servers.read_imap_url)
DUET_PROVIDER = _env.optional("DUET_PROVIDER", servers.read_provider)
ANYMAIL: dict[str, Any] = {
    name: _env.read(f"ANYMAIL_{name}", partial(servers.read_provider_option, name), "")
    for name in _env.starting("ANYMAIL_")
}
DUET_PLUS_ADDRESSES = _env.read("DUET_PLUS_ADDRESSES", values.switch, "yes")
DUET_STARTERS = _env.read("DUET_STARTERS", values.starters, "")
# The practice mailbox shows everybody's mail, so it is for this machine alone.
DUET_PRACTICE = (
    not (EMAIL_URL or DUET_PROVIDER or IMAP_URL)
    and DUET_URL_IS_LOCAL
    and servers.is_loopback(DUET_HTTP[0])
)

# Timers
DUET_NEWS_DELAY = _env.read("DUET_NEWS_DELAY", read_duration, "10m")
DUET_REMINDERS = _env.read("DUET_REMINDERS", read_durations, "1d,3d,7d")
DUET_SWEEP = _env.read("DUET_SWEEP", values.sweep, "30s")
DUET_KEEP_MAIL = _env.read("DUET_KEEP_MAIL", read_duration, "30d")

# Limits
DUET_MAX_SIZE = _env.read("DUET_MAX_SIZE", values.size, "10MB")
DUET_MAX_DEPTH = _env.read("DUET_MAX_DEPTH", values.count, "20")
DUET_MAX_PARTS = _env.read("DUET_MAX_PARTS", values.count, "200")
DUET_MAX_ANSWERS = _env.read("DUET_MAX_ANSWERS", values.count, "60")
DUET_MAX_UNASKED = _env.read("DUET_MAX_UNASKED", values.count, "3")
DUET_MAX_UNASKED_TOTAL = _env.read("DUET_MAX_UNASKED_TOTAL", values.count, "200")
DUET_MAX_INVITATIONS = _env.read("DUET_MAX_INVITATIONS", values.count, "20")
DUET_MAX_SIGN_INS = _env.read("DUET_MAX_SIGN_INS", values.count, "10")

# Storage
SECRET_KEY = _env.optional("DUET_SECRET_KEY", str) or _env.read(
    "DUET_DATA", lambda _: storage.secret_key(DUET_DATA), ""
)
DATABASES = {
    "default": _env.optional("DATABASE_URL", storage.postgresql) or storage.sqlite(DUET_DATA)
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = _env.optional("REDIS_URL", values.redis_url)

DUET_UNKNOWN_SETTINGS = _env.unknown("DUET_")
