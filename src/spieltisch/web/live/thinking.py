"""Bots think here, in processes of their own, which import neither Django nor the database."""

import logging
import multiprocessing
import os
import queue
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.pool import Pool
from typing import Any, NamedTuple, TypeVar

from spieltisch.catalog import bot
from spieltisch.core.language import LANGUAGES, speaking
from spieltisch.core.values import Action
from spieltisch.core.view import View

log = logging.getLogger(__name__)
T = TypeVar("T")

WORKERS = min(os.cpu_count() or 1, 4)


class Thought(NamedTuple):
    action: Action
    reason: dict[str, str]
    """By language."""


def think(level: str, seed: int, view: View) -> Thought:
    player = bot(level, seed=seed)
    action = player.choose(view)
    view.sample(seed).play(action)  # an illegal move is the bot's fault like any other
    reason = {}
    for language in LANGUAGES:
        with speaking(language):
            reason[language] = player.explain(view, action)
    return Thought(action, reason)


class Thinkers:
    """A pool of one process each, so that one that overruns can be ended alone."""

    def __init__(self, workers: int) -> None:
        self._idle: queue.LifoQueue[Pool | None] = queue.LifoQueue()
        for _worker in range(workers):
            self._idle.put(None)

    def run(self, patience: float, function: Callable[..., T], *arguments: Any) -> T:
        with self._worker() as pool:
            return pool.apply_async(function, arguments).get(patience)

    def decide(self, level: str, seed: int, view: View, patience: float) -> Thought:
        """The bot's move, or that of `easy` if it crashes or overruns."""
        try:
            return self.run(patience, think, level, seed, view)
        except Exception:
            log.exception("the %s bot failed in %s, so easy moves in its place", level, view.game)
            return self.run(patience, think, "easy", seed, view)

    @contextmanager
    def _worker(self) -> Iterator[Pool]:
        pool = self._idle.get()
        try:
            pool = pool or multiprocessing.get_context("spawn").Pool(1, _leave_ctrl_c_to_the_server)
            yield pool
        except multiprocessing.TimeoutError:
            if pool is not None:
                pool.terminate()
            pool = None
            raise
        finally:
            self._idle.put(pool)

    def close(self) -> None:
        with self._idle.mutex:
            for place, pool in enumerate(self._idle.queue):
                if pool is not None:
                    pool.terminate()
                self._idle.queue[place] = None


def _leave_ctrl_c_to_the_server() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


thinkers = Thinkers(WORKERS)
