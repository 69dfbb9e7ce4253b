"""The net that says what each seat will still earn, and so who will win.

It embeds each estate, sums the embeddings by owner, by colour and by conde, and lets the seats see
each other. So one set of weights serves every number of players.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spieltisch.core.blas import one_thread
from spieltisch.core.training import Arrays, read_arrays
from spieltisch.salamanca.judge.encoding import encode
from spieltisch.salamanca.judge.features import Array, Inputs, inputs
from spieltisch.salamanca.rules.rounds import all_tiles_taken, end_turn
from spieltisch.salamanca.state import Stage, State

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
SOURCES = ("sales", "income", "conde")
SCALE = 4.0
"""Doubloons to one unit of the net's output."""
BATCH = 256
"""Larger batches outgrow the processor's cache."""
CONDE_SIZE = 8
COLOUR_SIZE = 8
STEADINESS = 0.85
"""Of the learned spread. A lead holds more often between the levels than in training's games."""
LAST_SPREAD = 0.5
"""For comparing leads at the end of the game, where the chances are 0 or 1."""


def earnings(weights: Mapping[str, Array], x: Inputs) -> Array:
    """Sources by seats by batch. It uses only what NumPy and PyTorch spell alike."""

    def layer(name: str, values: Array) -> Array:
        product = weights[name] @ values.reshape(len(values), -1)
        return product.reshape(-1, *values.shape[1:])

    def relu(values: Array) -> Array:
        return values.clip(min=0)

    timing = layer("estate_clock", x.clock) + weights["estate_bias"]
    estates = relu(layer("estate", x.estates) + timing[:, None, None]) * x.present
    estates = relu(layer("estate_2", estates))
    owned = estates[CONDE_SIZE:].sum(2)
    visited = (estates[:CONDE_SIZE, None] * x.condes).sum((2, 3))

    coloured = (estates[-COLOUR_SIZE:, None] * x.colours).sum(3)
    district = layer("prospect_district", coloured.sum(2)) + weights["prospect_bias"][:, None]
    prospects = layer("prospect", x.prospects) + layer("prospect_own", coloured)
    prospects = relu(prospects + district[:, :, None]).sum(1)

    table = layer("seat_table", x.table) + weights["seat_bias"]
    seats = layer("seat", x.seats) + layer("seat_owned", owned) + layer("seat_conde", visited)
    seats = relu(seats + layer("seat_prospects", prospects) + table[:, None])
    everyone = layer("rivals", seats.mean(1)) + weights["rivals_bias"]
    shown, count = layer("shown", seats), len(x.present)
    others = layer("left", shown[:, [*range(1, count), 0]])
    others = others + layer("right", shown[:, [count - 1, *range(count - 1)]])
    others = others + layer("earlier", (shown[:, :, None] * x.earlier).sum(1))
    compared = relu(layer("seat_2", seats) + others + everyone[:, None])
    out = layer("out", compared) + layer("out_seat", seats) + layer("out_prospects", prospects)
    return x.assured + SCALE * (out + layer("out_owned", owned) + layer("out_conde", visited))


def log_spread(weights: Mapping[str, Array], x: Inputs) -> Array:
    """A seat that expects this many doubloons more than another is e times as likely to win."""
    return weights["spread"][len(x.present) - 2] @ x.time


class Valuation(NamedTuple):
    """Each array is positions by seats."""

    scores: Array
    chances: Array
    leads: Array
    """In doubloons. A rival counts for more the likelier it is to win."""
    earnings: Array
    """What is still to come, by source."""
    spreads: Array
    """One for each position."""


class Network:
    def __init__(self, weights: Arrays) -> None:
        self.weights = weights

    def value(self, states: Sequence[State]) -> Valuation:
        """The positions must have equally many seats. A game that has ended is counted."""
        seats = len(states[0].money)
        rows = np.frombuffer(b"".join(map(encode, states)), np.uint8).reshape(len(states), -1)
        batches = [inputs(rows[at : at + BATCH], seats) for at in range(0, len(rows), BATCH)]
        with one_thread():
            to_come = np.concatenate([earnings(self.weights, x).T for x in batches], dtype=float)
        spreads = np.exp(np.concatenate([log_spread(self.weights, x) for x in batches]))
        spreads *= STEADINESS
        money = np.array([state.money for state in states], float)
        ended = [n for n, state in enumerate(states) if all_tiles_taken(state)]
        for n in ended:
            last = states[n] if states[n].stage is Stage.OVER else end_turn(states[n], [])[0]
            money[n], to_come[n], spreads[n] = last.money, 0, LAST_SPREAD

        scores, spreads = money + to_come.sum(2), spreads[:, None]
        best = scores.max(1, keepdims=True)
        odds = np.exp((scores - best) / spreads)
        rivals = odds @ (1 - np.eye(seats)) / (seats - 1)
        leads = scores - best - spreads * np.log(rivals + 1e-300)
        odds[ended] = scores[ended] == best[ended]
        return Valuation(scores, odds / odds.sum(1, keepdims=True), leads, to_come, spreads[:, 0])


@cache
def shipped() -> Network:
    return Network(read_arrays(WEIGHTS_FILE))


def first_weights(x: Inputs, seed: int) -> Arrays:
    """A net for such inputs that expects nothing but what is assured."""
    estate, embedding, prospect, seat, shown, compared = 80, 48, 40, 128, 16, 72
    shapes = {
        "estate": (estate, len(x.estates)),
        "estate_clock": (estate, len(x.clock)),
        "estate_2": (embedding, estate),
        "prospect": (prospect, len(x.prospects)),
        "prospect_own": (prospect, COLOUR_SIZE),
        "prospect_district": (prospect, COLOUR_SIZE),
        "seat": (seat, len(x.seats)),
        "seat_prospects": (seat, prospect),
        "seat_owned": (seat, embedding - CONDE_SIZE),
        "seat_conde": (seat, CONDE_SIZE),
        "seat_table": (seat, len(x.table)),
        "seat_2": (compared, seat),
        "rivals": (compared, seat),
        "shown": (shown, seat),
        "left": (compared, shown),
        "right": (compared, shown),
        "earlier": (compared, shown),
    }
    zeros = {
        "estate_bias": (estate, 1),
        "prospect_bias": (prospect, 1),
        "seat_bias": (seat, 1),
        "rivals_bias": (compared, 1),
        "out": (len(SOURCES), compared),
        "out_seat": (len(SOURCES), seat),
        "out_prospects": (len(SOURCES), prospect),
        "out_owned": (len(SOURCES), embedding - CONDE_SIZE),
        "out_conde": (len(SOURCES), CONDE_SIZE),
    }
    chance = np.random.default_rng(seed)
    weights = {name: chance.normal(0, 0.08, shape) for name, shape in shapes.items()}
    weights |= {name: np.zeros(shape) for name, shape in zeros.items()}
    weights["spread"] = np.tile([0.5, 0.5, 0.0, 0.0], (4, 1))
    return {name: array.astype(np.float32) for name, array in weights.items()}
