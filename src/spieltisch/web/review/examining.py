"""Looking for better moves. This runs in a process of its own, without Django."""

import time
from itertools import takewhile
from typing import Any, TypedDict

from spieltisch.catalog import GAMES, replay_of
from spieltisch.chesapeake.actions import Run, SellShares
from spieltisch.chesapeake.game import GAME as CHESAPEAKE
from spieltisch.chesapeake.runs import compare_runs
from spieltisch.core.match import Match
from spieltisch.core.refusals import IllegalAction
from spieltisch.core.values import EndGame


class Finding(TypedDict):
    at: int
    """How many actions stood before the one in question."""
    better: dict[str, Any]
    loss: int
    exact: bool
    """True for a run, which is counted; false for the bot's estimate."""


Slice = tuple[int, list[Finding]]
"""How far it got, and what it found."""


def examine_from(record: dict[str, Any], start: int, seconds: float) -> Slice:
    """Examine the actions after the first `start`, for about that long."""
    match = replay_of(record).run()
    findings, until = [], time.monotonic() + seconds
    for at in range(start, len(match.steps) - 1):
        if finding := examine(match, at):
            findings.append(finding)
        if time.monotonic() >= until:
            return at + 1, findings
    return len(match.steps) - 1, findings


def examine(match: Match, at: int) -> Finding | None:
    """A better move than the one that followed the first `at` actions, if one is found."""
    if match.rules is CHESAPEAKE and (run := next(compare_runs(match.at(at + 1), at), None)):
        finding = Finding(at=at, better=Run(run.best.routes).as_dict(), loss=run.missed, exact=True)
    elif estimate := _estimate(match, at):
        finding = estimate
    else:
        return None
    return finding if finding["loss"] > 0 else None


def _estimate(match: Match, at: int) -> Finding | None:
    appraise, step = GAMES[match.rules.name].appraise, match.steps[at + 1]
    if appraise is None or step.action is None or isinstance(step.action, EndGame):
        return None
    before = match.at(at)
    view = before.view(step.seat)
    # A sale that the player made later in the same turn was not missed.
    turn = takewhile(lambda later: later.seat == step.seat, match.steps[at + 2 :])
    made = [later.action for later in turn if isinstance(later.action, SellShares)]
    others = [action for action in view.legal_actions if action not in (step.action, *made)]
    choices = [step.action, *others]  # a free price, such as a high bid, is legal but not listed
    try:
        before.play(step.action)
    except IllegalAction:  # only an import may make that move, so the bot cannot weigh it
        return None
    if len(choices) == 1:
        return None
    values = appraise(view, choices)
    best = values.index(max(values))
    loss = round(values[best] - values[0])
    return Finding(at=at, better=choices[best].as_dict(), loss=loss, exact=False)
