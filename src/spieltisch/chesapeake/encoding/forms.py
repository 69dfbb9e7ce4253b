"""18Chesapeake's action space. A price is the lowest or the highest listed, and a run the best."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec.structs import replace

from spieltisch.chesapeake import actions, rules
from spieltisch.chesapeake.components import (
    BASE_GAME,
    CHARTERS,
    HEXES,
    OFF_THE_RAILS,
    PRIVATES,
    TILES,
)
from spieltisch.chesapeake.state import BANK, DISCARDS, State
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.encoding import Form, Numbered
from spieltisch.core.refusals import IllegalAction
from spieltisch.core.values import Action

ROTATIONS = range(6)
MOST_STOPS = 2
PARS = sorted({*BASE_GAME.market.pars, *OFF_THE_RAILS.market.pars})
TRAINS = tuple(BASE_GAME.train)
_PRICED = (actions.BuyTrain, actions.BuyPrivate, actions.Bid)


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
_WITH_CHOICE_OF_PRICE = [
    *(actions.BuyTrain(train, 0, name) for name in CHARTERS for train in TRAINS),
    *(actions.BuyPrivate(private, 0) for private in PRIVATES),
    *(actions.Bid(private, 0) for private in PRIVATES),
]
_ENTRIES: list[tuple[Action, str]] = [
    *product(_WITHOUT_CHOICE_OF_PRICE, ["lowest"]),
    *product(_WITH_CHOICE_OF_PRICE, ["lowest", "highest"]),
]
_NUMBERS = {action: n for n, (action, price) in enumerate(_ENTRIES) if price == "lowest"}
AT_HIGHEST = {n: action for n, (action, price) in enumerate(_ENTRIES) if price == "highest"}
"""By number. The number before each is the same action at its lowest price."""


def form_of(action: Action, price: str | int) -> Form:
    form = action.as_dict()
    form.pop("routes", None)
    return form | {"price": price} if "price" in form else form


FORMS = [form_of(*entry) for entry in _ENTRIES]


def numbered(view: ChesapeakeView) -> Numbered:
    numbers: list[int] = []
    for action in view.legal_actions:
        number = _NUMBERS.get(action)
        if number is None:
            number = _NUMBERS[_left_open(action)]
            number += number in numbers  # of two that differ only in price, the lower comes first
        numbers.append(number)
    return Numbered(numbers, view.legal_actions)


def _left_open(action: Action) -> Action:
    if isinstance(action, _PRICED):
        return replace(action, price=0)
    if isinstance(action, actions.PlaceStation):
        return replace(action, private=None)
    return actions.Run(())


def stand_in(action: Action, view: ChesapeakeView) -> Action | None:
    """A run may earn the most by other routes, and a tile may look the same when turned."""
    if not isinstance(action, actions.Run | actions.LayTile | actions.PlaceStation):
        return None
    try:
        effect = _effect(view.state, action)
    except IllegalAction:
        return None
    rivals = (other for other in view.legal_actions if type(other) is type(action))
    return next((other for other in rivals if _effect(view.state, other) == effect), None)


def _effect(state: State, action: Action) -> object:
    """The next position, with the track as it looks in place of the tiles' rotations."""
    after = rules.apply(state, action)[0]
    faces = [after.board.faces[hex_id] for hex_id in after.board.tiles]
    track = [(face.hex, face.tile, face.paths, set(face.stop_edges)) for face in faces]
    stations = {
        name: [(hex_id, after.board.faces[hex_id].stop_edges[stop]) for hex_id, stop in stops]
        for name, stops in after.board.stations.items()
    }
    return replace(after, board=state.board), track, stations
