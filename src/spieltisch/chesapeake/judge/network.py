"""The nets. Each describes every corporation and seat, and lets those that are linked talk.

`forward` uses only what NumPy's arrays and PyTorch's tensors have in common, so playing and
fitting share it.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from spieltisch.chesapeake.judge.features import RUSTING, SEATS, Array, Features, features, tabulate
from spieltisch.chesapeake.rules import ending, sequence
from spieltisch.chesapeake.state import GameOver, Options, State
from spieltisch.core.blas import one_thread
from spieltisch.core.training import Arrays

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
WIDTH = 48
LAYERS = 2
MEMBERS = 4

DIVIDENDS_SOON, RISE_SOON, DIVIDENDS, RISE, OUTLAY_SOON, OUTLAY = range(6)
"""The forecasts for a corporation: what one share is paid, how its price moves, and what the
president adds for trains. "Soon" is by the next stock round, and the rest is by the end."""
FORECAST_SCALES = np.array([20, 20, 80, 50, 200, 250], np.float32)
TYPICAL_TOTAL = 22_000

Temperament = Literal["keen", "steady", "beginner"]
"""How a seat plays. It is an input, or the nets would credit a position with its player's skill."""
TEMPERAMENTS: tuple[Temperament, ...] = get_args(Temperament)
ASSUMED: tuple[Temperament | None, ...] = (None, "keen", "steady", None)
"""What each net takes everyone to be in a search, so that what all agree on holds at any table."""


def seating(temperaments: Sequence[Temperament | None]) -> Array:
    """By seat, a 1 for its temperament, if that is known."""
    seats = [*temperaments, *[None] * SEATS][:SEATS]
    return np.array([[seat == each for each in TEMPERAMENTS] for seat in seats], np.float32)


class Outputs(NamedTuple):
    """By position."""

    standings: Any
    """By seat, the final score over the table's mean, less 1."""
    sharpness: Any
    """The factor on the standings that makes them the logits of winning."""
    mean_score: Any
    forecasts: Any
    rounds: Any
    """The operating rounds still to begin."""
    lives: Any
    """By train that rusts, those that begin before it does."""


def forward(weights: Mapping[str, Any], x: Features, who: Any, xp: Any = np) -> Outputs:
    """`who` is a `seating`, for all positions or for each. `xp` is `numpy` or `torch`."""
    relu: Callable[[Any], Any] = getattr(xp, "relu", lambda values: np.maximum(values, 0))

    def times(values: Any, name: str) -> Any:
        product = values.reshape(-1, values.shape[-1]) @ weights[name]
        return product.reshape(*values.shape[:-1], -1)

    def dense(values: Any, name: str) -> Any:
        return times(values, name) + weights[f"{name}.bias"]

    seats = x.seated.sum(1)[:, None]
    evenly = (x.seated / seats)[:, None]
    game = relu(dense(x.game, "game") + times((evenly @ who)[:, 0], "game.who"))
    firms = times(x.corporations, "firms") + times(x.presides.swapaxes(1, 2) @ who, "firms.who")
    firms = relu(firms + dense(game, "firms.game")[:, None])
    players = times(x.seats, "players") + times(who, "players.who")
    players = relu(players + dense(game, "players.game")[:, None])
    for n in range(LAYERS):
        pooled = xp.concatenate([game, firms.mean(1), (evenly @ players)[:, 0]], -1)
        game = game + relu(dense(pooled, f"{n}.game"))
        linked = xp.concatenate([firms, x.presides.swapaxes(1, 2) @ players], -1)
        firms = firms + relu(times(linked, f"{n}.firms") + dense(game, f"{n}.firms.game")[:, None])
        linked = xp.concatenate([players, (x.shares / 8) @ firms, (x.presides / 2) @ firms], -1)
        context = dense(game, f"{n}.players.game")[:, None]
        players = players + relu(times(linked, f"{n}.players") + context)

    overall, by_firm = dense(game, "out.game"), dense(firms, "out.firms")
    forecasts = x.guesses + by_firm[..., :-3] * xp.asarray(FORECAST_SCALES)
    a_share = forecasts[..., DIVIDENDS] + forecasts[..., RISE] + 50 * by_firm[..., -3]
    a_presidency = 200 * by_firm[..., -2] - forecasts[..., OUTLAY]
    money = x.shares @ a_share[..., None] + x.presides @ a_presidency[..., None]
    money = money + x.exposed @ (100 * by_firm[..., -1:]) + 400 * dense(players, "out.players")
    money = x.worth[..., None] + money
    ahead = (money - evenly @ money)[..., 0] * x.seated
    typical = TYPICAL_TOTAL / seats
    return Outputs(
        standings=ahead / typical * xp.exp(overall[:, :1] / 4),
        sharpness=10 * xp.exp(overall[:, 1]),
        mean_score=(typical * (1 + overall[:, 2:3] / 4))[:, 0],
        forecasts=forecasts,
        rounds=x.rounds + overall[:, 3],
        lives=2 * overall[:, 4:],
    )


