"""What a change to the board is worth to the operating corporation's president."""

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.judge.building.weights import WEIGHTS, Weights
from spieltisch.chesapeake.judge.earnings import Fleet, earnings
from spieltisch.chesapeake.state import Corporation, State

RISING_PRICE = 80
"""What any run at all is worth besides, since without one the share price falls."""
_COMING = {"2": ("3", "3"), "3": ("3", "4"), "4": ("5",), "5": ("6",), "6": ("D",), "D": ("D",)}
"""By phase, the trains to build for."""
_ONE_STOP_LESS: dict[Fleet, Fleet] = {("5",): ("4",), ("6",): ("5",)}


class Site:
    """Amounts are in dollars of the corporation's revenue over the rest of the game."""

    def __init__(self, state: State, rounds: int, weights: Weights = WEIGHTS) -> None:
        """`rounds` operating rounds are still to begin."""
        self.state, self.weights, self.corporation = state, weights, state.operating
        self.rounds = min(rounds, 6)
        """The later runs that building now will tell on."""
        self.trains, next_train = self.corporation.trains, state.new_trains[0]
        self.soon: Fleet = self.trains or (next_train,) * (1 + (state.phase == "2"))
        is_lasting = has_permanent_train(state, self.corporation)
        is_done = is_lasting and (self.corporation.treasury < 400 or self.rounds < 3)
        self.later: Fleet = self.trains if is_done else _COMING[state.phase]
        self._saving_for = 0 if is_lasting else state.edition.train[next_train].price

    def income(self, board: Board) -> float:
        found = earnings(board, self.corporation.id, self.state.phase)
        soon = found.of(self.soon)
        soon += RISING_PRICE * bool(soon)
        near = min(self.rounds, self.weights.near_rounds)
        later = found.of(self.later) * (self.rounds - near) if self.rounds > near else 0
        return soon * (near + bool(self.trains)) + later

    def weakest_stop(self) -> int:
        """What the last stop adds for a lone permanent train. A new stop would have to beat it."""
        if self.later != self.trains or self.trains not in _ONE_STOP_LESS:
            return 0
        found = earnings(self.state.board, self.corporation.id, self.state.phase)
        return found.of(self.trains) - found.of(_ONE_STOP_LESS[self.trains])

    def cost(self, dollars: int) -> float:
        """Spending hurts only while the treasury is needed for a train."""
        if not self._saving_for or not self.rounds:
            return dollars * (0.3 if self.rounds else 0.01)
        treasury = self.corporation.treasury
        loses_train = treasury - dollars < self._saving_for <= treasury
        return dollars * self.weights.thrift + (
            150 if loses_train and self.state.phase != "2" else 0
        )

    def stake(self, corporation: Corporation) -> float:
        """How much more of a dollar's revenue goes to this president than to a rival."""
        held = corporation.holdings[self.corporation.seat]
        rivals = (sum(corporation.holdings) - held) / (len(corporation.holdings) - 1)
        return (held - rivals) / 100

    def side_effects(self, board: Board) -> float:
        """What other corporations gain on that board, each by its `stake`."""
        state, total = self.state, 0.0
        for other in state.corporations.values():
            if other is self.corporation or not other.trains or abs(self.stake(other)) < 0.05:
                continue
            before, after = (earnings(each, other.id, state.phase) for each in (state.board, board))
            total += (after.of(other.trains) - before.of(other.trains)) * self.stake(other)
        runs = min(self.rounds, 3) + 0.5
        return total * runs / max(0.2, self.stake(self.corporation))


def has_permanent_train(state: State, corporation: Corporation) -> bool:
    trains = corporation.trains
    return bool(trains) and state.edition.train[trains[-1]].rusts_in_phase is None
