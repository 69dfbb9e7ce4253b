"""The server's own keys, each made when it is first needed."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings

from spieltisch.web.database.failures import NotStored
from spieltisch.web.database.transactions import storing
from spieltisch.web.players.models import ServerKey


def server_key(name: str, make: Callable[[], str] = secrets.token_urlsafe) -> str:
    """Read each time, since a restore may have replaced it."""
    if key := ServerKey.objects.filter(name=name).first():
        return key.value
    with storing():
        return ServerKey.objects.get_or_create(name=name, defaults={"value": make()})[0].value


def adopt_secret_key() -> None:
    with suppress(NotStored):  # on a full disk, games can still be looked at
        settings.SECRET_KEY = server_key("django")
