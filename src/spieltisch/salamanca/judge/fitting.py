"""Fitting the net to games. Only this needs PyTorch."""

from collections.abc import Sequence
from math import cos, pi

import numpy as np
import torch

from spieltisch.core.training import Arrays
from spieltisch.salamanca.judge.features import Array, Inputs
from spieltisch.salamanca.judge.network import earnings, log_spread
from spieltisch.salamanca.judge.targets import Games

RATE = 1.5e-3
DECAY = 0.4
SIDE_TARGETS = 0.1
"""The say of each source of money, beside that of the leads."""


def fit(weights: Arrays, games: Sequence[Arrays], seed: int) -> Arrays:
    chance = np.random.default_rng(seed)
    tables = [
        Games([game for game in games if game["paid"].shape[2] == seats], chance)
        for seats in sorted({game["paid"].shape[2] for game in games})
    ]
    batches = [(table, *batch) for table in tables for batch in table.batches]
    learnt = {name: torch.tensor(array, requires_grad=True) for name, array in weights.items()}
    layers = [tensor for name, tensor in learnt.items() if name != "spread"]
    optimiser = torch.optim.AdamW(layers, weight_decay=DECAY, fused=True)
    optimiser.add_param_group({"params": [learnt["spread"]], "weight_decay": 0})
    for table in tables:
        table.aim(weights)
    for done, index in enumerate(chance.permutation(len(batches))):
        progress = done / len(batches)
        for group in optimiser.param_groups:
            group["lr"] = RATE * min(20 * progress + 0.03, (1 + cos(pi * progress)) / 2)
        table, which, features = batches[index]
        optimiser.zero_grad()
        _loss(learnt, table, which, features).backward()
        optimiser.step()
    return {name: tensor.detach().numpy() for name, tensor in learnt.items()}


def _loss(learnt: dict[str, Array], table: Games, which: Array, features: Inputs) -> Array:
    x = Inputs(*map(torch.from_numpy, features))
    expected = earnings(learnt, x)
    errors = expected - torch.from_numpy(table.targets[which]).permute(1, 2, 0)
    totals = errors.sum(0)
    of_leads = (totals - totals.mean(0)).square().mean()
    of_sources = (errors - 0.7 * errors.mean(1, keepdim=True)).square().sum(0).mean()

    scores = torch.from_numpy(table.money[which]).T + expected.detach().sum(0)
    logits = scores / log_spread(learnt, x).exp()
    of_chances = torch.nn.functional.cross_entropy(logits.T, torch.from_numpy(table.won[which]))
    return of_leads + SIDE_TARGETS * of_sources + of_chances
