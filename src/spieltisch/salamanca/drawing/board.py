"""The board, with all that stands on it."""

from collections.abc import Iterable, Mapping
from functools import cache

from spieltisch.salamanca.components import CELL_NUMBERS, CELLS, COLUMNS, ROWS, PlagueKind
from spieltisch.salamanca.drawing import pieces
from spieltisch.salamanca.drawing.pieces import CREAM, INK, placed, text, use
from spieltisch.salamanca.view import BoardView, Estate

CELL = 100
MARGIN = 28
WIDTH = COLUMNS * CELL + 2 * MARGIN
HEIGHT = ROWS * CELL + 2 * MARGIN

SQUARE = 'x="2" y="2" width="96" height="96" rx="7"'
EMPTY = f'<rect class="sal-empty" {SQUARE} fill="#f1e9d6"/>'


def corner(cell: str) -> tuple[int, int]:
    row, column = divmod(CELL_NUMBERS[cell], COLUMNS)
    return MARGIN + column * CELL, MARGIN + row * CELL


@cache
def ground() -> str:
    """The bare board, with its letters and numbers."""
    labels = [
        text(cell[0], corner(cell)[0] + CELL / 2, y, 23, "inherit")
        for cell in CELLS[:COLUMNS]
        for y in (MARGIN / 2, HEIGHT - MARGIN / 2 - 3)
    ] + [
        text(cell[1], x, corner(cell)[1] + CELL / 2, 23, "inherit")
        for cell in CELLS[::COLUMNS]
        for x in (MARGIN / 2 + 1, WIDTH - MARGIN / 2 - 1)
    ]
    return (
        f'<rect class="sal-ground" width="{WIDTH}" height="{HEIGHT}" rx="16" fill="#dccfb2"/>'
        f'<g class="sal-label" fill="#5d5139" aria-hidden="true">{"".join(labels)}</g>'
    )


def contents(view: BoardView) -> dict[str, str]:
    """What each cell shows, drawn from its own corner."""
    drawn = {cell: pieces.tile(view.board[cell]) if cell in view.board else EMPTY for cell in CELLS}
    for plague, cell in view.plagues.items():
        drawn[cell] += plague_marker(plague)
    initials = pieces.initials(view.players)
    for estate in view.estates:
        drawn[estate.cell] += _ownership(estate, initials)
    return drawn


def laid_out(drawn: Mapping[str, str]) -> str:
    return "".join(placed(fragment, *corner(cell)) for cell, fragment in drawn.items())


def plague_marker(plague: PlagueKind) -> str:
    if plague is PlagueKind.RAT:
        return placed(use(plague), 32, 32, 0.62)
    shade = f'<rect {SQUARE} fill="{INK}" opacity=".45"/>'
    if plague is PlagueKind.RUIN:  # it covers the building's value
        return shade + placed(use(plague), 3, 3, 0.52)
    return shade + placed(use(plague), 19, 19, 0.62)


def _ownership(estate: Estate, initials: list[str]) -> str:
    drawn = placed(pieces.squire(estate.owner, initials[estate.owner]), 1, 51, 0.47)
    drawn += (
        f'<rect x="55" y="64" width="41" height="32" rx="8" stroke="{INK}" stroke-width="2"'
        f' fill="{"#f7d774" if estate.earns_income else CREAM}"/>{text(estate.value, 75.5, 80, 27)}'
    )
    if estate.earns_income:
        drawn += placed(use("coin"), 78, 48, 0.21)
    if estate.conde is not None:
        drawn += placed(pieces.conde(estate.conde, initials[estate.conde]), 59, 2, 0.4)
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
