"""What is printed on one hex or tile, around its centre.

Colours are attributes, so that any viewer shows them; the classes let a page restyle them.
"""

import textwrap
from collections.abc import Iterator, Sequence
from html import escape

from spieltisch.chesapeake.board import Face
from spieltisch.chesapeake.components import CHARTERS, HEXES, Stop
from spieltisch.chesapeake.components.types import Terrain
from spieltisch.chesapeake.drawing.geometry import figure, pair, path, polygon
from spieltisch.chesapeake.drawing.layout import SLOT, TOWN, Captions, layout, slots

INK = "#2b2a28"
PAPER = "#fffdf7"
GROUND = {
    "white": "#e3e6cc",
    "yellow": "#f3d673",
    "green": "#8dbf8b",
    "brown": "#c99a6b",
    "gray": "#bfc2c4",
    "red": "#dd9484",
}
# The printed colours of these two are too light for white letters.
_LETTERS = {"C&A": "#000000"}
_MARKER = {"B&O": "#0673b3"}


def colours(corporation: str) -> tuple[str, str]:
    """Of its marker, and of the letters on it."""
    charter = CHARTERS[corporation]
    return _MARKER.get(corporation, charter.color), _LETTERS.get(corporation, charter.text_color)


def text(at: complex, words: object, size: float = 11, extra: str = "") -> str:
    """Words centred on a point."""
    x, y = figure(at.real), figure(at.imag + 0.35 * size)
    sized = "" if size == 11 else f' font-size="{size}"'
    return f'<text x="{x}" y="{y}"{sized}{extra}>{escape(str(words))}</text>'


def disc(at: complex, radius: float, extra: str) -> str:
    return f'<circle cx="{figure(at.real)}" cy="{figure(at.imag)}" r="{radius}" {extra}/>'


def station(corporation: str, at: complex = 0) -> str:
    fill, letters = colours(corporation)
    return disc(at, SLOT - 1, f'fill="{fill}"') + text(
        at, corporation, 10.5, f' fill="{letters}" letter-spacing="-.4"'
    )


def track(rails: str, bridges: str = "") -> str:
    """Path data as track, with the pieces that pass over other track."""
    return "".join(
        f'<g fill="none"><path class="verge" d="{data}" stroke="{PAPER}" stroke-width="10"/>'
        f'<path d="{data}" stroke="{INK}" stroke-width="7" stroke-linecap="{cap}"/></g>'
        for data, cap in ((rails, "butt"), (bridges, "square"))
        if data
    )


def rails(face: Face, at: complex = 0) -> tuple[str, str]:
    """The path data that `track` takes."""
    plan = layout(face)
    bridge = [plan.bridge.moved(at)] if plan.bridge else []
    return path(curve.moved(at) for curve in plan.curves), path(bridge)


def stops(
    face: Face, holders: Sequence[Sequence[str]] = (), home: tuple[int, str] | None = None
) -> str:
    """The towns and cities, with the stations in each, and a home city's reservation."""
    parts = []
    for number, (stop, at) in enumerate(zip(face.stops, layout(face).stops, strict=True)):
        if stop.kind == "town":
            parts.append(disc(at, TOWN, f'fill="{INK}" stroke="{PAPER}" stroke-width="2"'))
        if stop.kind != "city":
            continue
        spots = slots(stop, at)
        parts += _city(spots)
        held = holders[number] if holders else ()
        parts += map(station, held, spots)
        if home and home[0] == number:
            parts.append(text(spots[len(held)], home[1], 10, ' fill="#6b675e" font-style="italic"'))
    return "".join(parts)


def _city(spots: Sequence[complex]) -> Iterator[str]:
    if len(spots) > 1:
        ring = polygon(*spots[:2], *reversed(spots[2:]))
        yield (
            f'<path d="{ring}" stroke="{INK}" stroke-width="{2 * SLOT + 3}" '
            'stroke-linejoin="round"/>'
        )
    for spot in spots:
        yield disc(spot, SLOT, f'fill="{PAPER}" stroke="{INK}" stroke-width="1.6"')


