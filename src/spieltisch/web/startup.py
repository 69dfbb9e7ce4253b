"""Getting Django and its database ready."""

import os
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command


def configure(data: Path | None) -> None:
    if data is not None:
        os.environ["SPIELTISCH_DATA"] = str(data.resolve())
    os.environ["DJANGO_SETTINGS_MODULE"] = "spieltisch.web.settings"
    django.setup()


def prepare(data: Path | None) -> None:
    """Configure Django, and create or migrate the database."""
    configure(data)
    settings.DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    call_command("migrate", verbosity=0)
