"""Django's settings, derived from the operator's. docs/settings.md explains those."""

from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from duet_site import environment
from duet_site.environment import Environment
from games import languages
from games.clock.durations import read_duration, read_durations
from games.text import servers

_env = Environment()

# Where things are
DUET_DATA = _env.read("DUET_DATA", environment.data_folder, "data")
DUET_ADDRESS = _env.read("DUET_ADDRESS", environment.public_address, "play@localhost")
DUET_HTTP = _env.read("DUET_HTTP", environment.listener, "127.0.0.1:8000")
DUET_SMTP = _env.read("DUET_SMTP", environment.listener, "127.0.0.1:2525")
DUET_URL = _env.read("DUET_URL", environment.site_url, f"http://{servers.authority(*DUET_HTTP)}")
DUET_URL_IS_LOCAL = servers.is_loopback(urlsplit(DUET_URL).hostname or "")

# Mail routes
EMAIL_URL = _env.optional("EMAIL_URL", servers.read_smtp_url)
IMAP_URL = _env.optional("IMAP_URL", servers.read_imap_url)
DUET_PROVIDER = _env.optional("DUET_PROVIDER", servers.read_provider)
ANYMAIL: dict[str, Any] = {
    name: _env.read(f"ANYMAIL_{name}", partial(servers.read_provider_option, name), "")
    for name in _env.starting("ANYMAIL_")
}
# An ordinary mailbox allows few connections at once.
DUET_CONNECTIONS = _env.read("DUET_CONNECTIONS", environment.count, "2" if IMAP_URL else "4")
DUET_PLUS_ADDRESSES = _env.read("DUET_PLUS_ADDRESSES", environment.switch, "yes")
DUET_STARTERS = _env.read("DUET_STARTERS", environment.starters, "")
# The practice mailbox shows every practice player's mail, so it is for this machine alone.
DUET_PRACTICE = (
    not (EMAIL_URL or DUET_PROVIDER or IMAP_URL)
    and DUET_URL_IS_LOCAL
    and servers.is_loopback(DUET_HTTP[0])
)

# The language of a player who has none of their own
DUET_LANGUAGE = _env.read("DUET_LANGUAGE", environment.language, languages.ENGLISH)

# Timers
DUET_NEWS_DELAY = _env.read("DUET_NEWS_DELAY", read_duration, "10m")
DUET_REMINDERS = _env.read("DUET_REMINDERS", read_durations, "1d,3d,7d")
DUET_SWEEP = _env.read("DUET_SWEEP", environment.sweep, "30s")
DUET_KEEP_MAIL = _env.read("DUET_KEEP_MAIL", read_duration, "30d")

# A monitor that is told while all is well
DUET_PING_URL = _env.optional("DUET_PING_URL", environment.ping_url)

# Limits
DUET_MAX_SIZE = _env.read("DUET_MAX_SIZE", environment.size, "10MB")
# This is for webhooks: Postmark passes on 35 MB of attachments, in base 64. Pages take less.
DATA_UPLOAD_MAX_MEMORY_SIZE = max(4 * DUET_MAX_SIZE + 2**20, 64 * 2**20)
DUET_MAX_JUNK = _env.read("DUET_MAX_JUNK", environment.size, "20MB")
DUET_MAX_DEPTH = _env.read("DUET_MAX_DEPTH", environment.count, "20")
DUET_MAX_PARTS = _env.read("DUET_MAX_PARTS", environment.count, "200")
DUET_MAX_ANSWERS = _env.read("DUET_MAX_ANSWERS", environment.count, "60")
DUET_MAX_UNASKED = _env.read("DUET_MAX_UNASKED", environment.count, "3")
DUET_MAX_UNASKED_TOTAL = _env.read("DUET_MAX_UNASKED_TOTAL", environment.count, "200")
DUET_MAX_INVITATIONS = _env.read("DUET_MAX_INVITATIONS", environment.count, "20")
DUET_MAX_CLUB_MAIL = _env.read(
    "DUET_MAX_CLUB_MAIL", environment.count, "200" if IMAP_URL else "5000"
)
DUET_MAX_SIGN_INS = _env.read("DUET_MAX_SIGN_INS", environment.count, "10")

# Storage
SECRET_KEY = _env.optional("DUET_SECRET_KEY", str) or _env.read(
    "DUET_DATA", lambda _: environment.secret_key(DUET_DATA), ""
)
DATABASES = {
    "default": _env.optional("DATABASE_URL", environment.postgresql)
    or environment.sqlite(DUET_DATA)
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = _env.optional("REDIS_URL", environment.redis_url)

DUET_UNKNOWN_SETTINGS = _env.unknown("DUET_")

# The site, and its security
_site = urlsplit(DUET_URL)

DEBUG = False
INSTALLED_APPS = [
    "games",
    "games.web",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "duet_site.middleware.health_on_any_host",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "games.web.middleware.security_headers",
    "games.web.middleware.wake_workers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "duet_site.middleware.limit_forms",
    "games.web.language.in_the_readers_language",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "duet_site.urls"
WSGI_APPLICATION = "duet_site.wsgi.application"
AUTH_USER_MODEL = "games.Player"
TIME_ZONE = "UTC"
LANGUAGE_CODE = languages.ENGLISH  # of the admin, the logs and the command line
LANGUAGES = [(code, languages.own_name(code)) for code in languages.codes()]
LOCALE_PATHS = [languages.ROOT]

_package = Path(__file__).parent
_packaged = _package / "templates"  # where a wheel has them
TEMPLATE_FOLDER = _packaged if _packaged.is_dir() else _package.parent / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_FOLDER],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "games.web.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.web.access.site",
            ],
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

ALLOWED_HOSTS = [servers.bracketed(_site.hostname or ""), "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [DUET_URL]
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "games.web.repeats.csrf_failure"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # games last for weeks
# A sign-in link's path is never passed on, while the CSRF check still gets its origin.
SECURE_REFERRER_POLICY = "strict-origin"

_https = _site.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = _site.netloc
SECURE_REDIRECT_EXEMPT = [r"^healthz(/mail)?$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
# HSTS covers this host alone: its subdomains may be other people's sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Celery. Redis only wakes workers, so nothing waits on it or retries.
CELERY_BROKER_URL = REDIS_URL
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 5}
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_DB_REUSE_MAX = 100_000
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # so that a worker with -B writes no file

# Logs go to standard error, with secrets hidden.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "games.text.redaction.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "games": {"level": "INFO"},
        # These would write a line for each bad SMTP command, and for each request that waits.
        "mail.log": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
