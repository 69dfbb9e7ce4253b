"""Bots think here, in processes of their own, which import neither Django nor the database."""

import logging
import multiprocessing
import os
import queue
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, TypeVar

from spieltisch.catalog import bot
from spieltisch.core.language import LANGUAGES, speaking
from spieltisch.core.values import Action
from spieltisch.core.view import View

log = logging.getLogger(__name__)

T = TypeVar("T")
WORKERS = min(os.cpu_count() or 1, 4)
STAND_IN_PATIENCE = 60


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


class Thinker:
    """One process with one pipe, so that it can be ended alone, and its death shows at once."""

    def __init__(self) -> None:
        self._pipe, far_end = multiprocessing.Pipe()
        spawn = multiprocessing.get_context("spawn")
        self._process = spawn.Process(target=_work, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()
        self.is_dismissed = False

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    def run(self, patience: float, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            self._pipe.send((function, arguments))
            self._pipe.recv()  # it has begun: starting up does not count against it
            if not self._pipe.poll(patience):
                raise TimeoutError(f"no answer within {patience:g} seconds")
            answer: tuple[T, Exception | None] = self._pipe.recv()
        except (EOFError, OSError):
            self.end()
            if self.is_dismissed:
                raise CancelledError from None
            raise
        result, error = answer
        if error is not None:
            raise error
        return result

    def end(self) -> None:
        self._process.kill()
        self._process.join()


class Thinkers:
    """Processes start when first needed, and the one used last is used first."""

    def __init__(self, workers: int) -> None:
        self._all: set[Thinker] = set()
        self._idle: queue.LifoQueue[Thinker | None] = queue.LifoQueue()
        for _worker in range(workers):
            self._idle.put(None)

    def run(self, patience: float, function: Callable[..., T], *arguments: Any) -> T:
        """Raises what the function raises, `TimeoutError`, or `EOFError` if its process dies."""
        thinker = self._idle.get()
        try:
            if thinker is None or not thinker.is_alive:
                self._all -= {thinker}
                self._all.add(thinker := Thinker())
            return thinker.run(patience, function, arguments)
        finally:
            self._idle.put(thinker)

    def decide(self, level: str, seed: int, view: View, patience: float) -> Thought:
        """The bot's move, or that of `easy` if it crashes or overruns."""
        try:
            return self.run(patience, think, level, seed, view)
        except CancelledError:
            raise
        except Exception:
            log.exception("the %s bot failed in %s, so easy moves in its place", level, view.game)
            return self.run(STAND_IN_PATIENCE, think, "easy", seed, view)

    def close(self) -> None:
        for thinker in list(self._all):
            thinker.is_dismissed = True
            thinker.end()


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    threading.Thread(target=_die_with_the_server, daemon=True).start()
    try:
        while True:
            function, arguments = pipe.recv()
            pipe.send(None)
            pipe.send(_attempt(function, arguments))
    except (EOFError, ConnectionError):
        return


def _attempt(function: Callable[..., T], arguments: Any) -> tuple[T | None, Exception | None]:
    try:
        return function(*arguments), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # the traceback itself cannot be sent
        return None, error


def _die_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


thinkers = Thinkers(WORKERS)
