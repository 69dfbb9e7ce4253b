"""Finding a game's screen."""

from functools import cache
from typing import Any

from django.http import Http404
from django.utils.module_loading import import_string

from spieltisch.catalog import GAMES
from spieltisch.core.game import AnyGame
from spieltisch.web.screens.base import Screen


def shown_games() -> list[str]:
    """A game without a screen is only for the library."""
    return [name for name, listing in GAMES.items() if listing.screen]


def game_or_404(name: str) -> AnyGame:
    if name not in shown_games():
        raise Http404
    return GAMES[name].rules


@cache
def screen_for(game: str) -> Screen[Any]:
    screen: Screen[Any] = import_string(f"{GAMES[game_or_404(game).name].screen}.screen.SCREEN")
    return screen
