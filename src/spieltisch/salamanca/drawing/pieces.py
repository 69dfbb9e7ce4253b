"""Tiles and playing pieces as SVG fragments, each 100 units square."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from importlib.resources import files

from spieltisch.salamanca.components import TILES, Colour, Tile

INK = "#2b2620"
CREAM = "#fffaf0"
SEAT_COLOURS = ("#b5372a", "#24609f", "#2b7439", "#8c6200", "#7746a3")

# Each colour has a shape too, which frames the tile's value.
_BADGES = {
    Colour.YELLOW: ("#7a5710", "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0Z"),
    Colour.BLUE: ("#234b73", "M-11-11h22v22h-22Z"),
    Colour.RED: ("#7d2733", "M0-15L15 0L0 15L-15 0Z"),
}


@cache
def definitions() -> str:
    """The `<defs>` that every `use` refers to."""
    artwork = files(__package__).joinpath("artwork.svg").read_text(encoding="utf-8")
    pictures = artwork.partition("<defs>")[2].partition("</defs>")[0]
    tiles = "".join(f'<g id="sal-tile-{name}">{_face(tile)}</g>' for name, tile in TILES.items())
    return "<defs>" + re.sub(r"<!--.*?-->|\n *", "", pictures) + tiles + "</defs>"


def _face(tile: Tile) -> str:
    dark, shape = _BADGES[tile.colour]
    if tile.is_fertile:
        border = (
            f'<rect x="7" y="7" width="86" height="86" rx="4" fill="none" stroke="{dark}"'
            ' stroke-width="2.5" stroke-dasharray="0 6" stroke-linecap="round"/>'
        )
        badge = f'<path d="{shape}" fill="{dark}"/>{text(tile.value, 0, 0, 19, CREAM)}'
        return use(tile.kind) + border + placed(badge, 22, 22, 1.3)
    badge = f'<path d="{shape}" fill="{CREAM}"/>{text(tile.value, 0, 0, 17, dark)}'
    return use(tile.kind) + placed(badge, 19, 19, 0.95)


def use(picture: str) -> str:
    return f'<use href="#sal-{picture}"/>'


def tile(name: str) -> str:
    return use(f"tile-{name}")


def placed(fragment: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{fragment}</g>'


def text(words: object, x: float, y: float, size: float, fill: str = INK) -> str:
    """Bold, and centred on the point."""
    return (
        f'<text x="{x:g}" y="{y + 0.35 * size:.1f}" font-size="{size:g}" font-weight="700"'
        f' text-anchor="middle" fill="{fill}">{escape(str(words))}</text>'
    )


def initials(players: Sequence[str]) -> list[str]:
    """What marks each seat's pieces: the first letter, or numbers if that tells none apart."""
    letters = [name[0].upper()[0] for name in players]
    if len(set(letters)) == len(letters):
        return letters
    return [str(seat + 1) for seat in range(len(players))]


def in_colour(seat: int, shapes: str) -> str:
    return f'<g fill="{SEAT_COLOURS[seat]}">{shapes}</g>'


def squire(seat: int, initial: str = "") -> str:
    return in_colour(seat, use("squire")) + text(initial, 50, 67, 50, CREAM)


def conde(seat: int, initial: str = "") -> str:
    return in_colour(seat, use("conde")) + text(initial, 50, 64, 54, CREAM)
