"""A game's strategy guide. Its figures are measured by `tools/guides`."""

from functools import cache
from pathlib import Path

import msgspec
from markupsafe import Markup
from msgspec import Struct

from spieltisch.catalog import GAMES
from spieltisch.core import language
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.pages.html import TEMPLATES as PAGES
from spieltisch.web.puzzles.collection import collection_of
from spieltisch.web.screens.registry import screen_for

TEMPLATES = Templates("spieltisch.web.puzzles", PAGES)
FEWEST_CASES = 10


class Figure(Struct):
    mean: float
    error: float
    """The standard error, with each game as one observation."""
    count: int


class Measured(Struct):
    games: int
    players: int
    figures: dict[str, Figure]

    def under(self, prefix: str) -> list[tuple[str, Figure]]:
        """Those with enough cases, by the rest of their names."""
        named = ((name, one) for name, one in self.figures.items() if one.count >= FEWEST_CASES)
        return [(name.removeprefix(prefix), one) for name, one in named if name.startswith(prefix)]


def figures_file(game: str) -> Path:
    return screen_for(game).folder / "coaching" / "figures.json"


def has_guide(game: str) -> bool:
    return figures_file(game).exists()


@cache
def measured(game: str) -> Measured:
    return msgspec.json.decode(figures_file(game).read_bytes(), type=Measured)


@cache
def _templates(game: str) -> Templates:
    return Templates(f"{GAMES[game].screen}.coaching", TEMPLATES)


def draw_guide(game: str) -> Markup:
    screen = screen_for(game)
    assert screen.coaching is not None
    return _templates(game).render(
        f"guide.{language.current()}",
        game=game,
        measured=measured(game),
        f=dict(measured(game).under("")),
        fewest=FEWEST_CASES,
        amount=screen.amount,
        areas=screen.coaching.areas(),
        puzzles=[puzzle.area for puzzle in collection_of(game).puzzles],
    )
