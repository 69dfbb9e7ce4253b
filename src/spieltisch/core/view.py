"""What one seat may know."""

from collections.abc import Callable
from typing import Any, TypedDict

from spieltisch.core.values import Action, Event, Options, Value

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


class CommonFields(TypedDict):
    """What `Match` hands a game, to build its view on."""

    game: str
    players: tuple[str, ...]
    seat: int | None
    to_act: int | None
    legal_actions: tuple[Action, ...]
    events: tuple[Event, ...]
