"""What a finished game teaches: some of its positions, and what followed each."""

from collections.abc import Sequence

import numpy as np

from spieltisch.chesapeake.events import (
    DividendPaid,
    OperatingRoundStarted,
    PhaseStarted,
    StockRoundStarted,
    TrainBought,
    TurnStarted,
)
from spieltisch.chesapeake.judge.features import NAMES, RUSTING, SEATS, tabulate
from spieltisch.chesapeake.judge.network import Temperament, final_standings, seating
from spieltisch.chesapeake.rules import ending
from spieltisch.chesapeake.state import SHARE, OperatingRound, State, StockRound
from spieltisch.core.match import Step
from spieltisch.core.training import Arrays

STOCK_ACTIONS_APART = 12


def examples(steps: Sequence[Step], temperaments: Sequence[Temperament | None] = ()) -> Arrays:
    """The search judges only the start of a turn or a stock round, so these are most of them."""
    last: State = steps[-1].state
    paid, added, rounds = np.zeros(len(NAMES)), np.zeros(len(NAMES)), 0
    rusted: dict[str, int] = {}
    states: list[State] = []
    totals, clock, set_ends = [], [], []
    for number, step in enumerate(steps):
        state: State = step.state
        kinds = set()
        for event in step.events:
            kinds.add(type(event))
            if isinstance(event, DividendPaid):
                paid[NAMES.index(event.corporation)] += event.revenue / SHARE
            elif isinstance(event, TrainBought):
                added[NAMES.index(event.corporation)] += event.contribution
            elif isinstance(event, OperatingRoundStarted):
                rounds += 1
            elif isinstance(event, PhaseStarted):
                rusted[event.phase] = rounds
        if isinstance(state.round, StockRound):
            is_wanted = StockRoundStarted in kinds or number % STOCK_ACTIONS_APART == 0
        else:
            is_wanted = isinstance(state.round, OperatingRound) and TurnStarted in kinds
        if is_wanted or state is last:
            prices = [corporation.price for corporation in state.corporations.values()]
            if StockRoundStarted in kinds or state is last:
                set_ends.append(len(states))
            states.append(state)
            totals.append(np.array([paid, prices, added]))
            clock.append(rounds)

    total, begun = np.array(totals), np.array(clock[:-1])
    now = total[:-1]
    following = np.array(set_ends)[np.searchsorted(set_ends, np.arange(len(now)), side="right")]
    soon, ever = total[following] - now, total[-1] - now
    unpriced = now[:, 1] == 0
    soon[:, 1][unpriced] = ever[:, 1][unpriced] = 0
    forecasts = [soon[:, 0], soon[:, 1], ever[:, 0], ever[:, 1], soon[:, 2], ever[:, 2]]
    ends = [rusted.get(last.edition.train[train].rusts_in_phase or "", rounds) for train in RUSTING]
    table, standings = tabulate(states[:-1]), final_standings(last)
    return {
        "facts": table.facts.clip(-30_000, 30_000).astype(np.int16),
        "boards": table.boards,
        "seating": seating(temperaments),
        "forecasts": np.stack(forecasts, -1).astype(np.float16),
        "rounds": (np.array([rounds, *ends]) - begun[:, None]).clip(0).astype(np.int16),
        "standings": np.pad(standings, (0, SEATS - len(standings))).astype(np.float32),
        "mean_score": np.array(np.mean(ending.worth(last)), np.float32),
    }
