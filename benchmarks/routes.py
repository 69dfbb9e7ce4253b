"""The best run on the recorded boards, in CPU time, each on a board that has nothing cached.

python -m benchmarks.routes
"""

import json
import time
import tracemalloc
from pathlib import Path

from spieltisch.chesapeake.routing.positions import Position, read_positions

BOARDS = Path(__file__).resolve().parents[2] / "shared/chesapeake/routes/positions.jsonl"


def timed(position: Position) -> tuple[int, float]:
    start = time.process_time()
    revenue = position.solve().revenue
    return revenue, time.process_time() - start


def megabytes(position: Position) -> float:
    tracemalloc.start()
    position.solve()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def rows() -> list[tuple[str, str, str, str, bool]]:
    """The work, the baseline, the target, what was measured, and whether it meets the target."""
    data = BOARDS.read_bytes()
    best = {board["name"]: board["best"] for board in map(json.loads, data.splitlines())}
    positions = list(read_positions(data))
    results = {position.name: timed(position) for position in positions}
    exact = {name for name, (revenue, _) in results.items() if revenue == best[name]}
    real = {name: seconds for name, (_, seconds) in results.items() if "@" in name}
    hard = {name: seconds for name, (_, seconds) in results.items() if "@" not in name}
    memory = max(megabytes(position) for position in positions if position.name in hard)
    return [
        (
            f"Best run, {len(real)} real boards",
            "18xx.games: 389 s, slowest 31 s",
            "all exact; 0.75 s, slowest 60 ms",
            f"{len(exact & real.keys())} exact; {sum(real.values()):.2f} s, "
            f"slowest {max(real.values()) * 1000:.0f} ms",
            exact >= real.keys() and sum(real.values()) <= 0.75 and max(real.values()) <= 0.06,
        ),
        (
            f"Best run, {len(hard)} hard and trap boards",
            "18xx.games: 10 to 44 s, some wrong",
            "all exact; each 1 s, 300 MB",
            f"{len(exact & hard.keys())} exact; slowest {max(hard.values()):.2f} s, "
            f"{memory:.0f} MB allocated",
            exact >= hard.keys() and max(hard.values()) <= 1 and memory <= 300,
        ),
    ]


if __name__ == "__main__":
    for work, baseline, target, measured, met in rows():
        print(f"{work}: {measured} ({'meets' if met else 'MISSES'} {target}; {baseline})")
