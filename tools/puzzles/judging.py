"""A decision makes a puzzle if `expert`'s move is right, and a lower level's clearly wrong."""

from collections.abc import Callable, Collection, Mapping, Sequence
from math import hypot
from random import Random

import spieltisch
from spieltisch.analysis.position import standard_error
from spieltisch.analysis.review import GRADES, SURE
from spieltisch.catalog import find_judge
from spieltisch.core.judge import Line
from spieltisch.core.language import LANGUAGES, using_language
from spieltisch.core.values import Action
from spieltisch.core.view import View
from spieltisch.web.plans.thinking import why_not
from spieltisch.web.puzzles.collection import LEVELS, Answer
from spieltisch.web.screens.coaching import Coaching
from spieltisch.web.screens.registry import screen_for

Kind = tuple[str, int]
"""A theme and a difficulty."""
Tries = Mapping[int, Sequence[Action]]
"""What each difficulty's bot plays, with different seeds."""

FINDING = 0.25
CONFIRMING = (0.5, 4)
"""The first of these efforts only saves the second."""
CLEAR = 0.15
"""The least that a wrong answer gives up, as a part of the even share."""
BEYOND_NOISE = 3
"""Standard errors of the futures. It must also be as sure as a review's finding."""
OPEN = (0.1, 0.9)
"""The mover's chance must lie between these."""
TRIES = 3
GUESSES = 4
"""Moves taken at random, of which half must be wrong."""


def difficulty(tries: Tries, wrong: Collection[Action]) -> int | None:
    """The highest whose bot is mostly wrong."""
    erring = (n for n, moves in tries.items() if 2 * sum(m in wrong for m in moves) > len(moves))
    return max(erring, default=None)


def suspect(view: View, best: Action, wanted: Collection[Kind]) -> bool:
    """A quick look, which most decisions fail before any search."""
    judge, seats = find_judge(view.game), len(view.players)
    areas = {_area(view, other, best) for other in view.legal_actions}
    wanted = [kind for kind in wanted if kind[0] in areas]
    if not wanted or len(view.legal_actions) < 2:
        return False
    tries = _tries(view, wanted, is_quick=True)
    foils = _others(tries, best)
    if not _could_be(view, best, tries, foils, wanted):
        return False
    if not OPEN[0] < judge.forecast(view).chances[view.seat] < OPEN[1]:
        return False
    guesses = Random(0).sample(view.legal_actions, min(GUESSES, len(view.legal_actions)))
    for also in foils, [*foils, *guesses]:
        lines = judge.search(view, list(dict.fromkeys([best, *also])), FINDING)
        right = next(line for line in lines if line.action == best)
        losses = {line.action: (right.chance - line.chance) * seats for line in lines}
        wrong = [each for each in foils if losses[each] >= max(CLEAR, SURE * right.doubt * seats)]
        if _kind(view, best, tries, wrong) not in wanted:
            return False
    return 2 * sum(losses[guess] >= GRADES["inaccuracy"] for guess in guesses) >= len(guesses)


def confirm(
    view: View, best: Action, wanted: Collection[Kind]
) -> tuple[str, int, Answer, list[Answer]] | None:
    """In fresh futures, where no other move may prove better, and under the review's challenge."""
    judge, tries = find_judge(view.game), _tries(view, wanted)
    foils, rivals = _others(tries, best), list[Action]()
    for effort in CONFIRMING:
        if effort > 1:
            rivals = [line.action for line in judge.search(view, (), effort)[:2]]
        right, *rest = judge.compare(view, list(dict.fromkeys([best, *foils, *rivals])), effort)
        if any(line.chance - right.chance > _noise(right, line) for line in rest):
            return None
        wrong = [line for line in rest if line.action in foils and _is_clear(view, right, line)]
        foils = [line.action for line in wrong]
        kind = _kind(view, best, tries, foils)
        if kind is None or kind not in wanted or not _withstands(view, right, wrong[0], effort):
            return None
    reasons = _in_each_language(judge.reasons, view, right, wrong[0])
    return *kind, Answer(best.as_dict(), 0, reasons), [_refuted(view, one, right) for one in wrong]


def _tries(view: View, wanted: Collection[Kind], is_quick: bool = False) -> Tries:
    least, bots = min(level for _area, level in wanted), _coaching(view).puzzle_bots
    return {
        level: [
            spieltisch.bot(bot, seed=seed).choose(view)
            for seed in range(1 if is_quick and bot == "hard" else TRIES)
        ]
        for level, bot in reversed(list(zip(LEVELS, bots, strict=True)))
        if level >= least
    }


def _others(tries: Tries, best: Action) -> list[Action]:
    """The higher levels' first, which are the most tempting."""
    return list(dict.fromkeys(one for each in tries.values() for one in each if one != best))


def _area(view: View, wrong: Action, best: Action) -> str:
    return _coaching(view).area(view, wrong, best)


def _coaching(view: View) -> Coaching:
    return screen_for(view.game).coaching


def _kind(view: View, best: Action, tries: Tries, wrong: Sequence[Action]) -> Kind | None:
    """A move taken at random tempts nobody, so it does not set the theme."""
    if (level := difficulty(tries, wrong)) is None:
        return None
    is_random = _coaching(view).puzzle_bots[level - 1] == "random"
    return _area(view, best if is_random else wrong[0], best), level


def _could_be(
    view: View, best: Action, tries: Tries, foils: Sequence[Action], wanted: Collection[Kind]
) -> bool:
    """Of a wanted kind, if enough of these moves prove wrong."""
    most = difficulty(tries, foils) or 0
    areas = {_area(view, foil, best) for foil in (*foils, best)}
    return any(area in areas and level <= most for area, level in wanted)


def _noise(one: Line, other: Line) -> float:
    return standard_error([a - b for a, b in zip(one.chances, other.chances, strict=True)])


def _is_clear(view: View, right: Line, wrong: Line) -> bool:
    noise = _noise(right, wrong)
    sure = BEYOND_NOISE * noise, SURE * hypot(noise, max(right.doubt, wrong.doubt))
    return right.chance - wrong.chance >= max(CLEAR / len(view.players), *sure)


def _withstands(view: View, right: Line, wrong: Line, effort: float) -> bool:
    better, worse = find_judge(view.game).challenge(view, right, wrong, effort)
    least = GRADES["inaccuracy"] / len(view.players)
    return better.chance - worse.chance >= max(least, SURE * _noise(better, worse) * (effort > 1))


def _refuted(view: View, wrong: Line, right: Line) -> Answer:
    reasons = _in_each_language(why_not, view, wrong, right)
    return Answer(wrong.action.as_dict(), round(right.chance - wrong.chance, 4), reasons)


def _in_each_language(
    tell: Callable[[View, Line, Line], Sequence[str]], view: View, line: Line, other: Line
) -> dict[str, tuple[str, ...]]:
    reasons = {}
    for language in LANGUAGES:
        with using_language(language):
            reasons[language] = tuple(tell(view, line, other))
    return reasons
