"""A beginner is sensible but short-sighted, and goes by what things earn today."""

from collections.abc import Sequence
from random import Random

from spieltisch.chesapeake.actions import (
    Accept,
    BuyPrivate,
    BuyShare,
    BuyTrain,
    Decline,
    LayTile,
    Pass,
    PlaceStation,
    SellShares,
    SetPar,
    StartCorporation,
)
from spieltisch.chesapeake.board import Board, face
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.building.site import Site
from spieltisch.chesapeake.judge.building.track import Survey
from spieltisch.chesapeake.judge.earnings import earnings
from spieltisch.chesapeake.judge.habits.emergency import way_out
from spieltisch.chesapeake.judge.network import Nets
from spieltisch.chesapeake.rules import emergency, shares, stock
from spieltisch.chesapeake.state import SHARE, Auction, Corporation, Offer, State, StockRound
from spieltisch.core.values import Action

LAYS_TRIED = 3
SLIP = 0.35
"""The chance of hesitating over a share, or of taking any likely tile and not the best."""

Legal = Sequence[Action]


def choose(nets: Nets, state: State, legal: Legal, chance: Random) -> Action:
    if state.offer:
        return Accept() if _accepts(state, state.offer) else Decline()
    if isinstance(state.round, Auction):
        return _bid(legal)
    if isinstance(state.round, StockRound):
        return _trade(state, state.round.seat, legal, chance)
    match "station" if state.turn.power and Pass() in legal else state.turn.step:
        case "track":
            return _lay_track(nets, state, legal, chance)
        case "station":
            return _place_station(state, legal)
        case "run" | "dividend":
            return legal[0]  # the best run, and always paid
        case _:
            return _shop(state, legal)


def _accepts(state: State, offer: Offer) -> bool:
    if offer.kind == "private":
        return offer.price >= 1.5 * PRIVATES[offer.item].face_value
    spare = len(state.corporations[str(offer.seller)].trains) > 1
    return offer.price >= state.edition.train[offer.item if spare else state.new_trains[0]].price


def _bid(legal: Legal) -> Action:
    """Takes what is on offer, and never bids for what comes later."""
    if isinstance(legal[0], SetPar):
        return legal[-1]
    return legal[0] if isinstance(legal[0], BuyPrivate) else Pass()


def _trade(state: State, seat: int, legal: Legal, chance: Random) -> Action:
    """Floats a corporation at the lowest par, buys the best yield, and never sells."""
    if Pass() not in legal:
        return _forced_sale(state, seat, legal)
    corporations, cash = state.corporations, state.cash[seat]
    own = [c for c in corporations.values() if c.president == seat]
    starts = [action for action in legal if isinstance(action, StartCorporation)]
    buys = [
        action
        for action in legal
        if isinstance(action, BuyShare) and not _is_void(state, seat, action)
    ]
    if all(c.floated for c in own) and len(own) < max(2, 6 // len(state.cash)):
        shares = state.edition.float_percent // SHARE
        cheapest = [start for start in starts if start.par == starts[-1].par]
        # Any two of these are reason enough; without the cash it hopes for help.
        reasons = (not own) + (not buys) + (bool(starts) and starts[-1].par * shares <= cash)
        if cheapest and reasons >= 2:
            return chance.choice(cheapest)
    if all(c.floated for c in corporations.values() if c.par) and chance.random() < SLIP:
        return Pass()
    return max(buys, key=lambda buy: _attraction(state, seat, buy), default=Pass())


def _lay_track(nets: Nets, state: State, legal: Legal, chance: Random) -> Action:
    lays = [action for action in legal if isinstance(action, LayTile)]
    if state.turn.power:
        return lays[0]
    lays = [lay for lay in lays if not lay.private]
    if not lays:
        return Pass()
    site = Site(state, Appraisal(nets, state).rounds)
    likely = sorted(lays, key=Survey(site, lays_ahead=1).glance, reverse=True)[:LAYS_TRIED]
    if chance.random() < SLIP:
        return chance.choice(likely)
    boards = {lay: state.board.lay(face(lay.hex, lay.tile, lay.rotation)) for lay in likely}
    return max(likely, key=lambda lay: _run(state, boards[lay], state.operating))


def _place_station(state: State, legal: Legal) -> Action:
    """Only where that raises this turn's run."""
    corporation = state.operating

    def run_after(action: Action) -> int:
        board = state.board
        if isinstance(action, PlaceStation):
            board = board.place(corporation.id, (action.hex, action.stop))
        return _run(state, board, corporation)

    sites = [action for action in legal if isinstance(action, PlaceStation)]
    return max([Pass(), *sites], key=run_after)


def _shop(state: State, legal: Legal) -> Action:
    """Any train from the bank that would add to today's run. It keeps its privates."""
    corporation = state.operating
    today = _run(state, state.board, corporation)
    for action in legal:
        if isinstance(action, BuyTrain) and action.source not in state.corporations:
            fleet = [*corporation.trains, action.train]
            if action.trade_in:
                fleet.remove(action.trade_in)
            more = earnings(state.board, corporation.id, state.phase).of(tuple(fleet))
            if more > today or not corporation.trains:
                return action
    return way_out(state) if emergency.must_buy(state) else Pass()


def _run(state: State, board: Board, corporation: Corporation) -> int:
    trains = corporation.trains or state.new_trains[:1]
    return earnings(board, corporation.id, state.phase).of(trains)


def _is_void(state: State, seat: int, buy: BuyShare) -> bool:
    """C39."""
    corporation = state.corporations[buy.corporation]
    last = buy.source == "pool" and corporation.pool == SHARE
    return last and len(state.cash) == 2 and corporation.president != seat


def _attraction(state: State, seat: int, buy: BuyShare) -> tuple[bool, float, int]:
    corporation = state.corporations[buy.corporation]
    floats_own = corporation.president == seat and not corporation.floated and buy.source == "ipo"
    dividend = _run(state, state.board, corporation) if corporation.trains else 0
    return floats_own, dividend / stock.share_price(corporation, buy.source), -corporation.ipo


def _forced_sale(state: State, seat: int, legal: Legal) -> Action:
    """Above a limit (C27, C90): one share of what is over it, or else the cheapest that counts."""

    def rank(sale: SellShares) -> tuple[bool, bool, int, bool, int]:
        corporation = state.corporations[sale.corporation]
        within = corporation.holdings[seat] <= shares.holding_limit(state, corporation)
        free, own = not shares.counts(state, corporation), corporation.president == seat
        return within, free, sale.count, own, corporation.price

    return min((action for action in legal if isinstance(action, SellShares)), key=rank)
