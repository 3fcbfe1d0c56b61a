"""The site, and its security."""

from pathlib import Path
from urllib.parse import urlsplit

from duet_site.settings.choices import DUET_URL
from games import servers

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
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "games.web.middleware.lock_down",
    "games.web.middleware.wake_workers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "duet_site.urls"
WSGI_APPLICATION = "duet_site.wsgi.application"
AUTH_USER_MODEL = "games.Player"
TIME_ZONE = "UTC"
USE_I18N = False

_package = Path(__file__).parents[1]
_packaged = _package / "templates"  # where a wheel has them
TEMPLATE_FOLDER = _packaged if _packaged.is_dir() else _package.parent / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_FOLDER],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.web.context.site",
            ]
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

ALLOWED_HOSTS = [servers.bracketed(_site.hostname or ""), "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [DUET_URL]
CSRF_COOKIE_HTTPONLY = True
SESSION_COOKIE_AGE = 90 * 24 * 3600  # games last for weeks
# A sign-in link's path is never passed on, while the CSRF check still gets its origin.
SECURE_REFERRER_POLICY = "strict-origin"

_https = _site.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = _site.netloc
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
