"""Reading the environment, with a message that names the variable that is wrong."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from spieltisch.core.language import LANGUAGES

USUAL_PORTS = {"http": ":80", "https": ":443"}


def number(name: str, usual: float, least: float = 0) -> float:
    try:
        value = float(os.environ.get(name) or usual)
    except ValueError:
        value = -1
    if not least <= value < 1e12:
        raise ImproperlyConfigured(f"{name} must be a number, {least:g} or more.")
    return value


def switch(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in ("", "0", "no", "false", "1", "yes", "true"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0.")
    return value in ("1", "yes", "true")


def page(name: str) -> Path | None:
    if not (given := os.environ.get(name)):
        return None
    path = Path(given).expanduser().absolute()
    for language in LANGUAGES:
        try:
            page_text(path, language)
        except ValueError as error:
            raise ImproperlyConfigured(f"{name} must name a file of text. {error}") from None
    return path


def page_text(path: Path, language: str) -> str:
    """For a reader of German, `imprint.de.md` stands in for `imprint.md` if it is there."""
    try:
        translated = path.parent / f"{path.stem}.{language}{path.suffix}"
        text = (path := translated if translated.exists() else path).read_text("utf-8-sig")
    except OSError as error:
        raise ValueError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise ValueError(f"{path} is in another encoding. Save it as UTF-8.") from None
    if not text.strip():
        raise ValueError(f"{path} is empty.")
    return text


def origin(name: str) -> str:
    """Spelt as a browser spells it in its Origin header."""
    if not (url := _url(name, "https", "http")):
        return ""
    parts = urlsplit(url.lower())
    if parts.path.strip("/") or not parts.hostname:
        raise ImproperlyConfigured(f"{name} must be like https://games.example.org, with no path.")
    return f"{parts.scheme}://{parts.netloc.removesuffix(USUAL_PORTS[parts.scheme])}"


def postgresql(name: str) -> dict[str, Any]:
    if not (url := _url(name, "postgresql", "postgres", needs="psycopg")):
        return {}
    try:
        database: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        message = f"{name} is not a valid URL. Are the signs in its password percent-encoded?"
        raise ImproperlyConfigured(message) from None
    options = {"connect_timeout": 5} | database.get("OPTIONS", {})
    if not database["NAME"] and "service" not in options:
        raise ImproperlyConfigured(f"{name} must end in the name of a database.")
    return database | {"ENGINE": "spieltisch.web.database.postgresql", "OPTIONS": options}


def redis(name: str) -> str:
    return _url(name, "redis", "rediss", "unix", needs="redis")


def _url(name: str, *schemes: str, needs: str = "") -> str:
    if not (url := os.environ.get(name, "").strip()):
        return ""
    if not url.lower().startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ImproperlyConfigured(f"{name} must begin with {schemes[0]}://.")
    if needs and not find_spec(needs):
        raise ImproperlyConfigured(f"{name} needs an extra: pip install 'spieltisch[cluster]'")
    return url
