"""What one seat may know."""

from collections.abc import Callable
from functools import singledispatch
from typing import Any, TypedDict

from spieltisch.core.values import Action, Event, Options, Value, phrase

SAMPLERS: dict[str, Callable[["View", int | None], Any]] = {}
"""By game, from its registration: a view is plain data, and holds no rules."""


class View(Value, frozen=True, kw_only=True):
    """The fields that every game's view has. `seat` is None for a spectator.

    `legal_actions` is empty unless the decision is this seat's.
    """

    game: str
    players: tuple[str, ...]
    options: Options
    seat: int | None
    to_act: int | None
    legal_actions: tuple[Action, ...]
    events: tuple[Event, ...]

    def sample(self, seed: int | None = None) -> Any:
        """A `Match` that agrees with this view, with everything unknown dealt afresh."""
        return SAMPLERS[self.game](self, seed)


@singledispatch
def phrase_in(action: Action, view: Any) -> str:
    """A legal move in full words, for which a game may need a view from just before it."""
    return phrase(action, view.players)


class CommonFields(TypedDict):
    """What `Match` hands a game, to build its view on."""

    game: str
    players: tuple[str, ...]
    seat: int | None
    to_act: int | None
    legal_actions: tuple[Action, ...]
    events: tuple[Event, ...]
