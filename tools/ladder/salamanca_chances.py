"""How good the judge's winning chances are, beside "the richest wins"."""

from random import Random

import numpy as np

import spieltisch
from spieltisch.arena.fixtures import Fixture
from tools.ladder.rows import PATIENCE, SEED, Figure, Row

GAIN = 0.05
TEMPERATURES = (2, 3, 4, 5, 6, 7, 8, 10, 12, 15)
BANDS = 5


def row(games: int) -> Row:
    """Four seats, each `normal` or, one time in four, `easy`."""
    chance = Random(SEED)
    tables = [tuple(chance.choices(("normal", "easy"), (3, 1), k=4)) for _ in range(games)]
    fixtures = [
        Fixture("salamanca", bots, {}, SEED + 1 + n, n, patience=PATIENCE, observe=observe)
        for n, bots in enumerate(tables)
    ]
    return Row("chances", fixtures, judge)


def observe(match) -> dict[str, float]:
    """A spectator's chances at the start of each round after the first. The richest is counted
    with its unsold estates."""
    won = np.array(match.scores) == max(match.scores)
    won = won / won.sum()
    rounds = [step.state.round for step in match.steps]
    chances, wealth = [], []
    for number in range(2, rounds[-1] + 1):
        then = match.at(rounds.index(number))
        view = then.view(None)
        chances.append(spieltisch.analyse(view).chances)
        wealth.append(then.scores)
        for estate in view.estates:
            wealth[-1][estate.owner] += estate.value

    def brier(predicted) -> float:
        return float(((predicted - won) ** 2).sum(1).mean())

    chances = np.array(chances)
    figures = {"judge": brier(chances)}
    for temperature in TEMPERATURES:
        odds = np.exp(np.array(wealth) / temperature)
        figures[f"richest {temperature}"] = brier(odds / odds.sum(1, keepdims=True))
    for band in range(BANDS):
        within = np.minimum(chances * BANDS // 1, BANDS - 1) == band
        figures[f"count {band}"] = float(within.sum())
        figures[f"rated {band}"] = float((within * chances).sum())
        figures[f"won {band}"] = float((within * won).sum())
    return figures


def judge(outcomes) -> list[Figure]:
    def column(name):
        return np.array([outcome.figures[name] for outcome in outcomes])

    own = column("judge")
    richest = min((column(f"richest {each}") for each in TEMPERATURES), key=np.mean)
    gains = (richest - own) / richest.mean()
    gain = f"{gains.mean():.1%} ± {gains.std() / len(gains) ** 0.5:.1%}"
    figures = [
        Figure("Brier: judge, richest", f"{own.mean():.3f}, {richest.mean():.3f}"),
        Figure("better by", gain, f"at least {GAIN:.0%}", gains.mean() >= GAIN),
    ]
    for band in range(BANDS):
        count, rated, won = (column(f"{name} {band}").sum() for name in ("count", "rated", "won"))
        if count:
            figures.append(
                Figure(f"rated {rated / count:.0%}", f"won {won / count:.0%} of {count:.0f}")
            )
    return figures
