"""The market with its markers."""

from collections.abc import Sequence

from spieltisch.chesapeake.components import Cell
from spieltisch.chesapeake.rules.market import in_order
from spieltisch.chesapeake.rules.sequence import edition_of
from spieltisch.chesapeake.state import Options
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.web.markup.parts import Part
from spieltisch.web.screens.chesapeake.markup import TEMPLATES


def draw_market(view: ChesapeakeView) -> Part:
    order = in_order(view.corporations.values())
    return Part(_market, view.options, [(name, view.corporations[name].cell) for name in order])


def _market(options: Options, markers: Sequence[tuple[str, Cell]]) -> str:
    """A marker's move changes a row or two, so each is a part."""
    rows = [
        Part(_row, options, row, [(name, at[1]) for name, at in markers if at[0] == row])
        for row in range(len(edition_of(options).market.rows))
    ]
    return TEMPLATES.render("panels/market", rows=rows, legend=Part(_legend, options))


def _row(options: Options, row: int, markers: Sequence[tuple[str, int]]) -> str:
    grid, cells = edition_of(options).market, []
    for column, price in enumerate(grid.rows[row]):
        at = row, column
        kind = "par" if at in grid.pars.values() else "end" if at in grid.game_end else ""
        here = [name for name, place in markers if place == column]
        cells.append((price, kind or grid.zone(at), here))
    return TEMPLATES.render("panels/market_row", cells=cells)


def _legend(options: Options) -> str:
    return TEMPLATES.render("panels/market_legend", market=edition_of(options).market)
