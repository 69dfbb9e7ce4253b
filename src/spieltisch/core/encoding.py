"""What a game supplies to be an environment, and the means to write numbers for it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from struct import pack_into
from typing import Any, NamedTuple, TypeVar

from spieltisch.core.values import Action
from spieltisch.core.view import View

T = TypeVar("T")

Form = dict[str, Any]
"""An entry of the action space: an action's JSON form, with what varies left open."""
Layout = Mapping[str, tuple[int, ...]]
Parts = Mapping[str, Any]
"""A layout's arrays, as memoryviews of float32: these set a number in half of NumPy's time."""


class Numbered(NamedTuple):
    """The actions that a view's mask allows, and the number of each. No action has two."""

    numbers: Sequence[int]
    actions: Sequence[Action]


def _nothing(action: Action, view: Any) -> None:
    return None


class Encoding(NamedTuple):
    """Once released, it never changes: people have trained on it."""

    forms: Sequence[Form]
    """By action number."""
    layout: Layout
    """The names and shapes of the arrays that make an observation."""
    numbered: Callable[[Any], Numbered]
    observe: Callable[[Any, Parts], None]
    """Writes any seat's view, or a spectator's, into those arrays, which it gets full of zeros."""
    stand_in: Callable[[Action, Any], Action | None] = _nothing
    """For an action that has no number, the legal action of that view that has the same effect."""


def indices(items: Iterable[T]) -> dict[T, int]:
    return {item: index for index, item in enumerate(items)}


def places(view: View) -> dict[int, int]:
    """By seat, how far clockwise it is from the observer, so that one policy can play them all.

    The observer comes first. A spectator looks from seat 0.
    """
    return _places(view.seat or 0, len(view.players))


@cache
def _places(observer: int, seats: int) -> dict[int, int]:
    return {(observer + place) % seats: place for place in range(seats)}


def put(part: Any, numbers: Sequence[float], start: int = 0) -> None:
    """Write them one after another, from that place in the flattened part."""
    pack_into(f"{len(numbers)}f", part, 4 * start, *numbers)
