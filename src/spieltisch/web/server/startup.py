"""Getting Django ready."""

import os
from contextlib import suppress
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from spieltisch.web.database.startup import bring_up_to_date


def configure(data: Path | None) -> None:
    if data is not None:
        os.environ["SPIELTISCH_DATA"] = str(data.expanduser().resolve())
    os.environ["DJANGO_SETTINGS_MODULE"] = "spieltisch.web.config.settings"
    if not settings.SQLITE_FILE and os.environ.get("SPIELTISCH_DATA"):
        option = "SPIELTISCH_DATA" if data is None else "--data"
        raise ImproperlyConfigured(
            f"Two databases are named: {settings.DATA_FOLDER} by {option}, and"
            f" {settings.DATABASES['default']['NAME']!r} on PostgreSQL by DATABASE_URL."
            " Leave one out."
        )
    django.setup()


def prepare(data: Path | None) -> None:
    """Configure Django, and create or migrate the database."""
    configure(data)
    bring_up_to_date()


def note_address(address: str) -> None:
    """For the links that the operator's commands print. Serving does not depend on it."""
    with suppress(OSError):
        settings.DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)  # on PostgreSQL
        (settings.DATA_FOLDER / "address").write_text(address)


def last_address() -> str:
    note: Path = settings.DATA_FOLDER / "address"
    return note.read_text() if note.exists() else ""
