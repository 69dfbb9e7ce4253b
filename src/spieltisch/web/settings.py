"""Django's settings, taken from the environment; see docs/hosting.md."""

import os
import secrets
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs

from spieltisch.core import language
from spieltisch.core.files import MOST_BYTES
from spieltisch.web import screens

DATA_FOLDER = Path(os.environ.get("SPIELTISCH_DATA") or platformdirs.user_data_dir("spieltisch"))
BOT_PACE = float(os.environ.get("SPIELTISCH_BOT_PACE", "0.9"))
BOT_PATIENCE = 20.0
PUBLIC_ADDRESS = os.environ.get("SPIELTISCH_ADDRESS", "").rstrip("/")

# Nothing is signed: every token is random and stored.
SECRET_KEY = secrets.token_urlsafe()
# A home network reaches the server under any name, and no name grants anything.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "spieltisch.web.tables",
    "spieltisch.web.pages",
    "spieltisch.web.learn",
    "spieltisch.web.review",
    *screens.APPS.values(),
]
MIDDLEWARE = [
    "spieltisch.web.middleware.protect",
    "spieltisch.web.middleware.choose_language",
    "spieltisch.web.middleware.recognise_browser",
    "django.middleware.csrf.CsrfViewMiddleware",
]
ROOT_URLCONF = "spieltisch.web.urls"
STATIC_URL = "/static/"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "spieltisch.web.pages.templatetags.table",
            ],
            "context_processors": ["django.template.context_processors.request"],
        },
    }
]
CSRF_COOKIE_NAME = "spieltisch_csrf"
CSRF_FAILURE_VIEW = "spieltisch.web.pages.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
FILE_UPLOAD_MAX_MEMORY_SIZE = 2 * MOST_BYTES

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_FOLDER / "tables.sqlite3",
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
}
if os.environ.get("DATABASE_URL"):
    DATABASES["default"] = dj_database_url.config()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

LANGUAGE_CODE = "en"
LANGUAGES = list(language.LANGUAGES.items())
LOCALE_PATHS = [language.LOCALE_FOLDER]
LANGUAGE_COOKIE_NAME = "spieltisch_language"
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "spieltisch.web.logs.Discreet"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"spieltisch": {"level": "INFO"}, "django": {"handlers": []}},
}
