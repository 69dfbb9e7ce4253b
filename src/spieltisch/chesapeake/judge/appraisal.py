"""What the nets make of one position, in plain numbers."""

from functools import cached_property

import numpy as np

from spieltisch.chesapeake.judge import network
from spieltisch.chesapeake.judge.features import NAMES, RUSTING, Array
from spieltisch.chesapeake.judge.network import Nets
from spieltisch.chesapeake.rules import sequence
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.state import Auction, OperatingRound, State

LONG_VIEW = 0.4
"""How much a share's whole future counts beside the coming set."""


class Appraisal:
    def __init__(self, nets: Nets, state: State) -> None:
        if isinstance(state.round, Auction):
            t = Transition(state)
            sequence.begin_stock_round(t, 1)
            state = t.state
        self.state = state
        out = network.Outputs(*[values[:, 0].mean(0) for values in nets.outputs([state])])
        self.sharpness, self.mean_score = float(out.sharpness), max(500, float(out.mean_score))
        self.forecasts: dict[str, list[float]] = dict(
            zip(NAMES, out.forecasts.tolist(), strict=True)
        )
        self.lives: dict[str, float] = dict(zip(RUSTING, out.lives.tolist(), strict=True))
        now = state.round
        self.in_set = sequence.set_length(state)
        """The operating rounds still to begin before the next stock round."""
        if isinstance(now, OperatingRound):
            self.in_set = now.length - now.number
        self.rounds = self.in_set
        """And before the end."""
        if not state.bank_broken:
            self.rounds = max(self.in_set, round(float(out.rounds)))

    def chances(self, standings: Array) -> Array:
        """Seats are the last axis. One sharpness for all keeps its noise out of comparisons."""
        odds = np.exp(self.sharpness * (standings - standings.max(-1, keepdims=True)))
        chances: Array = odds / odds.sum(-1, keepdims=True)
        return chances

    def margins(self, standings: Array, seat: int) -> Array:
        """The seat's lead over its rivals, the strongest counting most. It orders as chances do."""
        rivals = self.sharpness * np.delete(standings, seat, -1)
        margins: Array = standings[..., seat] - np.logaddexp.reduce(rivals, -1) / self.sharpness
        return margins

    @cached_property
    def appeal(self) -> dict[str, float]:
        """By corporation, what holding a share should gain by the next stock round."""
        part, appeal = self.in_set / max(1, self.rounds), {}
        for name, forecast in self.forecasts.items():
            soon = forecast[network.DIVIDENDS_SOON] + forecast[network.RISE_SOON]
            ever = forecast[network.DIVIDENDS] + forecast[network.RISE]
            appeal[name] = (1 - LONG_VIEW) * soon + LONG_VIEW * ever * part
            if not self.state.corporations[name].floated:  # the forecast doubts that it will
                appeal[name] = max(appeal[name], 13 * self.in_set - 10)
        return appeal

    @cached_property
    def outlay(self) -> dict[str, float]:
        """By corporation, what its president should expect to add for trains."""
        return {name: max(0, each[network.OUTLAY]) for name, each in self.forecasts.items()}

    @cached_property
    def promising(self) -> list[str]:
        """All corporations, those first that should pay the most."""
        return sorted(NAMES, key=lambda name: -self.forecasts[name][network.DIVIDENDS])
