"""What the computer is asked on a board. This runs in a process of its own, without Django."""

import re
from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from spieltisch.analysis.position import Candidate, analyse
from spieltisch.analysis.review import GRADES, Grade
from spieltisch.catalog import find_judge
from spieltisch.core.judge import Line
from spieltisch.core.language import using_language
from spieltisch.core.refusals import IllegalAction
from spieltisch.core.values import Action, EndGame
from spieltisch.core.view import View


class Rated(NamedTuple):
    candidate: Candidate
    is_equal: bool
    """Too close to the best to tell them apart. The best itself is."""
    grade: Grade | None


class Marked(NamedTuple):
    """An answer to a puzzle."""

    is_right: bool
    loss: float
    missed: int
    """Money, by plain counting."""
    reasons: tuple[str, ...]
    """What the best move would do better."""


def rate(view: View, also: Sequence[Action], effort: int, language: str) -> list[Rated]:
    """The candidates of `spieltisch.analyse`."""
    with using_language(language):
        playable = [action for action in also if _is_playable(view, action)]
        candidates = analyse(view, also=playable, effort=effort).candidates
    judge, best, rated = find_judge(view.game), candidates[0], []
    for each in candidates:
        loss, falls_short = best.chance - each.chance, judge.shortfall(view, each.action)
        is_equal = each is best or (loss <= hypot(best.error, each.error) and not falls_short)
        grades = (grade for grade, least in GRADES.items() if loss * len(view.players) >= least)
        grade = next(grades, "inaccuracy" if falls_short else None)
        rated.append(Rated(each, is_equal, None if is_equal else grade))
    return rated


def _is_playable(view: View, action: Action) -> bool:
    """An imported game has moves that the rules only tolerate."""
    try:
        view.sample(0).play(action)
    except IllegalAction:
        return False
    return not isinstance(action, EndGame)


def mark(view: View, best: Action, tried: Action, stake: float, language: str) -> Marked:
    """A right answer is no inaccuracy, and gives up less than half of the chance at stake."""
    judge = find_judge(view.game)
    better, own = judge.compare(view, [best, tried], 1)
    loss, shortfall = better.chance - own.chance, judge.shortfall(view, tried)
    with using_language(language):
        reasons = why_not(view, own, better)
    least = GRADES["inaccuracy"] / len(view.players)
    is_right = not shortfall and loss < min(least, max(stake, least) / 2)
    return Marked(is_right, max(loss, 0), shortfall.money if shortfall else 0, reasons)


def why_not(view: View, tried: Line, best: Line) -> tuple[str, ...]:
    """The best move's reasons against the one tried, less those that name its place or piece."""
    own, form = tried.action.as_dict().values(), best.action.as_dict()
    names = [name for key, name in form.items() if key != "type" and isinstance(name, str)]
    telling = [re.compile(rf"\b{re.escape(name)}\b") for name in names if name not in own]
    reasons = find_judge(view.game).reasons(view, best, tried)
    discreet = [each for each in reasons if not any(name.search(each) for name in telling)]
    return tuple(discreet or reasons[-1:])
