"""The ids of the controls, and the way through them to each action."""

import re

from spieltisch.chesapeake import actions
from spieltisch.chesapeake.board import face
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.state import BANK, DISCARDS
from spieltisch.core.values import Action


def slug(*parts: object) -> str:
    """An id that needs no escaping in a selector: "buy", "B&O", "ipo" gives `buy-BO-ipo`."""
    return "-".join(re.sub(r"\W", "", str(part)) for part in parts if part is not None)


def control_id(action: Action) -> str:
    """Of the button that plays it. One button serves every price, and every run."""
    match action:
        case actions.Bid():
            return slug("bid", action.private)
        case actions.BuyPrivate():
            return slug("buy", action.private)
        case actions.SetPar() | actions.StartCorporation():
            return slug("par", action.corporation, action.par)
        case actions.BuyShare():
            return slug("buy", action.corporation, action.source)
        case actions.SellShares():
            return slug("sell", action.corporation, action.count)
        case actions.LayTile():
            return slug("lay", action.hex, action.tile, _first_rotation(action), action.private)
        case actions.PlaceStation():
            return slug("station", action.hex, action.stop)
        case actions.BuyTrain():
            return slug("train", action.train, action.source, action.trade_in)
        case actions.DiscardTrain():
            return slug("discard", action.train)
    return slug("move", action.__struct_config__.tag)


def selectors(action: Action) -> list[str]:
    """Where to click next for this action: the first of these that is on the page.

    A price has to be set, and a run that is not the one drawn has to be built, before the last
    click.
    """
    return [f"#{control_id(action)}", *_stages(action)]


def _stages(action: Action) -> list[str]:
    match action:
        case actions.StartCorporation() | actions.BuyShare() | actions.SellShares():
            return [f"#{slug('pick', action.corporation)}", "#back"]
        case actions.LayTile():
            tile = slug("tile", action.hex, action.tile, action.private)
            return [
                f'#turn-tile[data-tile="{tile}"]',
                f"#{tile}",
                f'#hex-{action.hex}[data-power="{action.private or ""}"]',
                f"#{slug('power', action.private)}" if action.private else "#back",
                "#back",
            ]
        case actions.PlaceStation():
            return [f"#{slug('site', action.hex, action.stop)}", "#back"]
        case actions.Bid():
            return [f"#{slug('consider', action.private)}", "#back"]
        case actions.BuyPrivate() if PRIVATES[action.private].price_range:
            return [f"#{slug('offer', action.private)}", "#back", "#show-privates"]
        case actions.BuyTrain() if action.source not in (BANK, DISCARDS):
            return [f"#{slug('offer', action.source, action.train)}", "#back"]
    return ["#back"]


def _first_rotation(lay: actions.LayTile) -> int:
    """The lowest that looks the same, as the legal actions have it."""

    def look(rotation: int) -> object:
        turned = face(lay.hex, lay.tile, rotation)
        return turned.paths, frozenset(turned.stop_edges)

    return next(rotation for rotation in range(6) if look(rotation) == look(lay.rotation))
