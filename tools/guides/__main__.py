"""Measure how `expert` plays, for a game's strategy guide.

    python -m tools.guides GAME_FILE... [--install]

Every seat counts, unless a file's name says `seat-2`, which is then the only `expert` in it.
`spieltisch arena GAME expert... --save DIR` makes such games, and adds to those in the folder.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

import spieltisch
from spieltisch.core.files import write_whole
from spieltisch.web.puzzles.guides import Figure, Measured, figures_file
from tools.guides import chesapeake, salamanca

OBSERVERS = {"salamanca": salamanca.observe, "18chesapeake": chesapeake.observe}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--install", action="store_true", help="replace the package's figures")
    given = parser.parse_args(arguments)
    games = [(match := spieltisch.load(path), experts_in(path, match)) for path in given.files]
    measured = measure(games)
    for name, figure in measured.figures.items():
        print(f"{name:32} {figure.mean:9.2f} ± {figure.error:6.2f}  of {figure.count}")
    if given.install:
        text = msgspec.json.format(msgspec.json.encode(measured), indent=1)
        write_whole(figures_file(match.rules.name), text + b"\n")


def experts_in(path: Path, match: spieltisch.Match) -> Sequence[int]:
    named = re.search(r"seat-?(\d)", path.name)
    return [int(named[1])] if named else range(len(match.players))


def measure(games: Sequence[tuple[spieltisch.Match, Sequence[int]]]) -> Measured:
    values: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for number, (match, experts) in enumerate(games):
        for name, value in OBSERVERS[match.rules.name](match, experts):
            values[name][number].append(value)
    return Measured(
        games=len(games),
        experts=sum(len(experts) for _match, experts in games),
        players=sorted({len(match.players) for match, _experts in games}),
        figures={name: figure_of(values[name].values()) for name in sorted(values)},
    )


def figure_of(by_game: Iterable[Sequence[float]]) -> Figure:
    """What happens in one game hangs together, so the error is taken between games."""
    totals = [(sum(values), len(values)) for values in by_game]
    count, games = sum(size for _total, size in totals), len(totals)
    mean = sum(total for total, _size in totals) / count
    spread = sum((total - mean * size) ** 2 for total, size in totals) * games / max(games - 1, 1)
    return Figure(round(mean, 3), round(spread**0.5 / count, 3), count)


if __name__ == "__main__":
    main()
