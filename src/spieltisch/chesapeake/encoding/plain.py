"""The position as it lies on the table. Money is in thousands of dollars."""

from typing import get_args

from spieltisch.chesapeake.components import CHARTERS, HEXES, PHASES, PRIVATES, TILES
from spieltisch.chesapeake.encoding import forms
from spieltisch.chesapeake.encoding.forms import MOST_STOPS, ROTATIONS, TRAINS
from spieltisch.chesapeake.state import Auction, GameOver, OperatingRound, Step, StockRound
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.encoding import Encoding, Parts, indices, places, put

MOST_SEATS = 6
THOUSAND = 1000
_HEXES, _TILES, _TRAINS, _PHASES = indices(HEXES), indices(TILES), indices(TRAINS), indices(PHASES)
_NAMES, _PRIVATES, _STEPS = indices(CHARTERS), indices(PRIVATES), indices(get_args(Step))
_ROUNDS = indices((Auction, StockRound, OperatingRound, GameOver))
_ITEMS = indices((*TRAINS, *PRIVATES))

LAYOUT = {
    "tiles": (len(HEXES), len(TILES) + len(ROTATIONS)),
    "stations": (len(HEXES), MOST_STOPS, len(CHARTERS)),
    "seats": (6, MOST_SEATS),
    "holdings": (len(CHARTERS), MOST_SEATS + 2),
    "presidents": (len(CHARTERS), MOST_SEATS),
    "corporations": (len(CHARTERS), 8),
    "trains": (len(CHARTERS) + 2, len(TRAINS)),
    "privates": (len(PRIVATES), MOST_SEATS + len(CHARTERS)),
    "phase": (len(PHASES),),
    "bank": (3,),
    "round": (len(_ROUNDS),),
    "bids": (len(PRIVATES), MOST_SEATS),
    "auction": (len(PRIVATES) + 3,),
    "sold": (len(CHARTERS), MOST_SEATS),
    "stock_round": (len(CHARTERS) + 3,),
    "operating_round": (2 * len(CHARTERS) + 3,),
    "turn": (len(_STEPS) + len(PRIVATES) + 3,),
    "offer": (len(_ITEMS) + len(CHARTERS) + 1,),
    "options": (3,),
}


def observe(view: ChesapeakeView, parts: Parts) -> None:
    place, options = places(view), view.options
    _map(view, parts)
    _seats(view, parts, place)
    _corporations(view, parts, place)
    put(parts["trains"], [*map(view.new_trains.count, TRAINS)], len(CHARTERS) * len(TRAINS))
    for train in view.discards:
        parts["trains"][-1, _TRAINS[train]] += 1.0
    for private, owner in view.privates.items():
        column = place[owner] if isinstance(owner, int) else MOST_SEATS + _NAMES[owner]
        parts["privates"][_PRIVATES[private], column] = 1.0
    parts["phase"][_PHASES[view.phase]] = parts["round"][_ROUNDS[type(view.round)]] = 1.0
    put(parts["bank"], (view.bank / THOUSAND, view.bank_broken, view.market_topped))
    match view.round:
        case OperatingRound():
            _operating_round(view.round, parts)
        case StockRound():
            _stock_round(view.round, parts, place)
        case Auction():
            _auction(view.round, parts, place)
    if offer := view.offer:
        parts["offer"][_ITEMS[offer.item]], parts["offer"][-1] = 1.0, offer.price / THOUSAND
        if isinstance(offer.seller, str):
            parts["offer"][len(_ITEMS) + _NAMES[offer.seller]] = 1.0
    switches = (
        options.pool_limit_in_emergency,
        options.discount_first_private_only,
        options.off_the_rails,
    )
    put(parts["options"], switches)


def _map(view: ChesapeakeView, parts: Parts) -> None:
    tiles, stations, kinds = parts["tiles"], parts["stations"], len(TILES)
    for hex_id, (tile, rotation) in view.tiles.items():
        row = _HEXES[hex_id]
        tiles[row, _TILES[tile]] = tiles[row, kinds + rotation] = 1.0
    for name, stops in view.stations.items():
        for hex_id, stop in stops:
            stations[_HEXES[hex_id], stop, _NAMES[name]] = 1.0


def _seats(view: ChesapeakeView, parts: Parts, place: dict[int, int]) -> None:
    seats = parts["seats"]
    for seat, column in place.items():
        seats[0, column] = 1.0
        seats[3, column] = view.cash[seat] / THOUSAND
        seats[4, column] = view.worth[seat] / THOUSAND
        seats[5, column] = (view.certificate_limit - view.certificates[seat]) / 10
    if view.to_act is not None:
        seats[1, place[view.to_act]] = 1.0
    seats[2, place[view.priority]] = 1.0


def _corporations(view: ChesapeakeView, parts: Parts, place: dict[int, int]) -> None:
    holdings, figures = parts["holdings"], list[float]()
    for name, row in _NAMES.items():
        corporation = view.corporations[name]
        for seat, percent in enumerate(corporation.holdings):
            if percent:
                holdings[row, place[seat]] = percent / 100
        holdings[row, -2], holdings[row, -1] = corporation.ipo / 100, corporation.pool / 100
        if corporation.president is not None:
            parts["presidents"][row, place[corporation.president]] = 1.0
        for train in corporation.trains:
            parts["trains"][row, _TRAINS[train]] += 1.0
        market_row, market_column = corporation.cell or (0, 0)
        figures += (
            corporation.floated,
            corporation.par / THOUSAND,
            corporation.price / THOUSAND,
            corporation.treasury / THOUSAND,
            market_row / 10,
            market_column / 10,
            name == view.cv_corporation,
            name in view.discarding,
        )
    put(parts["corporations"], figures)


def _auction(auction: Auction, parts: Parts, place: dict[int, int]) -> None:
    for bid in auction.bids:
        parts["bids"][_PRIVATES[bid.private], place[bid.seat]] = bid.price / THOUSAND
    unsold = [private in auction.unsold for private in PRIVATES]
    put(parts["auction"], (*unsold, auction.discount / THOUSAND, auction.contest, auction.passes))


def _stock_round(stock: StockRound, parts: Parts, place: dict[int, int]) -> None:
    for seat, names in enumerate(stock.sold):
        for name in names:
            parts["sold"][_NAMES[name], place[seat]] = 1.0
    if stock.bought:
        parts["stock_round"][_NAMES[stock.bought]] = 1.0
    put(parts["stock_round"], (stock.number / 10, stock.passes, stock.has_traded), len(CHARTERS))


def _operating_round(operating: OperatingRound, parts: Parts) -> None:
    turn, of_round, of_turn = operating.turn, parts["operating_round"], parts["turn"]
    of_round[_NAMES[turn.corporation]] = 1.0
    for name in operating.waiting:
        of_round[len(CHARTERS) + _NAMES[name]] = 1.0
    of_round[-3], of_round[-2], of_round[-1] = (
        operating.set / 10,
        operating.number,
        operating.length,
    )
    of_turn[_STEPS[turn.step]] = 1.0
    if turn.power:
        of_turn[len(_STEPS) + _PRIVATES[turn.power]] = 1.0
    of_turn[-3], of_turn[-2] = turn.tile_laid, turn.station_placed
    of_turn[-1] = turn.revenue / THOUSAND


ENCODING = Encoding(forms.FORMS, LAYOUT, forms.numbered, observe, forms.stand_in)
