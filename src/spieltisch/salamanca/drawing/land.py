"""Land that joins up with its neighbours. Each picture stays within its own 100 units."""

from functools import lru_cache

from spieltisch.salamanca.drawing.svg import use

Joins = tuple[bool, ...]
"""Whether it goes on to the north, north-east, east and so on, clockwise."""
ALONE: Joins = (False,) * 8
NORTH, EAST, SOUTH, WEST = 0, 2, 4, 6
SCENES = 3

SOIL = {
    "field": ("#f1d062", "#b58f28"),
    "pasture": ("#f0da72", "#b58f28"),
    "lake": ("#a6cde3", "#5586aa"),
    "forest": ("#a6cde3", "#5586aa"),
    "vineyard": ("#eba595", "#b25c55"),
}
"""Its colour, and that of its rim."""
_ROWS = {"field": ("#e2b844", (36, 50, 64, 78)), "vineyard": ("#d3847a", (47, 84))}


def soil(kind: str, joins: Joins) -> str:
    return _patch(joins, 4, 25, *SOIL[kind])


def scenery(kind: str, kin: Joins, scene: int) -> str:
    """What stands on the soil. `kin` is where the same kind goes on."""
    main = use(f"{kind}-{scene}")
    if kind == "lake":
        return _patch(kin, 12, 33, "#4694cd", "#e6f5fc") + main
    if kind == "pasture":
        return main if kin[NORTH] else use("fence") + main
    if kind == "forest":
        sides = {"north": NORTH, "east": EAST, "west": WEST}
        behind = "".join(use(f"forest-{name}") for name, side in sides.items() if kin[side])
        return behind + main + (use("forest-south") if kin[SOUTH] else "")
    colour, heights = _ROWS[kind]
    left, right = 0 if kin[WEST] else 12, 100 if kin[EAST] else 88
    rows = "".join(f"M{left} {y}C40 {y - 6} 60 {y + 6} {right} {y}" for y in heights)
    return f'<path d="{rows}" fill="none" stroke="{colour}" stroke-width="5"/>{main}'


def _patch(joins: Joins, inset: int, radius: int, fill: str, rim: str) -> str:
    area, shore = _shape(joins, inset, radius)
    stroke = f'stroke="{rim}" stroke-width="2.5"'
    if area == shore:
        return f'<path d="{area}" fill="{fill}" {stroke}/>'
    return f'<path d="{area}" fill="{fill}"/><path d="{shore}" fill="none" {stroke}/>'


@lru_cache(1024)
def _shape(joins: Joins, inset: int, radius: int) -> tuple[str, str]:
    """Path data for the area, and for the part of its border at which it ends.

    Each side is worked out as if it were the top, with the corner at its right, and then turned.
    """
    corners = [
        _corner(joins[side], joins[side + 1], joins[(side + 2) % 8], inset, radius)
        for side in (NORTH, EAST, SOUTH, WEST)
    ]
    area = shore = "M" + _turned(corners[3][-1:], 3)
    for turn, (arrival, *bend) in enumerate(corners):
        if joins[2 * turn]:
            area += "L" + _turned([arrival], turn)
            shore += "M" + _turned([arrival], turn)
            steps = ""
        else:
            steps = "C" + _turned([(42, inset - 5), (58, inset + 6), arrival], turn)
        steps += "Q" + _turned(bend, turn) if bend else ""
        area, shore = area + steps, shore + steps
    return area, shore


def _corner(top: bool, beyond: bool, right: bool, inset: int, radius: int) -> list[tuple[int, int]]:
    """Where the border comes to the corner and, if it bends there, around what and to where."""
    far = 100 - inset
    if top and right:
        return [(100, 0)] if beyond else [(far, 0), (far, inset), (100, inset)]
    if top or right:
        return [(far, 0) if top else (100, inset)]
    return [(far - radius, inset), (far, inset), (far, inset + radius)]


def _turned(points: list[tuple[int, int]], quarters: int) -> str:
    for _quarter in range(quarters):
        points = [(100 - y, x) for x, y in points]
    return " ".join(f"{x} {y}" for x, y in points)
