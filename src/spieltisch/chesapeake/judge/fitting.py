"""Fitting the nets with PyTorch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import huber_loss, log_softmax

from spieltisch.chesapeake.judge.features import Features, Table, features
from spieltisch.chesapeake.judge.network import DIVIDENDS, FORECAST_SCALES, OUTLAY, RISE, forward
from spieltisch.core.training import Arrays

GAMES_A_STEP = 16
STRIDE = 5
"""A step takes every fifth position of its games."""
TRACE = 0.65
"""λ of the temporal differences, from one such position to the next."""
SIDE_TRACE = 0.65
RATE = 0.002
DECAY = 0.1
SIDE = 0.3
UNKNOWN = 0.4
"""The part of the games in which the net is not told the temperaments."""


def fit(weights: Arrays, games: Sequence[Arrays], steps: int, seed: int) -> Arrays:
    """Each net on batches of its own."""
    torch.set_num_threads(1)
    fitted = []
    for member in range(len(weights["game"])):
        net = {name: torch.tensor(values[member]).float() for name, values in weights.items()}
        _fit(net, games, steps, np.random.default_rng([seed, member]))
        fitted.append(net)
    return {name: np.stack([net[name].detach().numpy() for net in fitted]) for name in weights}


def _fit(
    net: dict[str, torch.Tensor], games: Sequence[Arrays], steps: int, chance: np.random.Generator
) -> None:
    parameters = [values.requires_grad_() for values in net.values()]
    optimizer = torch.optim.AdamW(parameters, RATE, (0.9, 0.98), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 30, 1 - step / steps)
    )
    for _ in range(steps):
        # The newest game is drawn twice as often as the mean, and the oldest hardly ever.
        drawn = (np.sqrt(chance.random(GAMES_A_STEP)) * len(games)).astype(int)
        optimizer.zero_grad()
        parts = losses(net, [games[n] for n in drawn], chance)
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        torch.nn.utils.clip_grad_norm_(parameters, 1)
        optimizer.step()
        schedule.step()


def losses(
    net: dict[str, torch.Tensor], games: Sequence[Arrays], chance: np.random.Generator
) -> dict[str, torch.Tensor]:
    rows = [_spaced(len(game["facts"]), chance) for game in games]
    counts = [len(each) for each in rows]

    def taken(name: str) -> np.ndarray:
        return np.concatenate([game[name][each] for game, each in zip(games, rows, strict=True)])

    def repeated(name: str) -> torch.Tensor:
        return torch.from_numpy(np.repeat([game[name] for game in games], counts, axis=0))

    x = Features(*map(torch.from_numpy, features(Table(taken("facts"), taken("boards")))))
    is_told = np.repeat(chance.random(len(games)) > UNKNOWN, counts)
    who = repeated("seating") * torch.from_numpy(is_told)[:, None, None]
    out, finals = forward(net, x, who, torch), repeated("standings")
    returns = _returns(out.standings, finals, counts, TRACE)
    errors = huber_loss(10 * out.standings, 10 * returns, reduction="none", delta=1.5)

    absent = (1 - x.seated) * 1e4
    best = (finals - absent).max(1, keepdim=True).values
    winners = (finals == best) * x.seated
    logits = out.sharpness[:, None] * out.standings.detach() - absent
    surprise = -(winners * log_softmax(logits, 1)).sum(1) / winners.sum(1)

    scales, rounds = torch.from_numpy(FORECAST_SCALES), torch.from_numpy(taken("rounds")).float()
    forecasts = torch.from_numpy(taken("forecasts")).float()
    by_the_end = [DIVIDENDS, RISE, OUTLAY]
    forecasts[..., by_the_end] = _returns(out.forecasts, forecasts, counts, SIDE_TRACE)[
        ..., by_the_end
    ]
    seats = x.seated.sum(1)
    return {
        "standings": errors.sum() / seats.sum(),
        "winner": 0.05 * surprise.mean(),
        "forecasts": SIDE * huber_loss(out.forecasts / scales, forecasts / scales, delta=2),
        "rounds": 0.03 * huber_loss(out.rounds / 2, rounds[:, 0] / 2),
        "lives": 0.03 * huber_loss(out.lives, rounds[:, 1:]),
        "score": 0.02 * (((out.mean_score - repeated("mean_score")) * seats / 5000) ** 2).mean(),
    }


def _spaced(count: int, chance: np.random.Generator) -> np.ndarray:
    return np.arange(chance.integers(min(count, STRIDE)), count, STRIDE)


def _returns(
    estimates: torch.Tensor, results: torch.Tensor, counts: Sequence[int], trace: float
) -> torch.Tensor:
    """For each position, a blend of its result and of what the net makes of the later ones."""
    errors, ends = (estimates.detach() - results).numpy(), np.cumsum(counts)
    later = np.zeros_like(errors)
    for back in range(2, max(counts) + 1):
        rows = ends[np.array(counts) >= back] - back
        later[rows] = (1 - trace) * errors[rows + 1] + trace * later[rows + 1]
    return results + torch.from_numpy(later)
