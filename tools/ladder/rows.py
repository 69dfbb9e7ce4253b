"""The kinds of row. Each is a list of games, and a way to judge how they went."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import msgspec.inspect

from spieltisch.arena.fixtures import Fixture, schedule
from spieltisch.arena.referee import Outcome
from spieltisch.arena.summary import performance
from spieltisch.catalog import find_game

SEED = 7_000_001
"""Tuning never uses this seed."""
PATIENCE = 3600.0
"""Speed is judged in CPU time, so a busy machine must not cost a game."""


class Figure(NamedTuple):
    label: str
    measured: str
    target: str = ""
    met: bool = True


class Row(NamedTuple):
    name: str
    fixtures: list[Fixture]
    judge: Callable[[Sequence[Outcome]], list[Figure]]


def games_of(game: str, bots: Sequence[str], games: int, options=None, **more) -> list[Fixture]:
    return schedule(game, bots, games, SEED, options or {}, patience=PATIENCE, **more)


def step(
    game: str,
    level: str,
    below: str,
    seats: int,
    games: int,
    wins: float | None = None,
    seconds: tuple[float, float] | None = None,
    name: str = "",
) -> Row:
    """One seat against the level below. `seconds` limits its mean and its slowest decision."""

    def judge(outcomes: Sequence[Outcome]) -> list[Figure]:
        result = performance(level, 0, outcomes)
        target = "" if wins is None else f"at least {wins:.0%}"
        label = f"wins against {below.rpartition(':')[2]}"
        figures = [Figure(label, _rate(result), target, result.win_rate >= (wins or 0))]
        leads = [o.scores[0] / max(1, fmean(o.scores)) - 1 for o in outcomes if o.finished]
        if len(leads) > 1:
            lead = f"{fmean(leads):.1%} ± {stdev(leads) / len(leads) ** 0.5:.1%}"
            figures.append(Figure("score above the mean", lead))
        if seconds:
            took = (result.mean_seconds, result.slowest_seconds)
            met = took[0] <= seconds[0] and took[1] <= seconds[1]
            figures.append(Figure("CPU: mean, slowest", _ms(took), f"at most {_ms(seconds)}", met))
        return figures

    fixtures = games_of(game, [level] + [below] * (seats - 1), games)
    return Row(name or f"{level}-{seats}", fixtures, judge)


def trick(game: str, name: str, bot: str, games: int, seats: int = 4, against: str = "hard") -> Row:
    """A scripted trick, as `module:Class`, in one seat against that level in the others."""

    def judge(outcomes: Sequence[Outcome]) -> list[Figure]:
        result = performance(bot, 0, outcomes)
        met = result.win_rate < 1 / seats
        return [Figure(f"wins against {against}", _rate(result), f"under {1 / seats:.0%}", met)]

    return Row(f"trick-{name}", games_of(game, [bot] + [against] * (seats - 1), games), judge)


def soak(game: str, games: int = 1000) -> Row:
    """Any mix of levels up to `normal`, at any number of seats, with any options."""
    rules, chance = find_game(game), Random(SEED)
    fields = msgspec.inspect.type_info(rules.options_type).fields
    choices = {field.name: getattr(field.type, "values", (False, True)) for field in fields}
    fixtures = [
        Fixture(
            game,
            tuple(chance.choices(("random", "easy", "normal"), k=chance.choice(rules.seats))),
            {name: chance.choice(values) for name, values in choices.items()},
            SEED + 1 + number,
            number,
            patience=PATIENCE,
        )
        for number in range(games)
    ]

    def judge(outcomes: Sequence[Outcome]) -> list[Figure]:
        ended = sum(outcome.finished for outcome in outcomes)
        return [Figure("played to the end", str(ended), "all", ended == len(outcomes))]

    return Row("soak", fixtures, judge)


def _rate(result) -> str:
    return "{:.1%} ({:.0%}–{:.0%})".format(result.win_rate, *result.interval)


def _ms(seconds: Sequence[float]) -> str:
    return ", ".join(f"{each * 1000:,.1f}".removesuffix(".0") + " ms" for each in seconds)
