"""Print each figure beside its baseline. docs/performance.md has the method.

python -m benchmarks [NAME...]
"""

import sys
from importlib import import_module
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
        for *cells, met in import_module(f"benchmarks.{name}").rows():
            table.add_row(*cells, "met" if met else "MISSED")
    Console(width=None if sys.stdout.isatty() else 170).print(table)


main(sys.argv[1:])
