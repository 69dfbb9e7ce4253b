"""What is printed on the board under all tiles: the coast, the country and the border."""

from collections.abc import Iterator
from random import Random

from spieltisch.chesapeake.components import HEXES
from spieltisch.chesapeake.drawing.geometry import APOTHEM, SIZE, centre, outline, pair, towards
from spieltisch.chesapeake.drawing.hexes import GROUND, text

LEFT, TOP, WIDTH, HEIGHT = -68, -18, 950, 674

_COAST = (
    "M882 110Q868 110 862 150T846 226S812 262 806 296S792 352 748 360S730 400 732 440"
    "S706 494 668 488S624 462 596 446S548 420 552 384S562 346 552 316S502 286 498 326"
    "S504 380 500 412S496 456 528 468S586 496 584 528S572 560 582 590S590 630 590 656"
)
# Only hexes that cost money for water have a river.
_RIVERS = (
    "M412 134q14,-6 22,4t20,14t30,-2t30,26t12,44t0,50v8",
    "M576 226q8,14 22,6t32,4t34,12t26,28t34,8t42,26",
    "M340 428q14,-8 24,2t26,8t28,16t28,14t34,-8t18,-12",
    "M416 386q12,-8 22,2t24,6t22,-6t16,-2",
    "M488 520q12,-14 24,-6t24,6t26,-4t19,0",
)
_WAVES = ((527, 356), (528, 430), (770, 400), (826, 330), (620, 530), (812, 440), (632, 624))


def scenery() -> str:
    return _land_and_sea() + _country() + _border()


def _land_and_sea() -> str:
    waves = "".join(f"M{x - 9},{y}q3,-4 6,0t6,0t6,0" for x, y in _WAVES)
    land = f"{_COAST}H{LEFT + 10}q-10 0 -10,-10V{TOP + 10}q0,-10 10,-10H872q10 0 10,10z"
    return (
        '<path class="sea" d="M480 100H882V646q0 10 -10,10H480z" fill="#a6cddc"/><g fill="none">'
        f'<path class="shallows" d="{_COAST}" stroke="#b5d6e2" stroke-width="30"/>'
        f'<path class="surf" d="{_COAST}" stroke="#c9e2ea" stroke-width="12"/>'
        f'<path class="waves" d="{waves}" stroke="#7aabc0" stroke-width="1.4"/></g>'
        f'<path class="land" d="{land}" fill="#efe4c8"/>'
        f'<path class="shore" d="{_COAST}" fill="none" stroke="#8fb2bd" stroke-width="1.2"/>'
    )


def _country() -> str:
    fields = "".join(outline(at=centre(h.id)) for h in HEXES.values() if h.color == "white")
    peaks = [peak for hex_id in HEXES for peak in _peaks(hex_id)]
    lit = "".join(
        f"M{pair(at - size)}l{size},{-1.2 * size:g} {size},{1.2 * size:g}z" for at, size in peaks
    )
    shade = "".join(
        f"M{pair(at + size)}l{-size},{-1.2 * size:g} {-size / 8:g},{size / 2:g} "
        f"{size / 4:g},{size / 5:g} {-size / 4:g},{size / 2:g}z"
        for at, size in peaks
    )
    trees = [tree for hex_id in HEXES for tree in _trees(hex_id)]
    crowns = "".join(f"M{tree.real:.0f},{tree.imag:.0f}v-2" for tree in trees)
    trunks = "".join(f"M{tree.real:.0f},{tree.imag:.0f}v6" for tree in trees)
    return (
        f'<path class="white" d="{fields}" fill="{GROUND["white"]}"/>'
        '<g class="river" fill="none" stroke="#a6cddc" stroke-linecap="round">'
        f'<path d="{"".join(_RIVERS)}" stroke-width="6"/></g>'
        f'<path class="peak" d="{lit}" fill="#d3c198"/>'
        f'<path class="shade" d="{shade}" fill="#ab9770"/>'
        '<g class="wood" stroke="#bccb9b" stroke-linecap="round">'
        f'<path d="{crowns}" stroke-width="7"/><path d="{trunks}" stroke-width="1.4"/></g>'
        f'<path class="grid" d="{fields}" fill="none" stroke="#a9ad84"/>'
    )


def _peaks(hex_id: str) -> list[tuple[complex, int]]:
    """Each by the middle of its foot, and half its width."""
    printed, at = HEXES[hex_id], centre(hex_id)
    if not printed.terrain or printed.terrain.kind != "mountain":
        return []
    if printed.stops:
        return [(at - 29 + 9j, 14), (at + 29 + 9j, 14)]
    return [(at - 5 - 4j, 22), (at + 22 + 11j, 16), (at - 23 + 14j, 14)]


def _trees(hex_id: str) -> Iterator[complex]:
    """A copse or two in open country, the same in every game."""
    printed, chance = HEXES[hex_id], Random(hex_id)
    if printed.color == "white" and not (printed.terrain or printed.stops):
        for side in chance.sample(range(0, 6, 2), 2):
            copse = centre(hex_id) + towards(side + chance.random(), 22)
            for offset in (0, 8 + 3j, -6 + 6j)[: chance.randint(1, 3)]:
                yield copse + offset


def _border() -> str:
    """The coordinates, the title, and the compass by which a tile's turn is named."""
    columns = [text(complex(1.5 * SIZE * n, -8), chr(ord("A") + n)) for n in range(12)]
    rows = [text(complex(-59, APOTHEM * row), row) for row in range(1, 15)]
    rose = 752 + 506j
    points = "".join(
        f"M{pair(rose)}L{pair(rose + towards(edge, 30 if edge == 3 else 21))} "
        f"{pair(rose + towards(edge + 0.5, 7))}z"
        for edge in range(6)
    )
    halves = "".join(
        f"M{pair(rose)}L{pair(rose + towards(edge, 30 if edge == 3 else 21))} "
        f"{pair(rose + towards(edge - 0.5, 7))}z"
        for edge in range(6)
    )
    return (
        f'<g class="margin" fill="#6f6857" font-weight="400">{"".join(columns + rows)}</g>'
        '<g class="title" fill="#35647a" font-family="Georgia,serif" font-weight="400">'
        f'<path d="{points}"/><path d="{halves}" fill-opacity=".4"/>'
        + text(rose - 38j, "N", 12)
        + text(752 + 564j, "18Chesapeake", 30, ' font-style="italic"', 196)
        + '<path d="M668,589h74l10,-4l10,4h74l-74,1.5l-10,4l-10,-4z"/></g>'
    )
