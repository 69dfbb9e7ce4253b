"""Playing one game to its end, whatever the bots do."""

import random
import reprlib
import time
from collections.abc import Callable
from typing import Any

import msgspec

from spieltisch.arena.entrants import describe, find_bot
from spieltisch.arena.fixtures import Fixture
from spieltisch.catalog import new
from spieltisch.core.match import read_action
from spieltisch.core.refusals import IllegalAction, with_rule
from spieltisch.core.setup import LONGEST_NAME
from spieltisch.core.values import Action, EndGame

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


def play(fixture: Fixture, note: Callable[[bytes], object] = len) -> Outcome:
    """Before each call to a bot, `note` is given a line of the journal that `overrun` reads."""
    return _Referee(fixture).play(note)


def overrun(fixture: Fixture, journal: bytes) -> Outcome:
    """The outcome of a game whose process had to be ended at that point of its journal."""
    referee = _Referee(fixture)
    for seat, action, seconds in map(msgspec.json.decode, journal.splitlines()):
        if action is not None:
            referee.clock.add(seconds)
            referee.match.play(action)
        referee.seat = seat
    return referee.outcome(FORFEIT, f"did not move within {fixture.patience:g} seconds")


class _Forfeit(Exception):
    """The seat that is deciding loses, for this reason."""


class _Referee:
    def __init__(self, fixture: Fixture) -> None:
        self.fixture = fixture
        entrants = [fixture.entrant(seat) for seat in range(len(fixture.bots))]
        names = [f"{fixture.bots[n][-LONGEST_NAME + 4 :]} ({n + 1})" for n in entrants]
        self.match = new(fixture.game, names, seed=fixture.deal_seed, options=fixture.options)
        self.clocks = [Clock() for _bot in fixture.bots]
        self.seat = 0

    @property
    def clock(self) -> Clock:
        return self.clocks[self.fixture.entrant(self.seat)]

    def play(self, note: Callable[[bytes], object]) -> Outcome:
        fixture, bots = self.fixture, []
        makers = [find_bot(name) for name in fixture.bots]
        random.seed(fixture.bot_seed(None))  # so that no game depends on its process's last one
        action, seconds = None, 0.0
        try:
            for self.seat in range(len(makers)):
                note(_line(self.seat, action, seconds))
                bots.append(_call(makers[fixture.entrant(self.seat)], fixture.bot_seed(self.seat)))
            while (seat := self.match.to_act) is not None:
                if len(self.match.steps) > fixture.most_actions:
                    return self.outcome(CUT_OFF, f"no end after {fixture.most_actions:,} actions")
                note(_line(seat, action, seconds))
                self.seat, view, began = seat, self.match.view(seat), time.thread_time()
                try:
                    choice = _call(bots[seat].choose, view)
                finally:
                    self.clock.add(seconds := time.thread_time() - began)
                action = self._move(choice)
        except _Forfeit as forfeit:
            return self.outcome(FORFEIT, str(forfeit))
        # A game that can end in several ways says which in its last event.
        return self.outcome(str(getattr(self.match.steps[-1].events[-1], "reason", "finished")))

    def _move(self, choice: Any) -> Action:
        rules = self.match.rules
        try:
            # Decoding also checks the fields of an action that the bot has built itself.
            action = read_action(rules, msgspec.to_builtins(choice))
            if isinstance(action, EndGame):
                raise _Forfeit("tried to stop the game")
            self.match.play(action)
            return action
        except IllegalAction as error:
            raise _Forfeit(f"played {_brief(choice)}: {with_rule(error.refusal)}") from None
        except TypeError:
            if isinstance(choice, rules.action_types):
                raise
            raise _Forfeit(f"played {_brief(choice)}, which is not an action") from None

    def outcome(self, ending: str, reason: str | None = None) -> Outcome:
        fixture, match = self.fixture, self.match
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


def _call(function: Callable[[Any], Any], argument: object) -> Any:
    try:
        return function(argument)
    except BaseException as error:
        raise _Forfeit(f"raised {describe(error)}") from None


def _line(seat: int, last: Action | None, seconds: float) -> bytes:
    return msgspec.json.encode([seat, last, seconds]) + b"\n"


def _brief(choice: object) -> str:
    short = reprlib.Repr()
    short.maxother = 120
    return short.repr(choice)
