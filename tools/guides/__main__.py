"""Measure how `expert` plays against itself, for a game's strategy guide.

    python -m tools.guides GAME WORK [--games N] [--install]

WORK keeps the games, which `tools/puzzles` shares, so the same command resumes.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from spieltisch.core.files import write_whole
from spieltisch.core.match import Match
from spieltisch.web.puzzles.guides import Figure, Measured, figures_file
from tools.guides import chesapeake, salamanca
from tools.selfplay import game_of

OBSERVERS = {"salamanca": salamanca.observe, "18chesapeake": chesapeake.observe}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=OBSERVERS)
    parser.add_argument("work", type=Path)
    parser.add_argument("--games", type=int, default=24)
    parser.add_argument("--install", action="store_true", help="replace the package's figures")
    given = parser.parse_args(arguments)
    if given.games < 2:
        parser.error("an error can be measured only between two games or more")
    measured = measure([game_of(given.game, number, given.work) for number in range(given.games)])
    for name, figure in measured.figures.items():
        print(f"{name:32} {figure.mean:9.2f} ± {figure.error:6.2f}  of {figure.count}")
    if given.install:
        text = msgspec.json.format(msgspec.json.encode(measured), indent=1)
        write_whole(figures_file(given.game), text + b"\n")


def measure(games: Sequence[Match]) -> Measured:
    values: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for number, match in enumerate(games):
        for name, value in OBSERVERS[match.rules.name](match):
            values[name][number].append(value)
    figures = {name: figure_of(values[name].values()) for name in sorted(values)}
    return Measured(len(games), len(games[0].players), figures)


def figure_of(by_game: Iterable[Sequence[float]]) -> Figure:
    """What happens in one game hangs together, so the error is taken between games."""
    totals = [(sum(values), len(values)) for values in by_game]
    count, games = sum(size for _total, size in totals), len(totals)
    mean = sum(total for total, _size in totals) / count
    spread = sum((total - mean * size) ** 2 for total, size in totals) * games / max(games - 1, 1)
    return Figure(round(mean, 3), round(spread**0.5 / count, 3), count)


if __name__ == "__main__":
    main()
