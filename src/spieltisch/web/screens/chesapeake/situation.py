"""What the parts of the screen work from, and what a decision hands back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import Bid, BuyPrivate, BuyTrain
from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.routing import Route
from spieltisch.chesapeake.state import OperatingRound, StockRound
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.refusals import Refusal
from spieltisch.core.values import Action
from spieltisch.web.screens.base import Scene
from spieltisch.web.screens.chesapeake import previews
from spieltisch.web.screens.chesapeake.pointers import control_id

ActionT = TypeVar("ActionT", bound=Action)


@dataclass(frozen=True)
class Objection:
    """Why not, where there is no one action to refuse."""

    text: str
    rule: str

    def __str__(self) -> str:
        return self.text


class Choice(NamedTuple):
    """A button that plays an action, or says why it cannot."""

    action: Action
    id: str
    label: str
    notes: Sequence[str]
    refusal: Refusal | None


class PriceField(NamedTuple):
    """A field in which a price is stepped or typed."""

    id: str
    move: dict[str, Any]
    """The action without its price."""
    least: int
    most: int
    step: int
    suggested: int
    refusal: Refusal | None


class Target(NamedTuple):
    """A hex that can be clicked, and what that does."""

    draft: str
    label: str
    chosen: bool = False


@dataclass(frozen=True)
class MapMarks:
    """What a decision adds to the map."""

    preview: Board | None = None
    routes: Sequence[Route | None] = ()
    targets: Mapping[str, Target] = field(default_factory=dict)
    why_not: Callable[[str], Refusal | Objection | None] | None = None
    """For the hexes that are no target."""
    power: str = ""
    focus: Sequence[str] = ()
    """The hexes that a small map glides to."""


@dataclass(frozen=True)
class Decision:
    prompt: str
    template: str | None = None
    context: Mapping[str, Any] = field(default_factory=dict)
    marks: MapMarks = field(default_factory=MapMarks)
    stage: str = "board"
    """What has a phone's screen."""


class Situation:
    def __init__(self, scene: Scene[ChesapeakeView]) -> None:
        self.view = scene.view
        self.state = scene.view.state
        self.players = scene.view.players
        self.deciding = scene.deciding and bool(scene.view.legal_actions)
        self.to_improve = scene.to_improve
        self._draft = scene.draft

    @property
    def seat(self) -> int:
        """Whose decision it is."""
        assert self.state.to_act is not None
        return self.state.to_act

    @property
    def traded(self) -> str:
        """In a stock round, the corporation whose row has been chosen."""
        if not (self.deciding and isinstance(self.state.round, StockRound)):
            return ""
        name = self.drafted("corporation") or self.state.round.bought or ""
        return name if name in self.state.corporations else ""

    def drafted(self, key: str) -> str:
        return self._draft.get(key, "") if self.deciding else ""

    def legal(self, kind: type[ActionT]) -> list[ActionT]:
        return [action for action in self.view.legal_actions if isinstance(action, kind)]

    def choice(self, action: Action, label: str, *notes: str) -> Choice:
        refusal = rules.refusal(self.state, action)
        follows = () if refusal else previews.notes(self.state, action, self.players)
        return Choice(action, control_id(action), label, (*notes, *follows), refusal)

    def price_field(self, action: Bid | BuyPrivate | BuyTrain, prices: range) -> PriceField:
        """It opens at the action's price. With no `prices`, it says why that one is refused."""
        move = {key: value for key, value in action.as_dict().items() if key != "price"}
        least, most = (prices[0], prices[-1]) if prices else (action.price, action.price)
        refusal = rules.refusal(self.state, action)
        return PriceField(control_id(action), move, least, most, prices.step, action.price, refusal)

    def prompt(self, asking: str, watching: str, **facts: object) -> str:
        """One of two messages, which may name the `{player}` and the `{corporation}` to act."""
        if isinstance(self.state.round, OperatingRound):
            facts.setdefault("corporation", self.state.turn.corporation)
        message = asking if self.deciding else watching
        return message.format(player=self.players[self.seat], **facts)
