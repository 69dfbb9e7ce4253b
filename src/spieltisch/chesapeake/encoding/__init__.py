"""18Chesapeake's views as numbers. Money is in thousands of dollars."""

from typing import get_args

import numpy as np

from spieltisch.chesapeake.components import CHARTERS, HEXES, PHASES, PRIVATES, TILES
from spieltisch.chesapeake.encoding.forms import FORMS, MOST_STOPS, ROTATIONS, TRAINS, legal_forms
from spieltisch.chesapeake.state import (
    Auction,
    Corporation,
    GameOver,
    OperatingRound,
    Step,
    StockRound,
    Turn,
)
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.encoding import Encoding, Parts, Seating, counts, one_hot

MOST_SEATS = 6
THOUSAND = 1000
_HEX_NUMBERS = {hex_id: number for number, hex_id in enumerate(HEXES)}
_TILE_NUMBERS = {tile: number for number, tile in enumerate(TILES)}

# What stands in for a round of another kind than the present one.
_NO_AUCTION = Auction(0, ())
_NO_STOCK_ROUND = StockRound(0, 0, ((),) * MOST_SEATS)
_NO_OPERATING_ROUND = OperatingRound(0, 0, 0, Turn(""), ())


def observe(view: ChesapeakeView) -> Parts:
    assert view.seat is not None
    seating, options = Seating(view.seat, len(view.players), MOST_SEATS), view.options
    corporations = [view.corporations[name] for name in CHARTERS]
    owners = [view.privates.get(private) for private in PRIVATES]
    return {
        **_map(view),
        "seats": [
            seating.each(lambda seat: 1),
            seating.marking(view.to_act),
            seating.marking(view.priority),
            seating.each(lambda seat: view.cash[seat] / THOUSAND),
            seating.each(lambda seat: view.worth[seat] / THOUSAND),
            seating.each(lambda seat: (view.certificate_limit - view.certificates[seat]) / 10),
        ],
        "holdings": [_holdings(each, seating) for each in corporations],
        "presidents": [seating.marking(each.president) for each in corporations],
        "corporations": [_corporation(view, each) for each in corporations],
        "trains": [
            counts(trains, TRAINS)
            for trains in (*(each.trains for each in corporations), view.new_trains, view.discards)
        ],
        "privates": [seating.marking(owner) + one_hot(owner, CHARTERS) for owner in owners],
        "phase": one_hot(view.phase, PHASES),
        "bank": [view.bank / THOUSAND, view.bank_broken, view.market_topped],
        "round": one_hot(type(view.round), (Auction, StockRound, OperatingRound, GameOver)),
        **_auction(view, seating),
        **_stock_round(view, seating),
        **_operating_round(view),
        "offer": _offer(view),
        "options": [
            options.pool_limit_in_emergency,
            options.discount_first_private_only,
            options.off_the_rails,
        ],
    }


def _map(view: ChesapeakeView) -> Parts:
    tiles = np.zeros((len(HEXES), len(TILES) + len(ROTATIONS)))
    for hex_id, (tile, rotation) in view.tiles.items():
        tiles[_HEX_NUMBERS[hex_id], [_TILE_NUMBERS[tile], len(TILES) + rotation]] = 1
    stations = np.zeros((len(HEXES), MOST_STOPS, len(CHARTERS)))
    for number, name in enumerate(CHARTERS):
        for hex_id, stop in view.stations.get(name, ()):
            stations[_HEX_NUMBERS[hex_id], stop, number] = 1
    return {"tiles": tiles, "stations": stations}


def _holdings(corporation: Corporation, seating: Seating) -> list[float]:
    held = seating.each(lambda seat: corporation.holdings[seat] / 100)
    return [*held, corporation.ipo / 100, corporation.pool / 100]


def _corporation(view: ChesapeakeView, corporation: Corporation) -> list[float]:
    row, column = corporation.cell or (0, 0)
    return [
        corporation.floated,
        corporation.par / THOUSAND,
        corporation.price / THOUSAND,
        corporation.treasury / THOUSAND,
        row / 10,
        column / 10,
        corporation.id == view.cv_corporation,
        corporation.id in view.discarding,
    ]


def _auction(view: ChesapeakeView, seating: Seating) -> Parts:
    auction = view.round if isinstance(view.round, Auction) else _NO_AUCTION
    bids = np.zeros((len(PRIVATES), MOST_SEATS))
    for bid in auction.bids:
        bids[list(PRIVATES).index(bid.private), seating.seats.index(bid.seat)] = bid.price
    unsold = counts(auction.unsold, PRIVATES)
    return {
        "bids": bids / THOUSAND,
        "auction": [*unsold, auction.discount / THOUSAND, auction.contest, auction.passes],
    }


def _stock_round(view: ChesapeakeView, seating: Seating) -> Parts:
    stock = view.round if isinstance(view.round, StockRound) else _NO_STOCK_ROUND
    sold = np.zeros((len(CHARTERS), MOST_SEATS))
    for place, seat in enumerate(seating.seats):
        sold[:, place] = counts(stock.sold[seat], CHARTERS)
    bought = one_hot(stock.bought, CHARTERS)
    return {
        "sold": sold,
        "stock_round": [*bought, stock.number / 10, stock.passes, stock.has_traded],
    }


def _operating_round(view: ChesapeakeView) -> Parts:
    operating = view.round if isinstance(view.round, OperatingRound) else _NO_OPERATING_ROUND
    turn = operating.turn
    return {
        "operating_round": [
            *one_hot(turn.corporation, CHARTERS),
            *counts(operating.waiting, CHARTERS),
            operating.set / 10,
            operating.number,
            operating.length,
        ],
        "turn": [
            *one_hot(turn.corporation and turn.step, get_args(Step)),
            *one_hot(turn.power, PRIVATES),
            turn.tile_laid,
            turn.station_placed,
            turn.revenue / THOUSAND,
        ],
    }


def _offer(view: ChesapeakeView) -> list[float]:
    offer = view.offer
    return [
        *one_hot(offer and offer.item, (*TRAINS, *PRIVATES)),
        *one_hot(offer and offer.seller, CHARTERS),
        offer.price / THOUSAND if offer else 0,
    ]


ENCODING = Encoding(FORMS, legal_forms, observe)
