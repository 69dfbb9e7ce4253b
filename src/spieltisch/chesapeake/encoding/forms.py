"""18Chesapeake's action space. A price is the lowest or the highest listed, and a run the best."""

from collections.abc import Iterable, Iterator
from itertools import product

from spieltisch.chesapeake import actions
from spieltisch.chesapeake.components import (
    BASE_GAME,
    CHARTERS,
    HEXES,
    OFF_THE_RAILS,
    PRIVATES,
    TILES,
)
from spieltisch.chesapeake.state import BANK, DISCARDS
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.encoding import Form
from spieltisch.core.values import Action

ROTATIONS = range(6)
MOST_STOPS = 2
PARS = sorted({*BASE_GAME.market.pars, *OFF_THE_RAILS.market.pars})
TRAINS = tuple(BASE_GAME.train)


def legal_forms(view: ChesapeakeView) -> Iterator[Form]:
    listed: list[Form] = []
    for action in view.legal_actions:
        form = _form(action)
        if "price" in form:  # of two that differ only in it, the lower is listed first
            form = _form(action, "highest") if form in listed else form
            listed.append(form)
        yield form


def _form(action: Action, price: str = "lowest") -> Form:
    form = action.as_dict()
    form.pop("routes", None)
    if isinstance(action, actions.PlaceStation):
        form.pop("private", None)
    return form | {"price": price} if "price" in form else form


def _at_both_prices(purchases: Iterable[Action]) -> list[Form]:
    return [_form(action, price) for action in purchases for price in ("lowest", "highest")]


def _tiles_after(first: Iterable[str]) -> set[str]:
    return {later for tile in first for later in (tile, *_tiles_after(TILES[tile].upgrades_to))}


def _lays() -> Iterator[Action]:
    for printed in HEXES.values():
        fitting = _tiles_after(printed.upgrades_to)
        for tile, rotation in product(filter(fitting.__contains__, TILES), ROTATIONS):
            yield actions.LayTile(printed.id, tile, rotation)
    for private in PRIVATES.values():
        if power := private.power:
            for hex_id, tile, rotation in product(power.hexes, power.tiles, ROTATIONS):
                yield actions.LayTile(hex_id, tile, rotation, private.id)


def _bank_trains() -> Iterator[Action]:
    for train in BASE_GAME.trains:
        yield actions.BuyTrain(train.id, 0, BANK)
        yield actions.BuyTrain(train.id, 0, DISCARDS)
        for old in train.trade_in.accepts if train.trade_in else ():
            yield actions.BuyTrain(train.id, 0, BANK, old)


_WITHOUT_CHOICE_OF_PRICE = [
    actions.Pass(),
    actions.Run(()),
    actions.Pay(),
    actions.Withhold(),
    actions.Accept(),
    actions.Decline(),
    actions.DeclareBankruptcy(),
    *(actions.SetPar(name, par) for name in CHARTERS for par in PARS),
    *(actions.StartCorporation(name, par) for name in CHARTERS for par in PARS),
    *(actions.BuyShare(name, "ipo") for name in CHARTERS),
    *(actions.BuyShare(name, "pool") for name in CHARTERS),
    *(actions.SellShares(name, count) for name in CHARTERS for count in range(1, 11)),
    *_lays(),
    *(
        actions.PlaceStation(printed.id, stop)
        for printed in HEXES.values()
        for stop in range(MOST_STOPS)
        if printed.stops
    ),
    *(actions.DiscardTrain(name, train) for name in CHARTERS for train in TRAINS),
    *_bank_trains(),
]
FORMS = [
    *map(_form, _WITHOUT_CHOICE_OF_PRICE),
    *_at_both_prices(actions.BuyTrain(train, 0, name) for name in CHARTERS for train in TRAINS),
    *_at_both_prices(actions.BuyPrivate(private, 0) for private in PRIVATES),
    *_at_both_prices(actions.Bid(private, 0) for private in PRIVATES),
]
