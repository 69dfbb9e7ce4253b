"""Points and curves on a flat-topped hex. A point is a complex number, with y pointing down."""

import cmath
import math
from collections.abc import Iterable
from typing import NamedTuple

SIZE = 50
"""From the centre of a hex to a corner."""
APOTHEM = SIZE * math.sqrt(3) / 2

# How far a cubic's handles reach to imitate the circle that joins edges this many sides apart.
_HANDLES = {1: 0.385 * SIZE, 2: 0.536 * SIZE, 3: APOTHEM * 2 / 3}


def towards(edge: float, distance: float = APOTHEM) -> complex:
    """The point that far from the centre towards an edge. Half steps are corners."""
    return cmath.rect(distance, math.radians(90 + 60 * edge))


def centre(hex_id: str) -> complex:
    return complex(1.5 * SIZE * (ord(hex_id[0]) - ord("A")), APOTHEM * int(hex_id[1:]))


def edge_between(here: str, neighbour: str) -> int:
    angle = math.degrees(cmath.phase(centre(neighbour) - centre(here)))
    return round((angle - 90) / 60) % 6


def figure(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"  # adding zero turns -0 into 0


def pair(point: complex) -> str:
    return f"{figure(point.real)},{figure(point.imag)}"


def polygon(*points: complex) -> str:
    return "M" + " ".join(map(pair, points)) + "Z"


def outline(size: float = SIZE, at: complex = 0) -> str:
    return polygon(*(at + towards(edge + 0.5, size) for edge in range(6)))


def room(point: complex) -> float:
    """How far inside the hex a point lies."""
    return APOTHEM - max((point / towards(edge, 1)).real for edge in range(6))


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: complex
    start_handle: complex
    end_handle: complex
    end: complex

    def until(self, part: float) -> "Curve":
        """The first part of the curve, by de Casteljau's construction."""

        def between(first: complex, second: complex) -> complex:
            return first + (second - first) * part

        near = between(self.start, self.start_handle)
        middle = between(self.start_handle, self.end_handle)
        far = between(self.end_handle, self.end)
        handle = between(near, middle)
        return Curve(self.start, near, handle, between(handle, between(middle, far)))

    def backwards(self) -> "Curve":
        return Curve(self.end, self.end_handle, self.start_handle, self.start)

    def around(self, part: float, reach: float) -> "Curve":
        """The piece from `part - reach` to `part + reach`."""
        end = part + reach
        return self.until(end).backwards().until(2 * reach / end)

    def moved(self, by: complex) -> "Curve":
        return Curve(*(point + by for point in self))

    def samples(self) -> list[complex]:
        return [self.until(step / 14).end for step in range(15)]


def line(start: complex, end: complex) -> Curve:
    third = (end - start) / 3
    return Curve(start, start + third, end - third, end)


def across(entry: int, exit_: int) -> Curve:
    """Track from one edge to another."""
    inner = APOTHEM - _HANDLES[min((entry - exit_) % 6, (exit_ - entry) % 6)]
    return Curve(towards(entry), towards(entry, inner), towards(exit_, inner), towards(exit_))


def path(curves: Iterable[Curve]) -> str:
    """Path data that lifts the pen only where the curves do not join."""
    data, pen = [], None
    for curve in curves:
        if pen is None or abs(curve.start - pen) > 0.1:
            data.append("M" + pair(curve.start))
        data.append("C" + " ".join(map(pair, curve[1:])))
        pen = curve.end
    return "".join(data)