def untrained(seed: int, members: int = MEMBERS) -> Arrays:
    """Nets that add nothing yet to the rules of thumb."""
    opening = sequence.set_up(2, Options(), "B&O")
    sequence.begin_stock_round(opening, 1)
    x = features(tabulate([opening.state]))
    inputs = {"game": x.game.shape[-1], "firms": x.corporations.shape[-1]}
    inputs |= {"players": x.seats.shape[-1], "firms.game": WIDTH, "players.game": WIDTH}
    for n in range(LAYERS):
        inputs |= {f"{n}.game": 3 * WIDTH, f"{n}.firms": 2 * WIDTH, f"{n}.players": 3 * WIDTH}
        inputs |= {f"{n}.firms.game": WIDTH, f"{n}.players.game": WIDTH}
    chance = np.random.default_rng(seed)
    weights = {
        name: chance.normal(0, 0.6 / size**0.5, (members, size, WIDTH))
        for name, size in inputs.items()
    }
    outputs = {"game": 4 + len(RUSTING), "firms": len(FORECAST_SCALES) + 3, "players": 1}
    weights |= {f"out.{name}": np.zeros((members, WIDTH, size)) for name, size in outputs.items()}
    for name in outputs:
        weights[f"{name}.who"] = np.zeros((members, len(TEMPERAMENTS), WIDTH))
    for name, values in list(weights.items()):
        if name.endswith("game") or name.startswith("out"):
            weights[f"{name}.bias"] = np.zeros_like(values[:, 0])
    return {name: values.astype(np.float32) for name, values in weights.items()}


class Nets:
    """Several nets, fitted apart. Their mean is steadier, and their spread shows their doubt."""

    def __init__(
        self,
        weights: Arrays,
        members: Sequence[int] | None = None,
        assumed: Sequence[Temperament | None] = ASSUMED,
    ) -> None:
        self._seatings = [seating([each] * SEATS) for each in assumed]
        self.members = [
            {name: values[member].astype(np.float32) for name, values in weights.items()}
            for member in members or range(len(weights["game"]))
        ]

    def outputs(self, states: Sequence[State]) -> Outputs:
        """By net and position."""
        table = tabulate(states)
        with one_thread():
            x = features(table)
            found = [
                forward(weights, x, who)
                for weights, who in zip(self.members, cycle(self._seatings))
            ]
        return Outputs(*map(np.array, zip(*found, strict=True)))

    def standings(self, states: Sequence[State]) -> Array:
        """By net, position and seat. A game that is over stands as it ended."""
        seats = len(states[0].cash)
        found = np.empty((len(self.members), len(states), seats))
        going = [n for n, state in enumerate(states) if not isinstance(state.round, GameOver)]
        if going:
            found[:, going] = self.outputs([states[n] for n in going]).standings[..., :seats]
        for n, state in enumerate(states):
            if isinstance(state.round, GameOver):
                found[:, n] = final_standings(state)
        return found


def final_standings(state: State) -> Array:
    worth = np.array(ending.worth(state), float)
    standings: Array = (worth - worth.mean()) / max(1, worth.mean())
    return standings