def captions(face: Face, name: str = "", blocker: str | None = None) -> str:
    """The name, revenue and label; on a hex without a tile also the terrain and who blocks it."""
    spots, parts = Captions(face), []
    terrain = HEXES[face.hex].terrain if face.tile is None else None
    if name:
        lines = name_lines(name)
        at = spots.name(5.8 * max(map(len, lines)), len(lines))
        parts.append(lettering(lines, at))
    below = 28j if face.stops else 0
    if terrain:
        parts.append(_terrain(terrain, 29 if blocker else below, stacked=bool(blocker)))
        spots.taken += [(below - 11, 9), (below + 11, 9)]
    if blocker:
        parts.append(_block(blocker, below))
    if face.edges and face.stops:
        at = spots.badge()
        parts.append(disc(at, 9.5, f'fill="{PAPER}" stroke="{INK}" stroke-width=".8"'))
        revenue = face.stops[0].value("yellow")
        parts.append(text(at, revenue, 11 if revenue < 100 else 9.5, f' fill="{INK}"'))
    if face.label:
        parts.append(text(spots.badge(), face.label, 12))
    return "".join(parts)


def name_lines(name: str) -> list[str]:
    return textwrap.wrap(name, 14, break_long_words=False)


def lettering(lines: Sequence[str], at: complex) -> str:
    size = 9.5 if sum(map(len, lines)) > 12 else 11
    top = at - 0.5j * size * (len(lines) - 1)
    halo = f' class="name" stroke="{PAPER}" stroke-width="3"'
    return "".join(text(top + 1j * size * row, line, size, halo) for row, line in enumerate(lines))


def _terrain(terrain: Terrain, at: complex, stacked: bool) -> str:
    sign, cost = (at - 7j, at + 6j) if stacked else (at - 11, at + 11)
    if terrain.kind == "mountain":
        shape = f'd="M{pair(sign)}m-11,6l8,-14l5,8l3,-4l6,10z" fill="#94795a" class="mountain"'
    else:
        wave = "q2.2,-4 4.5,0t4.5,0t4.5,0t4.5,0"
        shape = (
            f'd="M{pair(sign)}m-9,-2.5{wave}m-18,5.5{wave}" fill="none" stroke="#3f83b0" '
            'stroke-width="1.8" class="water"'
        )
    return f"<path {shape}/>" + text(cost, terrain.cost, 12)


def _block(private: str, at: complex) -> str:
    """A padlock and the private's letters."""
    return (
        f'<g transform="translate({pair(at)})">'
        '<rect x="-26" y="-8.5" width="52" height="17" rx="8.5" fill="#6d4a7e"/>'
        '<path d="M-20,-1h8v6h-8zM-18.3,-1v-2a2.3,2.3 0 0 1 4.6,0v2" fill="none" stroke="#fff" '
        'stroke-width="1.3"/>' + text(6, private, 10, ' fill="#fff"') + "</g>"
    )


def values(stop: Stop, colour: str, at: complex) -> str:
    """An off-board's revenue by phase, with the present one framed."""
    assert isinstance(stop.revenue, dict)
    boxes, present = [], ""
    for column, (phase_colour, revenue) in enumerate(stop.revenue.items()):
        middle, now = at + 17 * (column - 1.5), phase_colour == colour
        half = complex(9, 10) if now else complex(8.5, 7)
        box = (
            f'<path d="M{pair(middle - half)}h{2 * half.real:g}v{2 * half.imag:g}'
            f'h{-2 * half.real:g}z" fill="{GROUND[phase_colour]}" stroke="{INK}" '
            f'stroke-width="{1.6 if now else 0.4}"/>'
        )
        size = (12 if now else 9.5) * (0.8 if revenue >= 100 else 1)
        box += text(middle, revenue, size, "" if now else ' font-weight="400"')
        if now:
            present = box
        else:
            boxes.append(box)
    return "".join(boxes) + present
