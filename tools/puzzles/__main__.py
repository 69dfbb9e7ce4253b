"""Find puzzles in `expert`'s games against itself, and write a game's collection.

    python -m tools.puzzles GAME WORK [--games N] [--each N] [--install]

WORK keeps the games and what has been found in them, so the same command resumes.
Take a new folder when the judge has changed.
"""

import argparse
import gzip
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from spieltisch.core.files import write_whole
from spieltisch.core.match import Match
from spieltisch.web.puzzles.collection import LEVELS, Collection, Puzzle, file_of
from spieltisch.web.screens.registry import screen_for
from tools.puzzles.judging import Kind, confirm, suspect
from tools.selfplay import GAMES, game_of

APART = 10
"""The actions that are skipped after a puzzle, which would often pose the same question."""
STRETCH = 50
"""At one stage of the game, of so many actions, no answer is asked for more than twice."""


class Search(msgspec.Struct):
    """Of one game."""

    next: int = 0
    suspected: int = 0
    puzzles: list[Puzzle] = []


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("work", type=Path)
    parser.add_argument("--games", type=int, default=24, help="the most that are searched")
    parser.add_argument("--each", type=int, default=8, help="wanted of one theme and difficulty")
    parser.add_argument("--install", action="store_true", help="replace the package's collection")
    given = parser.parse_args(arguments)
    folder = given.work / given.game / "puzzles"
    folder.mkdir(parents=True, exist_ok=True)
    searches = {
        int(file.stem): msgspec.json.decode(file.read_bytes(), type=Search)
        for file in folder.glob("*.json")
    }
    for number in range(given.games):
        if not (wanted := lacking(given.game, puzzles_in(searches), given.each)):
            break
        match = game_of(given.game, number, given.work)
        search = searches.setdefault(number, Search())
        while search.next < len(match.steps) - 1:
            go_on(search, str(number), match, wanted, puzzles_in(searches))
            write_whole(folder / f"{number}.json", msgspec.json.encode(search))
    collection = collected(given.game, given.work, searches)
    suspected = sum(search.suspected for search in searches.values())
    print(f"{len(collection.puzzles)} confirmed of {suspected} suspected in {len(searches)} games")
    kinds = Counter((puzzle.area, puzzle.level) for puzzle in collection.puzzles)
    for area in screen_for(given.game).coaching.areas():
        print(f"{area:10}", *(f"{kinds[area, level]:3}" for level in LEVELS))
    if given.install:
        write_whole(file_of(given.game), gzip.compress(msgspec.json.encode(collection), mtime=0))


def puzzles_in(searches: dict[int, Search]) -> list[Puzzle]:
    return [puzzle for search in searches.values() for puzzle in search.puzzles]


def lacking(game: str, known: Sequence[Puzzle], each: int) -> set[Kind]:
    found = Counter((puzzle.area, puzzle.level) for puzzle in known)
    kinds = ((area, level) for area in screen_for(game).coaching.areas() for level in LEVELS)
    return {kind for kind in kinds if found[kind] < each}


def go_on(
    search: Search, source: str, match: Match, wanted: set[Kind], known: Sequence[Puzzle]
) -> None:
    """To the next decision that is worth confirming. A game gives one puzzle of a kind."""
    wanted = wanted - {(puzzle.area, puzzle.level) for puzzle in search.puzzles}
    asked = [question(puzzle.best.action, puzzle.at) for puzzle in known]
    replayed = match.at(search.next)
    for at, best in enumerate(match.actions[search.next :], search.next):
        view, search.next = replayed.view(replayed.to_act), at + 1
        if asked.count(question(best.as_dict(), at)) < 2 and suspect(view, best, wanted):
            search.suspected += 1
            if found := confirm(view, best, wanted):
                key = sha256(msgspec.json.encode(replayed.record())).hexdigest()[:10]
                search.puzzles.append(Puzzle(key, source, at, *found))
                search.next += APART
            return
        replayed.steps.append(match.steps[at + 1])


def question(answer: dict[str, Any], at: int) -> object:
    """The same move for another corporation teaches nothing new."""
    return answer | {"corporation": None}, at // STRETCH


def collected(game: str, work: Path, searches: dict[int, Search]) -> Collection:
    """Each game only as far as its last puzzle."""
    records = {
        str(number): game_of(game, number, work).at(max(p.at for p in found)).record()
        for number, search in sorted(searches.items())
        if (found := search.puzzles)
    }
    return Collection(records, sorted(puzzles_in(searches), key=lambda p: (p.level, p.key)))


if __name__ == "__main__":
    main()
