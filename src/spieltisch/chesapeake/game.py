"""18Chesapeake as the core sees it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from spieltisch.chesapeake import rules
from spieltisch.chesapeake import wording as wording  # registers its sentences and phrases
from spieltisch.chesapeake.actions import ACTION_TYPES
from spieltisch.chesapeake.components import CHARTERS, STARTS
from spieltisch.chesapeake.rules import ending, sequence
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.snapshot import snapshot
from spieltisch.chesapeake.state import Options, Setup, State
from spieltisch.chesapeake.view import ChesapeakeView, view_of
from spieltisch.core.game import Game
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import SetupError
from spieltisch.core.values import Action, Event
from spieltisch.core.view import CommonFields


class Chesapeake(Game[State, Options, Setup]):
    name = "18chesapeake"
    title = "18Chesapeake"
    seats = range(min(STARTS), max(STARTS) + 1)
    has_secrets = False
    options_type = Options
    setup_type = Setup
    action_types = ACTION_TYPES

    def deal(self, seats: int, options: Options, chance: Random) -> Setup:
        return Setup(chance.choice(list(CHARTERS)))

    def start(self, seats: int, options: Options, setup: Setup) -> tuple[State, list[Event]]:
        if setup.cv_corporation not in CHARTERS:
            message = _("The CV's corporation must be one of {names}.")
            raise SetupError(message.format(names=", ".join(CHARTERS)))
        t = sequence.set_up(seats, options, setup.cv_corporation)
        return t.state, t.events

    def to_act(self, state: State) -> int | None:
        return state.to_act

    def legal_actions(self, state: State) -> list[Action]:
        return rules.legal_actions(state)

    def apply(
        self, state: State, action: Action, imported: bool = False
    ) -> tuple[State, list[Event]]:
        return rules.apply(state, action, imported)

    def apply_unchecked(self, state: State, action: Action) -> tuple[State, list[Event]]:
        return rules.apply_unchecked(state, action)

    def stop(self, state: State) -> tuple[State, list[Event]]:
        t = Transition(state)
        ending.end(t, "stopped")
        return t.state, t.events

    def scores(self, state: State) -> tuple[int, ...]:
        return ending.worth(state)

    def view(self, state: State, common: CommonFields) -> ChesapeakeView:
        return view_of(state, common)

    def sample(self, view: ChesapeakeView, chance: Random) -> State:
        return view.state

    def snapshot(self, state: State, players: Sequence[str]) -> dict[str, Any]:
        return snapshot(state, players)

    def draw(self, view: ChesapeakeView) -> str:
        from spieltisch.chesapeake.drawing import draw  # which a game of bots never needs

        return draw(view.state)

    def forced(self, state: State) -> Action | None:
        return rules.forced(state)


GAME = Chesapeake()
