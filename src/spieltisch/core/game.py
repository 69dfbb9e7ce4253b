"""The contract that a game fulfils: pure functions over immutable positions."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, TypeVar

from spieltisch.core.values import Action, Event, Options
from spieltisch.core.view import CommonFields, View

StateT = TypeVar("StateT")
OptionsT = TypeVar("OptionsT", bound=Options)
SetupT = TypeVar("SetupT")


class Game(ABC, Generic[StateT, OptionsT, SetupT]):
    name: str
    """As in `spieltisch.new` and saved games."""
    title: str
    seats: range
    revision: int = 1
    """Written into saved games, so that an older release refuses those of a later one."""
    has_secrets: bool
    options_type: type[OptionsT]
    setup_type: type[SetupT]
    action_types: tuple[type[Action], ...]
    """Every kind but `EndGame`, which `Match` hands to `stop`."""

    @abstractmethod
    def deal(self, seats: int, options: OptionsT, chance: Random) -> SetupT:
        """Decide everything that chance decides."""

    @abstractmethod
    def start(self, seats: int, options: OptionsT, setup: SetupT) -> tuple[StateT, Sequence[Event]]:
        """The first position. Raises `SetupError` for a deal that the rules cannot produce."""

    @abstractmethod
    def to_act(self, state: StateT) -> int | None:
        """The seat to decide, or None when the game is over."""

    @abstractmethod
    def legal_actions(self, state: StateT) -> Sequence[Action]:
        """Never empty before the end, and always empty after it."""

    @abstractmethod
    def apply(
        self, state: StateT, action: Any, imported: bool = False
    ) -> tuple[StateT, Sequence[Event]]:
        """Play one of `action_types` for the seat to act, or raise `IllegalAction`.

        An imported action is checked with the tolerances of the site it came from.
        """

    def apply_unchecked(self, state: StateT, action: Any) -> tuple[StateT, Sequence[Event]]:
        """The same for an action that is known to be legal."""
        return self.apply(state, action)

    @abstractmethod
    def stop(self, state: StateT) -> tuple[StateT, Sequence[Event]]:
        """End the game where it stands."""

    @abstractmethod
    def scores(self, state: StateT) -> tuple[int, ...]: ...

    @abstractmethod
    def view(self, state: StateT, common: CommonFields) -> View:
        """Build up what `common["seat"]` may know."""

    @abstractmethod
    def sample(self, view: Any, chance: Random) -> StateT:
        """A position that agrees with the view, with everything unknown dealt afresh."""

    def sample_unbounded(self, view: Any, chance: Random) -> StateT:
        """As `sample`, however long it takes. Some stored plans were dealt so."""
        return self.sample(view, chance)

    @abstractmethod
    def snapshot(self, state: StateT, players: Sequence[str]) -> dict[str, Any]:
        """The position as a trace line."""

    @abstractmethod
    def draw(self, view: Any) -> str:
        """The board as an SVG document that stands alone."""

    def forced(self, state: StateT) -> Action | None:
        """The move that a table makes unasked, because there is nothing to decide.

        That it was made at once must not give a secret away.
        """
        return None

    def reveals(self, state: StateT, events: Sequence[Event]) -> bool:
        """Whether the move from `state` that caused `events` showed a seat something hidden."""
        return False


AnyGame = Game[Any, Any, Any]
