"""The worked examples. Only moves are written here; the rules work out the figures.

Those about money are played with the reader's seats and options. Those that need a grown map come
from the lessons' game, and show nothing that seats or options change.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from spieltisch.chesapeake import actions, events
from spieltisch.chesapeake.components import PHASES, PRIVATES, Cell
from spieltisch.chesapeake.game import GAME
from spieltisch.chesapeake.routing import Route, revenue
from spieltisch.chesapeake.rules import auction, dividends, ending, market
from spieltisch.chesapeake.runs import best_run_of
from spieltisch.chesapeake.state import SHARE, Corporation, Options, State
from spieltisch.core.match import Match
from spieltisch.core.values import Action, Event
from spieltisch.web.screens.chesapeake.lessons import story

EventT = TypeVar("EventT", bound=Event)

PLAYERS = ("Ann", "Ben", "Cleo", "Dan", "Eve", "Finn")
ANN, BEN = 0, 1
CORPORATION = "B&O"

_BLOCKED_RUN, _TOWN_RUN, _FORCED_PURCHASE = 148, 171, 324
"""How many actions of the lessons' game come before each."""


@dataclass(frozen=True)
class Move:
    """What an action did. It may have been followed by steps that nobody decides."""

    before: State
    after: State
    happened: tuple[Event, ...]

    @property
    def corporation(self) -> Corporation:
        return self.after.corporations[CORPORATION]

    @property
    def price_move(self) -> events.PriceMoved:
        return self.first(events.PriceMoved)

    def paid(self, party: int | str, purpose: events.Purpose) -> int:
        """What that party paid or got for that purpose."""
        payments = [event for event in self.happened if isinstance(event, events.Payment)]
        return sum(
            p.amount for p in payments if p.purpose == purpose and party in (p.payer, p.payee)
        )

    def first(self, kind: type[EventT]) -> EventT:
        return next(event for event in self.happened if isinstance(event, kind))


@dataclass(frozen=True)
class Run:
    """A corporation's best run."""

    state: State
    corporation: str

    @property
    def routes(self) -> tuple[Route, ...]:
        return best_run_of(self.state, self.corporation).routes

    @property
    def revenue(self) -> int:
        return best_run_of(self.state, self.corporation).revenue

    def stops(self, route: Route) -> list[tuple[str, int]]:
        """The hex and the value of each."""
        colour = PHASES[self.state.phase].offboard_color
        return [(stop[0], self.state.board.stop(stop).value(colour)) for stop in route.stops]

    def earns(self, route: Route) -> int:
        return revenue(self.state.board, self.state.phase, route)


