"""A short phrase for each action."""

from collections.abc import Sequence

from spieltisch.chesapeake import actions
from spieltisch.chesapeake.state import BANK, DISCARDS
from spieltisch.chesapeake.wording.names import (
    hex_name,
    money,
    place_name,
    route_name,
    shares,
    tile_name,
    train_name,
)
from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing
from spieltisch.core.values import phrase

Names = Sequence[str]


@phrase.register
def _pass(action: actions.Pass, players: Names) -> str:
    return _("pass")


@phrase.register
def _bid(action: actions.Bid, players: Names) -> str:
    message = _("bid {price} for the {private}")
    return message.format(price=money(action.price), private=action.private)


@phrase.register
def _buy_private(action: actions.BuyPrivate, players: Names) -> str:
    message = _("buy the {private} for {price}")
    return message.format(price=money(action.price), private=action.private)


@phrase.register
def _set_par(action: actions.SetPar, players: Names) -> str:
    message = _("set the par of the {corporation} at {par}")
    return message.format(corporation=action.corporation, par=money(action.par))


@phrase.register
def _start(action: actions.StartCorporation, players: Names) -> str:
    message = _("start the {corporation} at {par}")
    return message.format(corporation=action.corporation, par=money(action.par))


@phrase.register
def _buy_share(action: actions.BuyShare, players: Names) -> str:
    if action.source == "ipo":
        return _("buy one {corporation} share from the IPO").format(corporation=action.corporation)
    return _("buy one {corporation} share from the pool").format(corporation=action.corporation)


@phrase.register
def _sell(action: actions.SellShares, players: Names) -> str:
    return _("sell {shares}").format(shares=shares(action.count, action.corporation))


@phrase.register
def _lay(action: actions.LayTile, players: Names) -> str:
    if action.private:
        message = _("use the {private} to lay {tile} on {hex}")
    else:
        message = _("lay {tile} on {hex}")
    tile = tile_name(action.tile, action.rotation)
    return message.format(tile=tile, hex=hex_name(action.hex), private=action.private)


@phrase.register
def _place(action: actions.PlaceStation, players: Names) -> str:
    message = _("place a station in {place}")
    if action.stop:
        message = _("place a station in the second city of {place}")
    return message.format(place=place_name(action.hex))


@phrase.register
def _run(action: actions.Run, players: Names) -> str:
    routes = list(map(route_name, action.routes))
    return _("run {routes}").format(routes=listing(routes)) if routes else _("run no train")


@phrase.register
def _pay(action: actions.Pay, players: Names) -> str:
    return _("pay a dividend")


@phrase.register
def _withhold(action: actions.Withhold, players: Names) -> str:
    return _("withhold the revenue")


@phrase.register
def _buy_train(action: actions.BuyTrain, players: Names) -> str:
    if action.trade_in:
        message = _("trade a {old} and {price} for a {train}")
    elif action.source == BANK:
        message = _("buy a {train} for {price}")
    elif action.source == DISCARDS:
        message = _("buy a discarded {train} for {price}")
    else:
        message = _("buy a {train} from the {seller} for {price}")
    return message.format(
        train=train_name(action.train),
        price=money(action.price),
        old=train_name(action.trade_in or ""),
        seller=action.source,
    )


@phrase.register
def _discard(action: actions.DiscardTrain, players: Names) -> str:
    message = _("discard a {train} of the {corporation}")
    return message.format(train=train_name(action.train), corporation=action.corporation)


@phrase.register
def _bankrupt(action: actions.DeclareBankruptcy, players: Names) -> str:
    return _("declare bankruptcy")


@phrase.register
def _accept(action: actions.Accept, players: Names) -> str:
    return _("accept the offer")


@phrase.register
def _decline(action: actions.Decline, players: Names) -> str:
    return _("decline the offer")
