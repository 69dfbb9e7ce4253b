"""What one seat may know."""

from typing import TYPE_CHECKING, TypedDict

from spieltisch.core.values import Action, Event, Options, Value

if TYPE_CHECKING:
    from spieltisch.core.match import Match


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

    def sample(self, seed: int | None = None) -> "Match":
        """A match that agrees with this view, with everything unknown dealt afresh."""
        raise NotImplementedError


class CommonFields(TypedDict):
    """What `Match` hands a game, to build its view on."""

    game: str
    players: tuple[str, ...]
    seat: int | None
    to_act: int | None
    legal_actions: tuple[Action, ...]
    events: tuple[Event, ...]
