"""Django's settings, taken from the environment; see docs/hosting.md."""

import os
import secrets
from pathlib import Path
from typing import Any

import platformdirs

from spieltisch.core import language
from spieltisch.core.files import MOST_BYTES
from spieltisch.web.config import environment

_FOLDER = os.environ.get("SPIELTISCH_DATA") or platformdirs.user_data_dir("spieltisch")
DATA_FOLDER = Path(_FOLDER).expanduser().resolve()
GIVEN_ADDRESS = environment.origin("SPIELTISCH_ADDRESS")
PUBLIC_ADDRESS = GIVEN_ADDRESS  # or else the one on the home network, which `serve` fills in
REDIS_URL = environment.redis("REDIS_URL")
BOT_PACE = environment.number("SPIELTISCH_BOT_PACE", 0.9)
BOT_PATIENCE = environment.number("SPIELTISCH_BOT_PATIENCE", 20)
ALERTS_AFTER = environment.number("SPIELTISCH_ALERTS_AFTER", 60)
MEMBERS_ONLY = environment.switch("SPIELTISCH_MEMBERS_ONLY")
LEGAL_PAGES = {
    "imprint": environment.page("SPIELTISCH_IMPRINT"),
    "privacy": environment.page("SPIELTISCH_PRIVACY"),
}
REQUESTS_PER_MINUTE = environment.number("SPIELTISCH_REQUESTS_PER_MINUTE", 20_000, least=1)
TABLES_PER_HOUR = environment.number("SPIELTISCH_TABLES_PER_HOUR", 2_000, least=1)
CONNECTIONS_AT_ONCE = environment.number("SPIELTISCH_CONNECTIONS_AT_ONCE", 2_000, least=1)

SECRET_KEY = secrets.token_urlsafe()  # until `serve` has read the one in the database
# A home network reaches the server under any name, and no name grants anything.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "spieltisch.web.players",
    "spieltisch.web.tables",
    "spieltisch.web.pages",
    "spieltisch.web.review",
    "spieltisch.web.plans",
    "spieltisch.web.puzzles",
    "spieltisch.web.alerts",
    "spieltisch.web.orders",
    "spieltisch.web.club",
    "ninja",  # for its own copy of the OpenAPI page's scripts
]
MIDDLEWARE = [
    "spieltisch.web.server.middleware.protect",
    "spieltisch.web.server.middleware.choose_language",
    "spieltisch.web.server.middleware.limit",
    "spieltisch.web.server.middleware.recognise_browser",
    "spieltisch.web.server.middleware.CheckCsrf",
    "spieltisch.web.server.middleware.AdmitMembers",
    "spieltisch.web.server.middleware.ExplainFailures",
]
ROOT_URLCONF = "spieltisch.web.server.urls"
STATIC_URL = "/static/"
# Only for the OpenAPI page. Ours are Jinja's: see `markup`.
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
CSRF_COOKIE_NAME = "spieltisch_csrf"
CSRF_TRUSTED_ORIGINS = [PUBLIC_ADDRESS] if PUBLIC_ADDRESS else []
CSRF_FAILURE_VIEW = "spieltisch.web.pages.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
FILE_UPLOAD_MAX_MEMORY_SIZE = 2 * MOST_BYTES

_POSTGRESQL = environment.postgresql("DATABASE_URL")
_FILE = DATA_FOLDER / "tables.sqlite3"
SQLITE_FILE: Any = None if _POSTGRESQL else _FILE
_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": f"{_FILE.as_uri()}?mode=rw",  # a file that has gone is not made anew, empty
    "OPTIONS": {
        # Without fullfsync, macOS leaves a write in the drive's cache.
        "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    },
}
_LASTING = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
DATABASES: dict[str, Any] = {"default": (_POSTGRESQL or _SQLITE) | _LASTING}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"


LANGUAGE_CODE = "en"
LANGUAGES = list(language.LANGUAGES.items())
LOCALE_PATHS = [language.LOCALE_FOLDER]
LANGUAGE_COOKIE_NAME = "spieltisch_language"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "spieltisch.web.config.logs.Discreet"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "spieltisch": {"level": "INFO"},
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},  # a refused move is no news
    },
}
