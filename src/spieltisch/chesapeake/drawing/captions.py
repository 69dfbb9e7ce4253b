"""Where a hex's words and figures go: inside it, and clear of its track, its stops and each other.

So nothing depends on the neighbours. Every caption has a set width, and so nothing on the font.
"""

import cmath
import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from spieltisch.chesapeake.board import Face
from spieltisch.chesapeake.components import HEXES
from spieltisch.chesapeake.drawing.geometry import room, towards
from spieltisch.chesapeake.drawing.layout import layout

Kind = Literal["name", "revenue", "label", "number", "terrain", "block", "values"]

_LETTERS = {" ": 0.28, **dict.fromkeys("ijlI", 0.28), **dict.fromkeys("frt", 0.37)}
_LETTERS |= dict.fromkeys("mwMW", 0.86)
_CORNERS = (5.5, 0.5, 4.5, 1.5, 3.5, 2.5)
_SIDES = (0, 3, 5, 1, 4, 2)
# By edge, the angle of words that run along it.
_TILTS = {3: 0, 0: 0, 4: 60, 1: 60, 2: -60, 5: -60}


class Caption(NamedTuple):
    """It fills a box with round ends. Its words are `size` high."""

    kind: Kind
    words: str
    size: float
    width: float
    height: float
    at: complex = 0
    tilt: int = 0

    def spine(self) -> tuple[complex, float]:
        """Its direction, and how far the centres of its round ends lie from its own."""
        ends = self.height / 2 if self.kind in ("name", "label", "number") else self.height
        return cmath.rect(1, math.radians(self.tilt)), (self.width - ends) / 2


def width_of(words: str, size: float) -> float:
    return size * sum(_LETTERS.get(c, 0.56 if c.islower() or c.isdigit() else 0.7) for c in words)


def _words(kind: Kind, words: str, size: float, squeeze: float = 1) -> Caption:
    return Caption(kind, words, size, width_of(words, size) * squeeze, 0.9 * size)


class _Sheet:
    """The room that is left on a hex."""

    def __init__(self, face: Face) -> None:
        # A neighbour's track may end at any side.
        self.taken = [*layout(face).taken, *((towards(side), 3.5) for side in _SIDES)]
        self.captions = list[Caption]()

    def fits(self, caption: Caption) -> bool:
        (way, reach), radius = caption.spine(), caption.height / 2
        if min(room(caption.at + way * reach), room(caption.at - way * reach)) < radius:
            return False
        for point, size in self.taken:
            local = (point - caption.at) / way
            if math.hypot(max(abs(local.real) - reach, 0), local.imag) < size + radius:
                return False
        return True

    def put(self, choices: Iterable[Sequence[Caption]]) -> bool:
        """The first of these groups that fits, if one does."""
        chosen = next((group for group in choices if all(map(self.fits, group))), ())
        for caption in chosen:
            way, reach = caption.spine()
            self.taken += [
                (caption.at + way * reach * step / 8, caption.height / 2 + 1)
                for step in range(-8, 9)
            ]
        self.captions += chosen
        return bool(chosen)

    def put_at(self, spots: Sequence[complex], *forms: Caption) -> None:
        self.put([form._replace(at=spot)] for form in forms for spot in spots)


@cache
def captions(face: Face, name: str = "", blocker: str | None = None) -> tuple[Caption, ...]:
    """Track on all six sides leaves no room for a name. That is Washington, which has its label."""
    sheet = _Sheet(face)
    corners = [towards(corner, far) for corner in _CORNERS for far in (36, 38, 40, 42)]
    spots = corners + [towards(side, far) for side in _SIDES for far in (32, 28, 24)]
    if face.color == "red":
        sheet.put_at([0, -16j], Caption("values", "", 10, 70, 17))
    if name:
        _put_name(sheet, name)
    if blocker:
        sheet.put_at([0, 29j], Caption("block", blocker, 10, 21 + width_of(blocker, 10) + 6, 17))
    if face.tile is None and (terrain := HEXES[face.hex].terrain):
        forms = [Caption("terrain", str(terrain.cost), 10.5, width, 14) for width in (32, 21)]
        sheet.put_at([28j, 30j, 33j, 31], *forms)
    if face.edges and face.stops and face.color != "red":
        revenue = str(face.stops[0].value("yellow"))
        sheet.put_at(spots, *(Caption("revenue", revenue, 0.6 * d, d, d) for d in (19, 17)))
    if face.label:
        sheet.put_at(spots, *(_words("label", face.label, size) for size in (11, 9.5, 8)))
    if face.tile:
        sheet.put_at(spots, *(_words("number", face.tile, size) for size in (11, 9.5, 8)))
    return tuple(sheet.captions)


def _put_name(sheet: _Sheet, name: str) -> None:
    """Level if it can be, else along a free edge. A long one is broken, and if need be parted."""
    lines = textwrap.wrap(name, 14, break_long_words=False)
    if not sheet.put(_name_choices(lines)) and len(lines) > 1:
        for line in lines:
            sheet.put(_name_choices([line]))


def _name_choices(lines: Sequence[str]) -> Iterator[list[Caption]]:
    for edges in ((3, 0), (4, 2, 1, 5)):
        for size, squeeze in ((11.5, 1), (10.5, 1), (10, 0.94), (9.5, 0.9), (9, 0.86)):
            forms = [_words("name", line, size, squeeze) for line in lines]
            for edge in edges:
                down = cmath.rect(size, math.radians(90 + _TILTS[edge]))
                for far in (23, 26, 28, 30, 32, 34, 36):
                    top = towards(edge, far) - down * (len(lines) - 1) / 2
                    yield [
                        form._replace(at=top + down * row, tilt=_TILTS[edge])
                        for row, form in enumerate(forms)
                    ]
