"""The market (C17 to C20)."""

from collections.abc import Iterable

from spieltisch.chesapeake.components import Cell, Market
from spieltisch.chesapeake.events import MarketTopped, PriceCause, PriceMoved
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.state import Corporation

_UP, _DOWN, _LEFT, _RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
_WAYS = {"sale": [_DOWN], "sold_out": [_UP], "paid": [_RIGHT, _UP], "withheld": [_LEFT, _DOWN]}


def destination(market: Market, cell: Cell, cause: PriceCause, times: int = 1) -> Cell:
    """Each time, the marker takes the first of its ways that leads to a cell (C17)."""
    rows = market.rows
    for _ in range(times):
        for down, right in _WAYS[cause]:
            row, column = cell[0] + down, cell[1] + right
            if 0 <= row < len(rows) and 0 <= column < len(rows[row]):
                cell = row, column
                break
    return cell


def move(t: Transition, name: str, cause: PriceCause, times: int = 1) -> None:
    market, corporation = t.state.edition.market, t.state.corporations[name]
    assert corporation.cell is not None
    cell = destination(market, corporation.cell, cause, times)
    if cell != corporation.cell:
        place(t, name, cell)
        t.emit(PriceMoved(name, corporation.price, market.price(cell), cell, cause))
        if cell in market.game_end and not t.state.market_topped:  # C91
            t.update(market_topped=True)
            t.emit(MarketTopped(name))


def place(t: Transition, name: str, cell: Cell) -> None:
    """Under the markers that are there (C18)."""
    arrival = 0
    for other in t.state.corporations.values():
        if other.cell == cell and other.arrival >= arrival:
            arrival = other.arrival + 1
    t.update_corporation(name, cell=cell, price=t.state.edition.market.price(cell), arrival=arrival)


def in_order(corporations: Iterable[Corporation]) -> tuple[str, ...]:
    """Those with a par, in market order (C19)."""
    ranks = [(-c.price, -c.cell[1], c.cell[0], c.arrival, c.id) for c in corporations if c.cell]
    return tuple([rank[-1] for rank in sorted(ranks)])
