"""An edition's figures as lists. A train and the phase it starts share a number, 0 to 5."""

from functools import cache

from spieltisch.chesapeake.components import BASE_GAME, OFF_THE_RAILS, PHASES, Cell
from spieltisch.chesapeake.events import PriceCause
from spieltisch.chesapeake.rules.market import destination

NAMES = tuple(PHASES)
NUMBER = {name: number for number, name in enumerate(NAMES)}
TWO, THREE, FOUR, FIVE, SIX, DIESEL = range(6)
"""Trains from `FIVE` on are permanent."""
TRAIN_LIMIT = tuple(phase.train_limit for phase in PHASES.values())
SET_LENGTH = tuple(phase.operating_rounds for phase in PHASES.values())
RUSTED_BY = {
    NUMBER[train.id]: NUMBER[train.rusts_in_phase]
    for train in BASE_GAME.trains
    if train.rusts_in_phase
}
RUSTS = {newer: older for older, newer in RUSTED_BY.items()}

Fleet = tuple[int, ...]
"""Oldest first."""


class Tables:
    """Market cells are numbered in market order, so the lowest operates first."""

    def __init__(self, off_the_rails: bool) -> None:
        edition = OFF_THE_RAILS if off_the_rails else BASE_GAME
        market = edition.market
        cells = [(row, n) for row, prices in enumerate(market.rows) for n in range(len(prices))]
        cells.sort(key=lambda cell: (-market.price(cell), -cell[1], cell[0]))
        self.cell: dict[Cell | None, int] = {cell: number for number, cell in enumerate(cells)}

        def moves(cause: PriceCause) -> list[int]:
            return [self.cell[destination(market, cell, cause)] for cell in cells]

        self.paid, self.withheld = moves("paid"), moves("withheld")
        self.sold, self.sold_out = moves("sale"), moves("sold_out")
        self.price = [market.price(cell) for cell in cells]
        self.counts = [market.zone(cell) is None for cell in cells]
        self.game_end = {self.cell[cell] for cell in market.game_end}
        self.pars = {par: self.cell[cell] for par, cell in market.pars.items()}
        self.float_shares = edition.float_percent // 10
        self.exported = {NUMBER[train] for train in edition.exported_trains}
        self.train_price = [train.price for train in edition.trains]
        self.trade_in_price = next(t.trade_in.price for t in edition.trains if t.trade_in)


tables = cache(Tables)
