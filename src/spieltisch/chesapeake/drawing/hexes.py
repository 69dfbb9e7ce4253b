"""What is printed on one hex or tile, around its centre.

Colours are attributes, so that any viewer shows them; the classes let a page restyle them.
"""

from collections.abc import Iterator, Sequence
from html import escape

from spieltisch.chesapeake.board import Face
from spieltisch.chesapeake.components import CHARTERS, HEXES
from spieltisch.chesapeake.drawing.captions import Caption, captions, width_of
from spieltisch.chesapeake.drawing.geometry import figure, pair, path, polygon, towards
from spieltisch.chesapeake.drawing.layout import SLOT, SPIKE, TOWN, layout

INK = "#2b2a28"
PAPER = "#fffdf7"
GROUND = {
    "white": "#dde3bf",
    "yellow": "#f5d667",
    "green": "#7fbb82",
    "brown": "#cb9560",
    "gray": "#c0c3c5",
    "red": "#dc8b79",
}
# The printed colours of these two are too light for white letters.
_LETTERS = {"C&A": "#000000"}
_MARKER = {"B&O": "#0673b3"}
_TERRAIN = {
    "mountain": ("#75583a", "m-12.5,3.5l4,-8l2.5,4.5l1.5,-2l3,5.5z", f'fill="{PAPER}"'),
    "water": (
        "#2c6c96",
        "m-12.5,-2q1.6,-2.6 3.2,0t3.2,0t3.2,0m-9.6,4.4q1.6,-2.6 3.2,0t3.2,0t3.2,0",
        f'fill="none" stroke="{PAPER}" stroke-width="1.2"',
    ),
}


def colours(corporation: str) -> tuple[str, str]:
    """Of its marker, and of the letters on it."""
    charter = CHARTERS[corporation]
    return _MARKER.get(corporation, charter.color), _LETTERS.get(corporation, charter.text_color)


def text(at: complex, words: object, size: float = 11, extra: str = "", width: float = 0) -> str:
    """Words centred on a point. With a `width`, they have it in any font."""
    x, y = figure(at.real), figure(at.imag + 0.35 * size)
    if size != 11:
        extra += f' font-size="{figure(size)}"'
    if width:
        extra += f' textLength="{figure(width)}" lengthAdjust="spacingAndGlyphs"'
    return f'<text x="{x}" y="{y}"{extra}>{escape(str(words))}</text>'


def _within(width: float, at: complex, words: object, size: float, extra: str = "") -> str:
    return text(at, words, size, extra, min(width, width_of(str(words), size)))


def disc(at: complex, radius: float, extra: str) -> str:
    return f'<circle cx="{figure(at.real)}" cy="{figure(at.imag)}" r="{radius:g}" {extra}/>'


def _plate(at: complex, width: float, height: float, rounding: float, extra: str) -> str:
    corner = at - complex(width, height) / 2
    return (
        f'<rect x="{figure(corner.real)}" y="{figure(corner.imag)}" width="{figure(width)}" '
        f'height="{figure(height)}" rx="{figure(rounding)}" {extra}/>'
    )


def station(corporation: str, at: complex = 0) -> str:
    fill, letters = colours(corporation)
    return disc(at, SLOT - 1.6, f'class="station" fill="{fill}"') + _within(
        22, at, corporation, 11, f' fill="{letters}" font-weight="700"'
    )


def track(rails: str, bridges: str = "") -> str:
    """Path data as track, with the pieces that pass over other track."""
    return "".join(
        f'<g fill="none"><path class="verge" d="{data}" stroke="{PAPER}" stroke-width="9.5"/>'
        f'<path class="rail" d="{data}" stroke="{INK}" stroke-width="6.5" stroke-linecap="{cap}"/>'
        "</g>"
        for data, cap in ((rails, "butt"), (bridges, "square"))
        if data
    )


def rails(face: Face, at: complex = 0) -> tuple[str, str]:
    """The path data that `track` takes. An off-board has spikes instead."""
    if face.stops and face.stops[0].kind == "offboard":
        return "", ""
    plan = layout(face)
    bridge = [plan.bridge.moved(at)] if plan.bridge else []
    return path(curve.moved(at) for curve in plan.curves), path(bridge)