class Examples:
    """Ann starts the B&O and takes it through two operating rounds, while most others pass."""

    def __init__(self, seats: int, options: Options) -> None:
        match = Match.start(GAME, PLAYERS[:seats], options=options, setup={"cv_corporation": "LV"})
        self._first = match.copy()
        self.opening: State = match.state
        pars = sorted(self.opening.edition.market.pars)
        _share_out_privates(match, pars[0])

        self.start = _play(match, ANN, actions.StartCorporation(CORPORATION, pars[len(pars) // 2]))
        buyers = (BEN, ANN) if seats == 2 else (BEN, ANN, BEN, ANN)  # until Ann has four shares
        purchases = [_buy_share(match, buyer) for buyer in buyers]
        self.floating = next(move for move in purchases if move.corporation.floated)

        self.first_tile = _play(match, ANN, actions.LayTile("G7", "9", 1))
        train = self.opening.edition.trains[0]
        self.first_train = _play(match, ANN, actions.BuyTrain(train.id, train.price))

        self.shares_sold = buyers.count(BEN)  # he keeps the one that came with his private
        self.sale = _play(match, BEN, actions.SellShares(CORPORATION, self.shares_sold))

        _play(match, ANN, actions.LayTile("F8", "X1", 0))
        while match.state.turn.step != "run":
            match.play(actions.Pass())
        self.first_run = Run(match.state, CORPORATION)
        match.play(dividends.best(match.state))
        self.withholding = _play(match.copy(), ANN, actions.Withhold())
        self.dividend = _play(match, ANN, actions.Pay())

    @cached_property
    def bidding(self) -> dict[str, object]:
        """Ann and Ben bid on the second private, and Ann wins the contest for it."""
        match, (on_offer, private, following, *_rest) = self._first.copy(), PRIVATES.values()
        bids = [_bid(match, seat, private.id) for seat in (ANN, BEN)]
        _play(match, ANN, actions.BuyPrivate(on_offer.id, on_offer.face_value))
        bids.append(_bid(match, ANN, private.id))
        paid = _play(match, BEN, actions.Pass()).paid(ANN, "private")
        return {"private": private, "bids": bids, "paid": paid, "following": following}

    @cached_property
    def marker_moves(self) -> tuple[Cell, dict[str, Cell]]:
        """The B&O's par, and by cause the cell that it moves to from there."""
        cell, prices = self.start.corporation.cell, self.opening.edition.market
        assert cell
        causes: tuple[events.PriceCause, ...] = ("paid", "withheld", "sale", "sold_out")
        return cell, {cause: market.destination(prices, cell, cause) for cause in causes}

    @cached_property
    def worth(self) -> dict[str, int]:
        """Ann's, after the dividend."""
        state, corporation = self.dividend.after, self.dividend.corporation
        return {
            "cash": state.cash[ANN],
            "shares": corporation.holdings[ANN] // SHARE,
            "price": corporation.price,
            "private": ending.private_value(state, ANN),
            "treasury": corporation.treasury,
            "total": ending.worth(state)[ANN],
        }

    @cached_property
    def blocked_run(self) -> Run:
        return _run_in_story(_BLOCKED_RUN)

    @cached_property
    def town_run(self) -> Run:
        return _run_in_story(_TOWN_RUN)

    @cached_property
    def forced_purchase(self) -> dict[str, object]:
        before: State = story.after(_FORCED_PURCHASE).state
        sale, purchase = story.after(_FORCED_PURCHASE + 2).steps[-2:]
        bought = Move(sale.state, purchase.state, tuple(purchase.events)).first(events.TrainBought)
        cash = before.cash[before.operating.seat]
        return {"train": bought, "treasury": before.operating.treasury, "cash": cash}


def _run_in_story(played: int) -> Run:
    state: State = story.after(played).state
    return Run(state, state.operating.id)


def _play(match: Match, seat: int, action: Action) -> Move:
    """Everybody passes until that is the seat's to do."""
    while match.to_act != seat or not _is_due(match, action):
        match.play(actions.Pass())
    before = match.state
    happened = tuple(match.play(action))
    return Move(before, match.state, happened)


def _is_due(match: Match, action: Action) -> bool:
    return any(type(legal) is type(action) for legal in match.legal_actions())


def _bid(match: Match, seat: int, private: str) -> int:
    price = auction.lowest_bid(match.state.round, private)
    _play(match, seat, actions.Bid(private, price))
    return price


def _share_out_privates(match: Match, cv_par: int) -> None:
    """Ann takes the first, Ben the one with a share, and the richest other each of the rest."""
    others = range(BEN + 1, len(match.players)) or [BEN]
    for private in PRIVATES.values():
        buyer = max(others, key=match.state.cash.__getitem__)
        if private.id == auction.FIRST_PRIVATE:
            buyer = ANN
        elif private.power and private.power.corporation == CORPORATION:
            buyer = BEN
        _play(match, buyer, actions.BuyPrivate(private.id, private.face_value))
    match.play(actions.SetPar(match.state.cv_corporation, cv_par))


def _buy_share(match: Match, seat: int) -> Move:
    in_ipo = match.state.corporations[CORPORATION].ipo
    return _play(match, seat, actions.BuyShare(CORPORATION, "ipo" if in_ipo else "pool"))
