"""What playing the model to the end says about shares and about moves."""

from collections.abc import Mapping, Sequence
from math import asinh
from statistics import fmean
from typing import NamedTuple

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.bots.model import shares
from spieltisch.chesapeake.bots.model.economy import Economy
from spieltisch.chesapeake.bots.model.outlook import Outlook, outlooks
from spieltisch.chesapeake.bots.model.playout import Playout, future
from spieltisch.chesapeake.state import State
from spieltisch.core.values import Action

LONG_VIEW = 0.4
"""How much a share's whole future counts beside the coming set."""
CLEAR_LEAD = 700
TYPICAL_TOTAL = 23_000
"""Margins are scaled to a game of this total worth, since a longer game swells them all."""


def appraised(state: State, seat: int, futures: Sequence[int]) -> Economy:
    """The model of a stock round, with each share's appeal as playouts show it."""
    economy, forecasts = Economy(state), list[list[float | None]]()
    for number in futures:
        playout = Playout(state, future(number), seat)
        playout.finish_set()
        soon, rounds, floated = _returns(playout), playout.rounds, _floated(playout)
        playout.finish_game()
        part = rounds / max(1, playout.rounds)
        forecasts.append(
            [
                _gain(economy.tables.price[firm.cell], near, far, part) if runs else None
                for firm, near, far, runs in zip(
                    economy.firms, soon, _returns(playout), floated, strict=True
                )
            ]
        )
    for number, firm in enumerate(economy.firms):
        if firm.par:
            shares.size_up(economy, firm)
            gains = [gain for each in forecasts if (gain := each[number]) is not None]
            if gains:
                trust = len(gains) / (len(gains) + 1)
                firm.appeal += trust * (fmean(gains) - firm.appeal)
    return economy


def _floated(playout: Playout) -> list[bool]:
    return [firm.floated for firm in playout.economy.firms]


def _returns(playout: Playout) -> list[float]:
    economy = playout.economy
    return [firm.dividends + economy.tables.price[firm.cell] for firm in economy.firms]


def _gain(price: int, soon: float, at_end: float, part: float) -> float:
    return (1 - LONG_VIEW) * (soon - price) + LONG_VIEW * (at_end - price) * part


def dampened(margin: float) -> float:
    """Still in dollars near a tie, but a rout either way is little more than a clear result."""
    return CLEAR_LEAD * asinh(margin / CLEAR_LEAD)


def scaled_margin(worth: list[float], seat: int) -> float:
    """The lead over the others, with the best of them counting most."""
    others = worth[:seat] + worth[seat + 1 :]
    lead = worth[seat] - (max(others) + fmean(others)) / 2
    return lead * min(1.5, TYPICAL_TOTAL / max(1, sum(worth)))


class Plan(NamedTuple):
    """Actions in a row for one seat. In a stock round it may include starting nothing."""

    actions: tuple[Action, ...]
    may_start: bool = True


class Trial:
    """A plan, and its margin in each future tried so far."""

    def __init__(self, state: State, seat: int, plan: Plan) -> None:
        self.plan, self.margins = plan, list[float]()
        self._seat = seat
        self._known: Mapping[str, Outlook] = outlooks(state.board, state.phase)
        for action in plan.actions:
            state = rules.apply(state, action)[0]
        while state.discarding:
            state = rules.apply(state, rules.legal_actions(state)[0])[0]
        self._state = state

    def run(self, futures: Sequence[int]) -> int:
        """Returns the work done, in rounds played."""
        work = 0
        for number in futures:
            way, may_start = future(number), self.plan.may_start
            playout = Playout(self._state, way, self._seat, self._known, may_start)
            playout.finish_set()
            playout.finish_game()
            self.margins.append(scaled_margin(playout.worth(), self._seat))
            work += playout.rounds + 1
        return work
