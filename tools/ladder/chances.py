"""How good the judge's winning chances are, beside "the richest wins"."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np

import spieltisch
from spieltisch.arena.fixtures import Fixture
from tools.ladder.rows import PATIENCE, SEED, Figure, Row

BANDS = (0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95)
"""Where one band of ratings ends and the next begins."""


def row(game: str, tables: Sequence[tuple[str, ...]], observe: Callable, gain: float) -> Row:
    """A game for each table of bots. `observe` is a module's function that calls `figures`."""
    fixtures = [
        Fixture(game, bots, {}, SEED + 1 + n, n, patience=PATIENCE, observe=observe)
        for n, bots in enumerate(tables)
    ]
    return Row("chances", fixtures, partial(judge, least=gain))


def figures(
    match, moments: Iterable[int], wealth_of: Callable, temperatures: Sequence[float]
) -> dict[str, float]:
    """A spectator's chances after these numbers of actions, and the softmax of each seat's wealth,
    which `wealth_of` takes from the match as it then stood."""
    won = np.array(match.scores) == max(match.scores)
    won = won / won.sum()
    positions = [match.at(moment) for moment in moments]
    chances = np.array([spieltisch.analyse(then.view(None)).chances for then in positions])
    wealth = np.array([wealth_of(then) for then in positions])

    def brier(predicted) -> float:
        return float(((predicted - won) ** 2).sum(1).mean())

    found = {"judge": brier(chances)}
    for temperature in temperatures:
        odds = np.exp((wealth - wealth.max(1, keepdims=True)) / temperature)
        found[f"richest {temperature}"] = brier(odds / odds.sum(1, keepdims=True))
    for band in range(len(BANDS) + 1):
        within = np.digitize(chances, BANDS) == band
        found[f"count {band}"] = float(within.sum())
        found[f"rated {band}"] = float((within * chances).sum())
        found[f"won {band}"] = float((within * won).sum())
    return found


def judge(outcomes, least: float) -> list[Figure]:
    def column(name):
        return np.array([outcome.figures[name] for outcome in outcomes])

    own = column("judge")
    richest = min(
        (column(name) for name in outcomes[0].figures if name.startswith("richest")), key=np.mean
    )
    gains = (richest - own) / richest.mean()
    gain = f"{gains.mean():.1%} ± {gains.std() / len(gains) ** 0.5:.1%}"
    lines = [
        Figure("Brier: judge, richest", f"{own.mean():.3f}, {richest.mean():.3f}"),
        Figure("better by", gain, f"at least {least:.0%}", gains.mean() >= least),
    ]
    for band in range(len(BANDS) + 1):
        count, rated, won = (column(f"{name} {band}").sum() for name in ("count", "rated", "won"))
        if count:
            lines.append(
                Figure(f"rated {rated / count:.0%}", f"won {won / count:.0%} of {count:.0f}")
            )
    return lines
