"""The outcomes of earlier runs, which count only while the code that played them is the same."""

import ast
import hashlib
import importlib
import inspect
from functools import cache
from pathlib import Path

import msgspec

import spieltisch
from spieltisch.arena.referee import Outcome
from spieltisch.catalog import find_game
from tools.ladder.rows import Row

PACKAGE = Path(spieltisch.__file__).parent
PLAYS_NO_PART = {"drawing", "wording", "interop"}


class Results:
    def __init__(self, folder: Path, row: Row) -> None:
        self.path = folder / f"{row.fixtures[0].game}-{row.name}-{fingerprint(row)}.jsonl"
        self.outcomes: dict[int, Outcome] = {}
        folder.mkdir(parents=True, exist_ok=True)
        self.path.touch()
        # What follows the last line break was being written when the run was stopped.
        whole, newline, torn = self.path.read_bytes().rpartition(b"\n")
        if torn:
            self.path.write_bytes(whole + newline)
        for outcome in msgspec.json.Decoder(Outcome).decode_lines(whole):
            self.outcomes[outcome.number] = outcome

    def add(self, outcome: Outcome) -> None:
        self.outcomes[outcome.number] = outcome
        with self.path.open("ab") as file:
            file.write(msgspec.json.encode(outcome) + b"\n")


def fingerprint(row: Row) -> str:
    """Of the row's first game, and of the code of the rules, the bots and the referee."""
    first = row.fixtures[0]
    game = Path(inspect.getfile(type(find_game(first.game)))).parent
    files = [
        *(path for path in game.rglob("*") if _plays_a_part(path.relative_to(game))),
        *(PACKAGE / name for name in ("core/bots.py", "arena/fixtures.py", "arena/referee.py")),
        *(_file_of(importlib.import_module(bot.split(":")[0])) for bot in first.bots if ":" in bot),
        *([_file_of(first.observe)] if first.observe else []),
    ]
    described = repr(first._replace(observe=None)) + "".join(sorted(map(_digest, files)))
    return hashlib.sha256(described.encode()).hexdigest()[:12]


def _plays_a_part(path: Path) -> bool:
    return path.suffix in (".py", ".json", ".npz", ".toml") and path.parts[0] not in PLAYS_NO_PART


def _file_of(code) -> Path:
    return Path(inspect.getfile(code))


@cache
def _digest(path: Path) -> str:
    data = path.read_bytes()
    if path.suffix == ".py":  # comments and layout change no game
        data = ast.dump(ast.parse(data)).encode()
    return hashlib.sha256(data).hexdigest()
