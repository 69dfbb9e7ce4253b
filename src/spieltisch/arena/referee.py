"""Playing one game to its end, whatever the bots do."""

import ctypes
import reprlib
import threading
import time
from typing import Any

import msgspec

from spieltisch.arena.entrants import describe, find_bot
from spieltisch.arena.fixtures import Fixture
from spieltisch.catalog import new
from spieltisch.core.bots import Bot
from spieltisch.core.match import read_action
from spieltisch.core.refusals import IllegalAction, with_rule
from spieltisch.core.setup import LONGEST_NAME
from spieltisch.core.values import EndGame

FORFEIT = "forfeit"
CUT_OFF = "cut_off"


class Clock(msgspec.Struct):
    """One bot's decisions, in CPU seconds."""

    decisions: int = 0
    total: float = 0.0
    slowest: float = 0.0

    def add(self, seconds: float) -> None:
        self.decisions += 1
        self.total += seconds
        self.slowest = max(self.slowest, seconds)


class Outcome(msgspec.Struct, frozen=True):
    """How a game went. The lists are in the order in which the bots were entered."""

    number: int
    scores: list[int]
    clocks: list[Clock]
    ending: str
    culprit: int | None = None
    """The bot that forfeited."""
    reason: str | None = None
    """Why the game was forfeited or cut off."""
    figures: dict[str, float] = {}
    record: dict[str, Any] | None = None

    @property
    def finished(self) -> bool:
        return self.reason is None

    def share(self, entrant: int) -> float:
        """Its part of the win. A tie is split, and nobody wins a game that was cut off."""
        if self.ending == CUT_OFF or entrant == self.culprit:
            return 0.0
        rivals = [score for other, score in enumerate(self.scores) if other != self.culprit]
        return 1 / rivals.count(max(rivals)) if self.scores[entrant] == max(rivals) else 0.0


def play(fixture: Fixture) -> Outcome:
    return _Sitting(fixture).watch()


class _Forfeit(Exception):
    """The seat that is deciding loses, for this reason."""


class _Sitting:
    def __init__(self, fixture: Fixture) -> None:
        self.fixture = fixture
        entrants = [fixture.entrant(seat) for seat in range(len(fixture.bots))]
        self.makers = [find_bot(fixture.bots[entrant]) for entrant in entrants]
        names = [f"{fixture.bots[n][-LONGEST_NAME + 4 :]} ({n + 1})" for n in entrants]
        self.match = new(fixture.game, names, seed=fixture.deal_seed, options=fixture.options)
        self.clocks = [Clock() for _bot in fixture.bots]
        self.seat = 0
        self.asked_at = time.monotonic()
        self.error: BaseException | None = None

    def watch(self) -> Outcome:
        """The game has a thread of its own, so that a bot that never answers can be left."""
        thread = threading.Thread(target=self._play_out, daemon=True)
        thread.start()
        while thread.is_alive():
            patience = self.fixture.patience
            left = self.asked_at + patience - time.monotonic()
            if left <= 0:
                _interrupt(thread)
                return self._outcome(FORFEIT, f"did not move within {patience:g} seconds")
            thread.join(min(left, 1))
        if isinstance(self.error, _Forfeit):
            return self._outcome(FORFEIT, str(self.error))
        if self.error:
            raise self.error
        if not self.match.is_over:
            return self._outcome(CUT_OFF, f"no end after {self.fixture.most_actions:,} actions")
        # A game that can end in several ways says which in its last event.
        return self._outcome(str(getattr(self.match.steps[-1].events[-1], "reason", "finished")))

    def _play_out(self) -> None:
        try:
            bots = [self._make_bot(seat) for seat in range(len(self.makers))]
            for _action in range(self.fixture.most_actions):
                if (seat := self.match.to_act) is None:
                    return
                self._move(self._ask(bots[seat], seat))
        except BaseException as error:
            self.error = error

    def _make_bot(self, seat: int) -> Bot:
        self.seat = seat
        try:
            return self.makers[seat](self.fixture.bot_seed(seat))
        except BaseException as error:
            raise _Forfeit(f"raised {describe(error)}") from None

    def _ask(self, bot: Bot, seat: int) -> Any:
        view = self.match.view(seat)
        self.seat, self.asked_at = seat, time.monotonic()
        began = time.thread_time()
        try:
            return bot.choose(view)
        except BaseException as error:
            raise _Forfeit(f"raised {describe(error)}") from None
        finally:
            self.clocks[self.fixture.entrant(seat)].add(time.thread_time() - began)

    def _move(self, choice: Any) -> None:
        rules = self.match.rules
        try:
            # Decoding also checks the fields of an action that the bot has built itself.
            action = read_action(rules, msgspec.to_builtins(choice))
            if isinstance(action, EndGame):
                raise _Forfeit("tried to stop the game")
            self.match.play(action)
        except IllegalAction as error:
            raise _Forfeit(f"played {_brief(choice)}: {with_rule(error.refusal)}") from None
        except TypeError:
            if isinstance(choice, rules.action_types):
                raise
            raise _Forfeit(f"played {_brief(choice)}, which is not an action") from None

    def _outcome(self, ending: str, reason: str | None = None) -> Outcome:
        fixture, match = self.fixture, self.match.copy()
        record = match.record() if fixture.keep_record or reason else None
        if record and reason:
            record[ending] = {"reason": reason} | ({"seat": self.seat} if ending == FORFEIT else {})
        return Outcome(
            number=fixture.number,
            scores=[match.scores[fixture.seat(entrant)] for entrant in range(len(fixture.bots))],
            clocks=self.clocks,
            ending=ending,
            culprit=fixture.entrant(self.seat) if ending == FORFEIT else None,
            reason=reason,
            figures=fixture.observe(match) if fixture.observe else {},
            record=record,
        )


def _brief(choice: object) -> str:
    short = reprlib.Repr()
    short.maxother = 120
    return short.repr(choice)


def _interrupt(thread: threading.Thread) -> None:
    """Raise `SystemExit` in it, or an endless loop would slow down all later games."""
    assert thread.ident is not None
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit)
    )
