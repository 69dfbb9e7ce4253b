"""The board, with all that stands on it."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from spieltisch.salamanca.components import CELL_NUMBERS, CELLS, COLUMNS, ROWS, TILES, PlagueKind
from spieltisch.salamanca.drawing import land, pieces
from spieltisch.salamanca.drawing.svg import CREAM, GOLD, INK, placed, text, use
from spieltisch.salamanca.view import BoardView, Estate

CELL = 100
MARGIN = 22
WIDTH = COLUMNS * CELL + 2 * MARGIN
HEIGHT = ROWS * CELL + 2 * MARGIN

FRAME = "#5a3d24"
MEADOW = "#a9ba84"
SQUARE = 'x="2" y="2" width="96" height="96" rx="10"'
EMPTY = f'<rect class="sal-empty" {SQUARE} fill="#b5c491"/>'

_CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_AROUND = {
    cell: [
        CELLS[number + down * COLUMNS + right]
        if 0 <= number % COLUMNS + right < COLUMNS and 0 <= number // COLUMNS + down < ROWS
        else ""
        for right, down in _CLOCKWISE
    ]
    for cell, number in CELL_NUMBERS.items()
}
_SOIL_UNDER = {"farm": "field", "castle": "forest", "monastery": "vineyard"}


def corner(cell: str) -> tuple[int, int]:
    row, column = divmod(CELL_NUMBERS[cell], COLUMNS)
    return MARGIN + column * CELL, MARGIN + row * CELL


@cache
def ground() -> str:
    """The bare board, with its letters and numbers."""
    labels = [
        text(cell[0], corner(cell)[0] + CELL / 2, y, 19, "inherit")
        for cell in CELLS[:COLUMNS]
        for y in (MARGIN / 2 - 1.5, HEIGHT - MARGIN / 2 - 1)
    ] + [
        text(cell[1], x, corner(cell)[1] + CELL / 2, 19, "inherit")
        for cell in CELLS[::COLUMNS]
        for x in (MARGIN / 2, WIDTH - MARGIN / 2)
    ]
    return (
        f'<rect class="sal-ground" width="{WIDTH}" height="{HEIGHT}" rx="14" fill="{FRAME}"/>'
        f'<rect class="sal-meadow" x="{MARGIN}" y="{MARGIN}" width="{COLUMNS * CELL}"'
        f' height="{ROWS * CELL}" rx="8" fill="{MEADOW}" stroke="#c9a35c" stroke-width="3"/>'
        f'<g class="sal-label" fill="#f3e3bd" aria-hidden="true">{"".join(labels)}</g>'
    )


def contents(view: BoardView) -> dict[str, str]:
    """What each cell shows, drawn from its own corner."""
    blocked = {view.plagues.get(PlagueKind.POISON), view.plagues.get(PlagueKind.LOCUST)}
    drawn = landscape(view.board, blocked)
    for plague, cell in view.plagues.items():
        drawn[cell] += f'<g class="sal-plague">{plague_marker(plague)}</g>'
    initials = pieces.initials(view.players)
    for estate in view.estates:
        drawn[estate.cell] += _ownership(estate, initials)
    return drawn


def landscape(tiles: Mapping[str, str], blocked: Iterable[str | None] = ()) -> dict[str, str]:
    """Every cell. Land joins up as it counts: by colour, and not through a blocked tile (S14)."""
    drawn, joined = dict(_MEADOW), dict(tiles)
    for cell in blocked:
        joined.pop(cell or "", None)
    for cell, tile in tiles.items():
        around = tuple(map(joined.get, _AROUND[cell])) if cell in joined else (None,) * 8
        drawn[cell] = _laid(tile, around, _scene(cell))
    return drawn


def _scene(cell: str) -> int:
    """No two adjacent cells have the same."""
    row, column = divmod(CELL_NUMBERS[cell], COLUMNS)
    return (column + 2 * row) % land.SCENES


@lru_cache(8192)
def _laid(name: str, around: tuple[str | None, ...], scene: int) -> str:
    tile, others = TILES[name], [TILES[other] if other else None for other in around]
    joins = tuple(
        other is not None
        and other.colour is tile.colour
        and not (tile.is_building and other.is_building and way % 2 == 0)
        for way, other in enumerate(others)
    )
    if tile.is_building:
        return land.soil(_SOIL_UNDER[tile.kind], joins) + pieces.tile(name)
    kin = tuple(other is not None and other.kind == tile.kind for other in others)
    return land.soil(tile.kind, joins) + land.scenery(tile.kind, kin, scene) + use(f"value-{name}")


def _meadow(number: int) -> str:
    """An empty cell. Most have a little grass, a few flowers or a stone somewhere."""
    x, y = 26 + number * 37 % 48, 32 + number * 23 % 46
    wild = ("grass", "", "flowers", "grass", "", "stones", "grass")[number * 4 % 11 % 7]
    return EMPTY + (f'<use class="sal-wild" href="#sal-{wild}" x="{x}" y="{y}"/>' if wild else "")


_MEADOW = {cell: _meadow(number) for cell, number in CELL_NUMBERS.items()}


def laid_out(drawn: Mapping[str, str]) -> str:
    return "".join(placed(fragment, *corner(cell)) for cell, fragment in drawn.items())


def plague_marker(plague: PlagueKind) -> str:
    if plague is PlagueKind.RAT:
        return placed(use(plague), 32, 32, 0.64)
    shade = f'<rect x="3" y="3" width="94" height="94" rx="14" fill="{INK}" opacity=".45"/>'
    if plague is PlagueKind.RUIN:  # it covers the building's value
        return shade + placed(use(plague), 1, 1, 0.52)
    return shade + placed(use(plague), 17, 17, 0.66)


def squire_on_cell(seat: int, initial: str = "") -> str:
    return placed(pieces.squire(seat, initial), 0, 49, 0.5)


def conde_on_cell(seat: int, initial: str = "") -> str:
    return placed(pieces.conde(seat, initial), 58, 1, 0.41)


def _ownership(estate: Estate, initials: list[str]) -> str:
    drawn = squire_on_cell(estate.owner, initials[estate.owner])
    drawn += (
        f'<rect x="58" y="63" width="40" height="35" rx="9" stroke="{INK}" stroke-width="2"'
        f' fill="{GOLD if estate.earns_income else CREAM}"/>'
        + text(estate.value, 78, 80.5, 31, width=34 if estate.value > 9 else 0)
    )
    if estate.earns_income:
        drawn += f'<circle cx="87" cy="55" r="12.5" fill="{INK}"/>'
        drawn += placed(use("coin"), 75.5, 43.5, 0.23)
    if estate.conde is not None:
        drawn += f'<g class="sal-crown">{conde_on_cell(estate.conde, initials[estate.conde])}</g>'
    return drawn


def outline(cells: Iterable[str]) -> str:
    """Path data for the border around these cells."""
    corners = {corner(cell) for cell in cells}
    return "".join(
        side
        for x, y in sorted(corners)
        for beyond, side in (
            ((x, y - CELL), f"M{x} {y}h{CELL}"),
            ((x, y + CELL), f"M{x} {y + CELL}h{CELL}"),
            ((x - CELL, y), f"M{x} {y}v{CELL}"),
            ((x + CELL, y), f"M{x + CELL} {y}v{CELL}"),
        )
        if beyond not in corners
    )
