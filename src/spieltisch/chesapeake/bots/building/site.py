"""What a change to the board is worth to the operating corporation's president."""

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.bots.earnings import earnings
from spieltisch.chesapeake.bots.model.economy import Economy
from spieltisch.chesapeake.bots.model.tables import FIVE, NAMES, SIX
from spieltisch.chesapeake.bots.weights import STYLE, Style
from spieltisch.chesapeake.state import Corporation, State

RISING_PRICE = 80
"""What any run at all is worth besides, since without one the share price falls."""
_COMING = (("3", "3"), ("3", "4"), ("5",), ("6",), ("D",), ("D",))
"""By phase, the trains to build for."""


class Site:
    """Amounts are in dollars of the corporation's revenue over the rest of the game."""

    def __init__(self, state: State, style: Style = STYLE) -> None:
        self.state, self.style, self.corporation = state, style, state.operating
        economy = Economy(state)
        firm = economy.firm[self.corporation.id]
        self.rounds = min(economy.rounds_left, 6)
        """The later runs that building now will tell on."""
        self.trains = self.corporation.trains
        self.later: tuple[str, ...] = _COMING[economy.phase]
        if not self.trains and economy.phase <= SIX:
            self.soon: tuple[str, ...] = (NAMES[economy.stack[0]],) * (1 + (not economy.phase))
        else:
            self.soon = self.trains or ("D",)
        if firm.trains and firm.trains[-1] >= FIVE and (firm.cash < 400 or self.rounds < 3):
            self.later = self.trains
        price = economy.tables.train_price[economy.stack[0]]
        self._saving_for = price if not firm.trains or firm.trains[-1] < FIVE else 0
        self.work = 0

    def income(self, board: Board) -> float:
        found = earnings(board, self.corporation.id, self.state.phase, self.soon + self.later)
        soon = found.of(self.soon)
        later = soon if self.later == self.soon else found.of(self.later)
        self.work += found.work
        soon += RISING_PRICE * bool(soon)
        near = min(self.rounds, self.style.near_rounds)
        return soon * (near + bool(self.trains)) + later * (self.rounds - near)

    def cost(self, dollars: int) -> float:
        """Spending hurts only while the treasury is needed for a train."""
        if not self._saving_for or not self.rounds:
            return dollars * (0.3 if self.rounds else 0.01)
        treasury = self.corporation.treasury
        loses_train = treasury - dollars < self._saving_for <= treasury
        return dollars * self.style.thrift + (150 if loses_train and self.state.phase != "2" else 0)

    def stake(self, corporation: Corporation) -> float:
        """How much more of a dollar's revenue goes to this president than to a rival."""
        held = corporation.holdings[self.corporation.seat]
        rivals = (sum(corporation.holdings) - held) / (len(corporation.holdings) - 1)
        return (held - rivals) / 100

    def side_effects(self, board: Board, hex_id: str) -> float:
        """What other corporations gain by a change on that hex, each by its `stake`."""
        state, total = self.state, 0.0
        for other in state.corporations.values():
            if other is self.corporation or not other.trains or abs(self.stake(other)) < 0.05:
                continue
            if hex_id in state.board.reach(other.id).hexes:
                before = earnings(state.board, other.id, state.phase, other.trains)
                after = earnings(board, other.id, state.phase, other.trains)
                total += (after.of(other.trains) - before.of(other.trains)) * self.stake(other)
        runs = min(self.rounds, 3) + 0.5
        return total * runs / max(0.2, self.stake(self.corporation))