def stops(
    face: Face, holders: Sequence[Sequence[str]] = (), home: tuple[int, str] | None = None
) -> str:
    """The towns and cities, with the stations in each, and a home city's reservation."""
    parts, plan = [], layout(face)
    for number, (stop, spots) in enumerate(zip(face.stops, plan.slots, strict=True)):
        if stop.kind == "town":
            parts.append(
                disc(
                    plan.stops[number],
                    TOWN,
                    f'class="town" fill="{INK}" stroke="{PAPER}" stroke-width="2"',
                )
            )
        elif stop.kind == "offboard":
            parts.append(f'<path class="spike" d="{"".join(map(_spike, sorted(face.edges)))}"/>')
        parts += _city(spots)
        held = holders[number] if holders else ()
        parts += map(station, held, spots)
        if home and home[0] == number:
            faint = ' fill="#6b675e" font-style="italic"'
            parts.append(_within(21, spots[len(held)], home[1], 10, faint))
    return "".join(parts)


def _spike(edge: int) -> str:
    return polygon(towards(edge) * (1 + 0.1j), towards(edge) * (1 - 0.1j), towards(edge, SPIKE - 4))


def _city(spots: Sequence[complex]) -> Iterator[str]:
    if len(spots) > 1:
        ring = polygon(*spots[:2], *reversed(spots[2:]))
        yield f'<path d="{ring}" fill="{INK}" stroke="{INK}" stroke-width="{2 * SLOT + 3:g}"/>'
    for spot in spots:
        yield disc(spot, SLOT, f'class="slot" fill="{PAPER}" stroke="{INK}" stroke-width="1.8"')


def lettering(face: Face, name: str = "", blocker: str | None = None, colour: str = "") -> str:
    """All its captions. `colour` is that of the phase, by which an off-board pays."""
    return "".join(_caption(one, face, colour) for one in captions(face, name, blocker))


def _caption(caption: Caption, face: Face, colour: str) -> str:
    kind, words, size, width, height, at, tilt = caption
    match kind:
        case "revenue":
            ring = disc(at, width / 2 - 0.4, f'fill="{PAPER}" stroke="{INK}" stroke-width=".8"')
            return ring + _within(width - 3.5, at, words, size, f' fill="{INK}"')
        case "terrain":
            terrain = HEXES[face.hex].terrain
            assert terrain is not None
            fill, sign, style = _TERRAIN[terrain.kind]
            plate = _plate(at, width, height, height / 2, f'fill="{fill}"')
            if width < 2 * height:  # no room for the sign
                return plate + _within(12, at, words, size, f' fill="{PAPER}"')
            return (
                plate
                + f'<path d="M{pair(at)}{sign}" {style}/>'
                + _within(12, at + 6, words, size, f' fill="{PAPER}"')
            )
        case "block":
            padlock = "m6,-1h8v6h-8zm1.7,0v-2a2.3,2.3 0 0 1 4.6,0v2"
            return (
                _plate(at, width, height, height / 2, 'fill="#6d4a7e"')
                + f'<path d="M{pair(at - width / 2)}{padlock}" fill="none" stroke="#fff" '
                'stroke-width="1.3"/>' + _within(width, at + 5.5, words, size, ' fill="#fff"')
            )
        case "values":
            return _values(face, colour, at)
    extra = f' class="{kind}"' + (f' transform="rotate({tilt} {pair(at)})"' if tilt else "")
    if kind == "number":  # a page shows it on request
        extra += ' display="none"'
    return text(at, words, size, extra, width)


def _values(face: Face, colour: str, at: complex) -> str:
    """An off-board's revenue by phase. The present one is larger."""
    revenues = face.stops[0].revenue
    assert isinstance(revenues, dict)
    boxes, left = [], at - 34.5
    for phase_colour, revenue in revenues.items():
        now = phase_colour == colour
        width, height, size = (22.5, 18, 13) if now else (15.5, 12, 9)
        weight = "" if now else ' font-weight="400"'
        middle, left = left + width / 2, left + width
        edge = f'stroke="{INK}" stroke-width="{2 if now else 0.8}"'
        boxes.append(
            _plate(middle, width - 1, height, 2.5, f'fill="{GROUND[phase_colour]}" {edge}')
            + _within(width - 3, middle, revenue, size, weight)
        )
    return "".join(boxes)
