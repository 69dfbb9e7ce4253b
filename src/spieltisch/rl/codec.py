"""Views to observations, and actions to their numbers and back."""

import operator
import reprlib
import threading
from collections.abc import Mapping
from math import prod
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from spieltisch.core.encoding import Layout, Numbered
from spieltisch.core.listing import Listing
from spieltisch.core.match import read_action
from spieltisch.core.values import Action
from spieltisch.core.view import View

BOUND = 100
"""No observed number is further from zero."""

Observation = dict[str, NDArray[Any]]


class _Sheet(threading.local):
    """A thread's own array to write observations on, cut into the layout's parts only once."""

    def __init__(self, layout: Layout) -> None:
        sizes = [prod(shape) for shape in layout.values()]
        self.layout, self.numbers = layout, np.zeros(sum(sizes), np.float32)
        pieces = np.split(self.numbers, np.cumsum(sizes[:-1]))
        self.parts = {
            name: piece.reshape(shape).data
            for (name, shape), piece in zip(layout.items(), pieces, strict=True)
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return _Sheet, (self.layout,)


class Codec:
    """For one game and one of its encodings. It holds no position, so copies share it."""

    def __init__(self, listing: Listing, encoding: str) -> None:
        self.rules = rules = listing.rules
        if not listing.encodings:
            raise ValueError(f"{rules.title} has no encoding, so it cannot be an environment.")
        check_choice("encoding", encoding, listing.encodings)
        self._encoding = listing.encodings[encoding]()
        self.actions = tuple(dict(form) for form in self._encoding.forms)
        self.layout = dict(self._encoding.layout)
        self._sheet = _Sheet(self._encoding.layout)
        self._last: tuple[View | None, Numbered] = None, Numbered((), ())

    def box(self) -> spaces.Space[Any]:
        return spaces.Box(-BOUND, BOUND, self._sheet.numbers.shape, np.float32)

    def observation(self, view: View) -> NDArray[np.float32]:
        numbers = self._sheet.numbers
        numbers.fill(0)
        self._encoding.observe(view, self._sheet.parts)
        # The sum of squares nearly always shows that there is nothing to clip, and is quick.
        return numbers.copy() if numbers.dot(numbers) <= BOUND**2 else numbers.clip(-BOUND, BOUND)

    def mask(self, view: View) -> NDArray[np.int8]:
        mask = bytearray(len(self.actions))
        for number in self.allowed(view).numbers:
            mask[number] = 1
        return np.frombuffer(mask, np.int8)

    def allowed(self, view: View) -> Numbered:
        """A view is asked about several times in a row, so the last answer is kept."""
        last, allowed = self._last
        if view is not last:
            if not isinstance(view, View) or view.game != self.rules.name:
                given = f"one of {view.game}" if isinstance(view, View) else reprlib.repr(view)
                raise ValueError(f"This needs a view of {self.rules.name}, not {given}.")
            allowed = self._encoding.numbered(view)
            self._last = view, allowed
        return allowed

    def encode(self, view: View) -> Observation:
        mask = self.mask(view)  # first, since it checks the view
        return {"observation": self.observation(view), "action_mask": mask}

    def number(self, action: Action | Mapping[str, Any], view: View) -> int | None:
        numbers, actions = self.allowed(view)
        if not isinstance(action, Action):
            action = read_action(self.rules, action)
        if actions and action not in actions:
            action = self._encoding.stand_in(action, view) or action
        return numbers[actions.index(action)] if action in actions else None

    def action(self, number: object, view: View) -> Action:
        numbers, actions = self.allowed(view)
        try:
            return actions[numbers.index(whole_number(number))]
        except ValueError:
            who = "a spectator" if view.seat is None else f"player_{view.seat}"
            message = f"The mask of {who} does not allow action {reprlib.repr(number)}."
            raise ValueError(message) from None


def whole_number(given: Any) -> int | None:
    """Libraries hand over their own integers, and arrays or tensors with one entry."""
    try:
        return operator.index(given)
    except TypeError:
        array = np.asarray(given, object)
        return item if array.size == 1 and isinstance(item := array.item(), int) else None


def check_choice(argument: str, given: object, choices: Mapping[str, object]) -> None:
    if not isinstance(given, str) or given not in choices:
        known = " or ".join(map(repr, choices))
        raise ValueError(f"The {argument} can be {known}, not {reprlib.repr(given)}.")
