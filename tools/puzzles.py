"""Find puzzles in the computer's games, and write a game's collection.

    python -m tools.puzzles WORK GAME_FILE... [--install]

A puzzle is a decision in which a weaker level goes clearly wrong. It is found with a quarter of the
usual effort, and confirmed with sixteen times that, and challenged. WORK keeps what has been
done, so the same command resumes. `spieltisch arena GAME expert... --save DIR` makes such games.
"""

import argparse
import gzip
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from math import hypot
from pathlib import Path
from random import Random
from typing import Any

import msgspec

import spieltisch
from spieltisch.analysis.position import standard_error
from spieltisch.analysis.review import GRADES, SURE
from spieltisch.catalog import find_judge, replay_of
from spieltisch.core.files import write_whole
from spieltisch.core.judge import Line
from spieltisch.core.language import LANGUAGES, using_language
from spieltisch.core.match import read_action
from spieltisch.core.values import Action
from spieltisch.core.view import View
from spieltisch.web.puzzles.collection import Answer, Collection, Puzzle, file_of
from spieltisch.web.screens.registry import screen_for

NAMES = ("Ann", "Ben", "Cleo", "Dan", "Eve", "Finn")
FINDING, CONFIRMING = 0.25, 4
CLEAR = 0.15
"""The least that a wrong answer gives up, as a part of the even share."""
BEYOND_NOISE = 3
"""Standard errors of the futures. It must also be as sure as a review's finding."""
OPEN = (0.1, 0.9)
"""The mover's chance must lie between these."""
APART = 0.1
"""The part of a game that is skipped after a puzzle."""


class Work(msgspec.Struct):
    record: dict[str, Any]
    next: int = 0
    suspected: int = 0
    puzzles: list[Puzzle] = []
    doubted: list[Puzzle] = []
    """To be confirmed again."""


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("work", type=Path)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--enough", type=int, default=48, help="puzzles in all")
    parser.add_argument("--each", type=int, default=15, help="the most of one theme")
    parser.add_argument(
        "--foils", nargs="+", default=["easy", "normal"], help="levels that may err"
    )
    parser.add_argument("--again", action="store_true", help="confirm anew, for a changed judge")
    parser.add_argument("--install", action="store_true", help="replace the package's collection")
    given = parser.parse_args(arguments)
    given.work.mkdir(parents=True, exist_ok=True)
    works = {
        path.stem: msgspec.json.decode(path.read_bytes(), type=Work)
        for path in sorted(given.work.glob("*.json"))
    }
    for source, work in works.items() if given.again else ():
        work.puzzles, work.doubted = [], work.puzzles + work.doubted
        write_whole(given.work / f"{source}.json", msgspec.json.encode(work))
    for source, work in works.items():
        while work.doubted:
            confirm_again(work)
            write_whole(given.work / f"{source}.json", msgspec.json.encode(work))
    for path in given.files:
        record = spieltisch.load(path).record()
        record["players"] = NAMES[: len(record["players"])]
        source = name_of(record)
        work, match = works.setdefault(source, Work(record)), replay_of(record).run()
        while work.next < len(record["actions"]):
            themes = Counter(puzzle.area for each in works.values() for puzzle in each.puzzles)
            if themes.total() >= given.enough:
                break
            full = {theme for theme, count in themes.items() if count >= given.each}
            go_on(work, source, match.at(work.next), match.actions[work.next], given.foils, full)
            write_whole(given.work / f"{source}.json", msgspec.json.encode(work))
    collection = collected(works)
    suspected = sum(work.suspected for work in works.values())
    print(f"{len(collection.puzzles)} confirmed of {suspected} suspected in {len(works)} games")
    print(*sorted(Counter((each.area, each.level) for each in collection.puzzles).items()))
    if given.install:
        (game,) = {record["game"] for record in collection.records.values()}
        write_whole(file_of(game), gzip.compress(msgspec.json.encode(collection), mtime=0))


def name_of(data: object) -> str:
    return sha256(msgspec.json.encode(data)).hexdigest()[:10]


def go_on(
    work: Work,
    source: str,
    match: spieltisch.Match,
    played: Action,
    levels: Sequence[str],
    full: set[str],
) -> None:
    at, view = work.next, match.view(match.to_act)
    work.next += 1
    if (suspicion := suspect(view, played, levels, full)) is None:
        return
    work.suspected += 1
    if confirmed := confirm(view, *suspicion):
        work.puzzles.append(Puzzle(name_of(match.record()), source, at, *confirmed))
        work.next += int(APART * len(work.record["actions"]))


