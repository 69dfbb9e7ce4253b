"""Tiles and playing pieces as SVG fragments, each 100 units square."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from string import ascii_lowercase

from spieltisch.salamanca.components import TILES, Colour, Tile
from spieltisch.salamanca.drawing import land
from spieltisch.salamanca.drawing.svg import CREAM, placed, text, use

SEAT_COLOURS = ("#b5372a", "#24609f", "#2b7439", "#8c6200", "#7746a3")

# Each colour has a shape too, which frames the tile's value.
_BADGES = {
    Colour.YELLOW: ("#6e4c08", "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0Z"),
    Colour.BLUE: ("#1d4068", "M-11-11h22v22h-22Z"),
    Colour.RED: ("#76202c", "M0-15L15 0L0 15L-15 0Z"),
}


@cache
def definitions() -> str:
    """The `<defs>` that every `use` refers to.

    No picture has a gradient or a clip: those vanish from a page while their `<svg>` is hidden.
    """
    sheets = sorted(files(__package__).joinpath("artwork").iterdir(), key=lambda sheet: sheet.name)
    pictures = "".join(
        sheet.read_text(encoding="utf-8").partition("<defs>")[2].partition("</defs>")[0]
        for sheet in sheets
    )
    tiles = "".join(
        f'<g id="sal-value-{name}">{_value(tile)}</g>'
        f'<g id="sal-tile-{name}">{_face(tile)}{use(f"value-{name}")}</g>'
        for name, tile in TILES.items()
    )
    return "<defs>" + re.sub(r"<!--.*?-->|\n *", "", pictures) + tiles + "</defs>"


def _face(tile: Tile) -> str:
    """Of a tile by itself, with its cardboard edge."""
    if tile.is_building:
        return use(tile.kind)
    fill, rim = land.SOIL[tile.kind]
    return (
        f'<rect x="3" y="6" width="94" height="92" rx="11" fill="{rim}"/>'
        f'<rect x="3" y="3" width="94" height="90" rx="11" fill="{fill}" stroke="{rim}"'
        f' stroke-width="1.5"/>{placed(land.scenery(tile.kind, land.ALONE, 0), 1, -1, 0.98)}'
    )


def _value(tile: Tile) -> str:
    dark, shape = _BADGES[tile.colour]
    if tile.is_fertile:
        border = (
            f'<rect x="9" y="9" width="82" height="80" rx="12" fill="none" stroke="{dark}"'
            ' stroke-width="3.6" stroke-dasharray="0 7.98" stroke-linecap="round"/>'
        )
        badge = f'<path d="{shape}" fill="{dark}" stroke="{CREAM}" stroke-width="1.6"/>'
        return border + placed(badge + text(tile.value, 0, 0, 20, CREAM), 24, 24, 1.5)
    badge = f'<path d="{shape}" fill="{CREAM}" stroke="{dark}" stroke-opacity=".45"/>'
    return placed(
        badge + text(tile.value, 0, 0, 18, dark), 20, 20, 1.05 if tile.is_building else 0.9
    )


def tile(name: str) -> str:
    return use(f"tile-{name}")


def initials(players: Sequence[str]) -> list[str]:
    """What marks each seat's pieces: the first letter, and another where players share that."""
    return list(_initials(tuple(players)))


@lru_cache(1024)
def _initials(players: tuple[str, ...]) -> tuple[str, ...]:
    firsts = [name[0].upper()[0] for name in players]
    marks: list[str] = []
    for seat, first in enumerate(firsts):
        alike = [name for n, name in enumerate(players) if n != seat and firsts[n] == first]
        taken = {mark.casefold() for mark in marks}
        choices = (first + second for second in _seconds(players[seat], alike))
        marks.append(next(mark for mark in choices if mark.casefold() not in taken))
    return tuple(marks)


def _seconds(name: str, alike: Sequence[str]) -> Iterator[str]:
    """The best first: a letter at which the name differs from the others that start alike."""
    if not alike:
        yield ""
    letters = [(place, letter) for place, letter in enumerate(name) if place and letter.isalnum()]
    for place, letter in letters:
        if all(other[place : place + 1].casefold() != letter.casefold() for other in alike):
            yield letter
    yield from (letter for _place, letter in letters)
    yield from ("", *ascii_lowercase)


def in_colour(seat: int, shapes: str) -> str:
    return f'<g fill="{SEAT_COLOURS[seat]}">{shapes}</g>'


def lettered(initial: str, x: float, y: float, size: float, room: float, fill: str = CREAM) -> str:
    """Two letters are made to fit the room."""
    if len(initial) < 2:
        return text(initial, x, y, size, fill) if initial else ""
    narrow = sum(letter in "IJfijlrt" for letter in initial)
    return text(initial, x, y, size * 0.9, fill, room * (1 - 0.16 * narrow))


def squire(seat: int, initial: str = "") -> str:
    return in_colour(seat, use("squire")) + lettered(initial, 50, 71, 52, 64)


def conde(seat: int, initial: str = "") -> str:
    return in_colour(seat, use("conde")) + lettered(initial, 50, 66, 56, 66)


def screen(seat: int, initial: str = "") -> str:
    """What a player's money lies behind."""
    return in_colour(seat, use("screen")) + lettered(initial, 50, 60, 46, 50)
