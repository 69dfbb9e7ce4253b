"""What a game supplies to be an environment, and the means to write numbers for it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Form = dict[str, Any]
"""An entry of the action space: an action's JSON form, with what varies left open."""
Parts = dict[str, "ArrayLike"]


class Encoding(NamedTuple):
    forms: Sequence[Form]
    """By action number."""
    legal_forms: Callable[[Any], Iterable[Form]]
    """Of a view's legal actions, in their order."""
    observe: Callable[[Any], Parts]
    """A view as named arrays, whose shapes never change."""


def one_hot(chosen: object, choices: Iterable[object]) -> list[bool]:
    return [choice == chosen for choice in choices]


def counts(items: Sequence[object], kinds: Iterable[object]) -> list[int]:
    return [items.count(kind) for kind in kinds]


class Seating:
    """The seats clockwise from the observer, so that one policy can play them all."""

    def __init__(self, observer: int, seats: int, most: int) -> None:
        self.seats = [(observer + step) % seats for step in range(seats)]
        self._padding = [0.0] * (most - seats)

    def each(self, number_for: Callable[[int], float]) -> list[float]:
        return [*map(number_for, self.seats), *self._padding]

    def marking(self, chosen: object) -> list[float]:
        return self.each(lambda seat: seat == chosen)
