"""Print each figure beside its baseline. docs/performance.md has the method.

python -m benchmarks [NAME...]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from rich.console import Console
from rich.table import Table

FOLDER = Path(__file__).resolve().parent


def main(names: list[str]) -> None:
    """A benchmark is a module here with `rows()`."""
    known = sorted(path.stem for path in FOLDER.glob("[a-z]*.py"))
    if unknown := set(names) - set(known):
        sys.exit(f"There is no benchmark {min(unknown)}; the benchmarks are {', '.join(known)}.")
    if not (FOLDER.parent.parent / "shared").is_dir():
        sys.exit("The benchmarks need the recorded games and boards in ../shared.")
    table = Table("Work", "Baseline", "Target", "Measured", "")
    for name in names or known:
        # In a process of its own, or it would be timed collecting the last one's garbage.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            rows = process.submit(import_module(f"benchmarks.{name}").rows).result()
        for *cells, met in rows:
            table.add_row(*cells, "met" if met else "MISSED")
    Console(width=None if sys.stdout.isatty() else 170).print(table)


main(sys.argv[1:])