def confirm_again(work: Work) -> None:
    puzzle = work.doubted.pop(0)
    match = replay_of(work.record).run().at(puzzle.at)
    best, foil = (read_action(match.rules, each.action) for each in (puzzle.best, puzzle.wrong[0]))
    if confirmed := confirm(match.view(match.to_act), best, foil):
        work.puzzles.append(Puzzle(puzzle.key, puzzle.source, puzzle.at, *confirmed))


def choices(view: View, *levels: str) -> list[Action]:
    return [spieltisch.bot(level, seed=1).choose(view) for level in levels]


def area_of(view: View, wrong: Action, best: Action) -> str:
    return screen_for(view.game).coaching.area(view, wrong, best)


def suspect(
    view: View, played: Action, levels: Sequence[str], full: set[str]
) -> tuple[Action, Action] | None:
    """The best move and a weaker level's, if that and most others seem clearly worse."""
    judge, seats = find_judge(view.game), len(view.players)
    if (
        len(view.legal_actions) < 2
        or not OPEN[0] < judge.forecast(view).chances[view.seat] < OPEN[1]
    ):
        return None
    if all(area_of(view, action, action) in full for action in view.legal_actions):
        return None
    foils = list(dict.fromkeys(choices(view, *levels)))
    if foils == [played]:
        return None
    others = Random(0).sample(view.legal_actions, min(4, len(view.legal_actions)))
    for also in foils, list(dict.fromkeys([*foils, *others])):
        best, *rest = judge.search(view, also, FINDING)
        losses = {line.action: (best.chance - line.chance) * seats for line in rest}
        worst = max(foils, key=lambda action: losses.get(action, 0))
        if (
            losses.get(worst, 0) < max(GRADES["mistake"], SURE * best.doubt * seats)
            or area_of(view, worst, best.action) in full
        ):
            return None
    worse = [action for action in others if losses.get(action, 0) >= GRADES["inaccuracy"]]
    # A table offers the best run unasked.
    is_counted = judge.shortfall(view, worst) is not None
    return (best.action, worst) if 2 * len(worse) >= len(others) and not is_counted else None


def confirm(view: View, best: Action, foil: Action) -> tuple[str, int, Answer, list[Answer]] | None:
    judge, seats = find_judge(view.game), len(view.players)
    right, other = judge.compare(view, [best, foil], 2 * FINDING)
    if right.chance - other.chance < max(CLEAR / seats, SURE * right.doubt):
        return None
    chosen = choices(view, "easy", "normal", "hard")
    rivals = [line.action for line in judge.search(view, (), 1)[:1]]
    right, *rest = judge.compare(view, list(dict.fromkeys([best, *chosen, *rivals])), CONFIRMING)
    wrong = []
    for line in rest:
        losses = [a - b for a, b in zip(right.chances, line.chances, strict=True)]
        loss, noise = right.chance - line.chance, standard_error(losses)
        if loss < -noise:
            return None
        if line.action in chosen and loss >= max(
            CLEAR / seats, BEYOND_NOISE * noise, SURE * hypot(noise, right.doubt)
        ):
            wrong.append(line)
    wrong = [line for line in wrong if withstands(view, right, line)]
    if not wrong:
        return None
    return (
        area_of(view, wrong[0].action, best),
        sum(action in (line.action for line in wrong) for action in chosen),
        answer(view, right, wrong[0]),
        [answer(view, line, right) for line in wrong],
    )


def withstands(view: View, right: Line, wrong: Line) -> bool:
    judge = find_judge(view.game)
    better, worse = judge.challenge(view, *judge.compare(view, [right.action, wrong.action], 1), 1)
    return (better.chance - worse.chance) * len(view.players) >= GRADES["inaccuracy"]


def answer(view: View, line: Line, other: Line) -> Answer:
    reasons = {}
    for language in LANGUAGES:
        with using_language(language):
            reasons[language] = tuple(find_judge(view.game).reasons(view, line, other))
    return Answer(line.action.as_dict(), round(max(other.chance - line.chance, 0), 4), reasons)


def collected(works: dict[str, Work]) -> Collection:
    """Each game only as far as its last puzzle."""
    records = {
        source: work.record | {"actions": work.record["actions"][: max(p.at for p in work.puzzles)]}
        for source, work in works.items()
        if work.puzzles
    }
    puzzles = {puzzle.key: puzzle for work in works.values() for puzzle in work.puzzles}
    return Collection(records, sorted(puzzles.values(), key=lambda each: (each.level, each.key)))


if __name__ == "__main__":
    main()
