"""What the three levels share: telling the kinds of decision apart, and the obvious answers."""

from abc import ABC, abstractmethod
from itertools import takewhile
from random import Random
from typing import NamedTuple

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import Accept, Decline, Pass, SellShares
from spieltisch.chesapeake.bots.explanations import explain
from spieltisch.chesapeake.events import Passed, ShareBought, StockRoundStarted
from spieltisch.chesapeake.rules import shares
from spieltisch.chesapeake.state import Auction, Offer, State, StockRound
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.values import Action

Legal = tuple[Action, ...]


class SoFar(NamedTuple):
    """What the seat has done in this stock round."""

    bought: set[str]
    first_turn: bool


class Player(ABC):
    """Keeps nothing from one decision to the next, so it can take over in any position."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = Random(seed).getrandbits(32)

    def chance(self, state: State) -> Random:
        """The same throughout a phase, however often it is asked."""
        return Random(f"{self._seed} {state.phase}")

    def choose(self, view: ChesapeakeView) -> Action:
        state, legal, seat = view.state, view.legal_actions, view.to_act
        if seat is None or not legal:
            raise ValueError("the decision is not this seat's")
        if len(legal) == 1 or state.discarding:
            return legal[0]  # the oldest train
        if state.offer:
            return Accept() if self.accepts(state, seat, state.offer) else Decline()
        if isinstance(state.round, Auction):
            return self.bid(state, seat, legal)
        if isinstance(state.round, StockRound):
            return self.trade(state, seat, legal, _so_far(view))
        match "station" if state.turn.power and Pass() in legal else state.turn.step:
            case "track":
                return self.lay_track(state, legal)
            case "station":
                return self.place_station(state, legal)
            case "run":
                return legal[0]
            case "dividend":
                return self.declare(state, seat)
            case _:
                return self.shop(state, seat, legal)

    def explain(self, view: ChesapeakeView, action: Action) -> str:
        assert view.to_act is not None
        return explain(view.state, view.to_act, action)

    @abstractmethod
    def accepts(self, state: State, seat: int, offer: Offer) -> bool: ...

    @abstractmethod
    def bid(self, state: State, seat: int, legal: Legal) -> Action: ...

    @abstractmethod
    def trade(self, state: State, seat: int, legal: Legal, so_far: SoFar) -> Action: ...

    @abstractmethod
    def lay_track(self, state: State, legal: Legal) -> Action: ...

    @abstractmethod
    def place_station(self, state: State, legal: Legal) -> Action: ...

    @abstractmethod
    def declare(self, state: State, seat: int) -> Action: ...

    @abstractmethod
    def shop(self, state: State, seat: int, legal: Legal) -> Action:
        """For trains and privates."""


def _so_far(view: ChesapeakeView) -> SoFar:
    events = takewhile(lambda event: type(event) is not StockRoundStarted, reversed(view.events))
    own = [e for e in events if isinstance(e, ShareBought | Passed) and e.seat == view.to_act]
    return SoFar({e.corporation for e in own if isinstance(e, ShareBought)}, first_turn=not own)


def allowed(state: State, action: Action) -> bool:
    return rules.refusal(state, action) is None


def forced_trade(state: State, seat: int, legal: Legal) -> Action:
    """Above a limit (C27, C90): one share of what is over it, or else the cheapest that counts."""

    def rank(sale: SellShares) -> tuple[bool, bool, int, bool, int]:
        corporation = state.corporations[sale.corporation]
        within = corporation.holdings[seat] <= shares.holding_limit(state, corporation)
        free, own = not shares.counts(state, corporation), corporation.president == seat
        return within, free, sale.count, own, corporation.price

    return min((action for action in legal if isinstance(action, SellShares)), key=rank)
