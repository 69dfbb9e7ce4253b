"""A bot's decision. Workers import this module, so it imports neither Django nor the database."""

import logging
from collections.abc import Mapping
from concurrent.futures import CancelledError
from typing import NamedTuple

from spieltisch.catalog import GAMES, bot, find_judge
from spieltisch.core.language import in_each_language
from spieltisch.core.values import Action
from spieltisch.core.view import View
from spieltisch.workers import WorkerPool

log = logging.getLogger(__name__)

STAND_IN_PATIENCE = 60


class Decision(NamedTuple):
    action: Action
    reason: Mapping[str, str]
    """By language."""


def decide(workers: WorkerPool, level: str, seed: int, view: View, patience: float) -> Decision:
    """The bot's move, or that of `easy` if it crashes or overruns."""
    try:
        return workers.run(patience, _think, level, seed, view)
    except CancelledError:
        raise
    except Exception:
        stand_in = "easy" if "easy" in GAMES[view.game].levels else "random"
        log.exception(
            "the %s bot failed in %s, so %s moves in its place", level, view.game, stand_in
        )
        return workers.run(STAND_IN_PATIENCE, _think, stand_in, seed, view)


def advise(view: View) -> Decision:
    """The first candidate of `spieltisch.analyse`, with its reasons in each language."""
    judge = find_judge(view.game)
    best, *others = judge.search(view, (), 1)
    reason = in_each_language(lambda: " ".join(judge.reasons(view, best, next(iter(others), None))))
    return Decision(best.action, reason)


def _think(level: str, seed: int, view: View) -> Decision:
    player = bot(level, seed=seed)
    action = player.choose(view)
    view.sample(seed).play(action)  # an illegal move is the bot's fault like any other
    reason = in_each_language(lambda: player.explain(view, action))
    return Decision(action, reason)
