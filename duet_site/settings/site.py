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
            ]
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

ALLOWED_HOSTS = [servers.bracketed(_site.hostname or ""), "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [DUET_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _site.scheme == "https"
