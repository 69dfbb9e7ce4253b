"""What a corporation will earn: today's board at first, and more and more a typical one."""

from functools import cache, lru_cache

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.bots.earnings import earnings
from spieltisch.chesapeake.bots.model.tables import DIESEL, FIVE, FOUR, NAMES, NUMBER, SIX, Fleet
from spieltisch.chesapeake.components import CHARTERS

# From games between bots: by phase, what a stop earns in the end; by train, how many stops it
# makes use of; and what each further train adds, the longest counted first.
STOP_VALUE = (28, 36, 38, 50, 54, 64)
STOPS = (2, 3, 3.8, 4.8, 5.6, 8.5)
CROWDING = (1, 0.65, 0.4, 0.2)
HOME = {
    "PRR": (0.8, 0.95),
    "PLE": (0.9, 0.97),
    "SRR": (0.88, 1.03),
    "B&O": (1.05, 1.05),
    "C&O": (0.9, 0.88),
    "LV": (1.05, 1.0),
    "C&A": (0.95, 0.97),
    "N&W": (1.1, 1.03),
}
"""How each corporation compares, before the 5-trains and from then on."""
SETTLED = (0.15, 0.3, 0.45, 0.6, 0.7, 0.8)
"""By phase, how much of a corporation's future today's board decides."""
GROWTH = tuple(1 - 0.79**turns for turns in range(40))
FIRST_RUN = 55
"""Even a bare home earns about this after a tile or two."""


class Outlook(dict[tuple[Fleet, int], tuple[float, float]]):
    """By fleet and phase: the revenue on today's board, and what building will add to it."""

    def __init__(self, board: Board, phase: str, name: str) -> None:
        self._name, self._phase = name, NUMBER[phase]
        self._board = board
        self._today: dict[Fleet, float] = {}

    def today(self, fleet: Fleet) -> float:
        if fleet not in self._today:
            board, name = self._board, self._name
            if not board.stations_of(name):
                board = self._board = board.place(name, board.home(name))
            if self._phase < FIVE and fleet and fleet[-1] > FOUR:
                # Too far off for today's track to say more than how well 4-trains do.
                shorter = tuple([min(train, FOUR) for train in fleet])
                revenue = self.today(shorter) * _stops(fleet) / _stops(shorter)
            else:
                longest = NAMES[DIESEL if self._phase >= FIVE else SIX]
                found = earnings(board, name, NAMES[self._phase], longest)
                revenue = found.of([NAMES[train] for train in fleet])
            self._today[fleet] = revenue
        return self._today[fleet]

    def __missing__(self, key: tuple[Fleet, int]) -> tuple[float, float]:
        fleet, phase = key
        typical = typical_run(fleet, phase) * HOME[self._name][phase >= FIVE]
        today = max(self.today(fleet), min(FIRST_RUN, 0.8 * typical))
        settled = SETTLED[self._phase] * min(1, today / (0.7 * typical + 1)) ** 2
        upgraded = today * 1.15 * STOP_VALUE[phase] / STOP_VALUE[self._phase]
        later = settled * upgraded + (1 - settled) * typical
        self[key] = today, max(later - today, 0.05 * today)
        return self[key]


@cache
def typical_run(fleet: Fleet, phase: int) -> float:
    return STOP_VALUE[phase] * _stops(fleet)


@cache
def _stops(fleet: Fleet) -> float:
    return sum([STOPS[train] * part for train, part in zip(fleet[::-1], CROWDING, strict=False)])


@lru_cache(maxsize=2)
def outlooks(board: Board, phase: str) -> dict[str, Outlook]:
    return {name: Outlook(board, phase, name) for name in CHARTERS}
