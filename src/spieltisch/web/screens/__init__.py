"""A screen for each game in the catalog."""

from functools import cache
from typing import TYPE_CHECKING, Any

from django.utils.module_loading import import_string

if TYPE_CHECKING:
    from spieltisch.web.screens.base import Screen

# Each is a Django app, so that its `templates` and `static` folders are found.
APPS = {
    "salamanca": "spieltisch.web.screens.salamanca",
    "18chesapeake": "spieltisch.web.screens.chesapeake",
}


@cache
def screen_for(game: str) -> "Screen[Any]":
    screen: Screen[Any] = import_string(f"{APPS[game]}.screen.SCREEN")
    return screen
