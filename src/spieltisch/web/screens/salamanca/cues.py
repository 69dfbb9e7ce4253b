"""Events as `motion.js` shows them. Every seat gets the same, so none tells a card or a total."""

from typing import Any

from spieltisch.core.values import Event
from spieltisch.salamanca import events
from spieltisch.salamanca.components import SPACES
from spieltisch.salamanca.drawing import cards, pieces
from spieltisch.salamanca.drawing.svg import use


def cue(event: Event) -> dict[str, Any] | None:
    match event:
        case events.RoundStarted(tiles=tiles) if tiles:
            return {"kind": "refill", "spaces": list(SPACES[: len(tiles)])}
        case events.CardPlayed(seat, value):
            return {"kind": "card", "seat": seat, "value": value}
        case events.StackTaken(seat, space, tiles):
            return {"kind": "take", "seat": seat, "space": space, "tiles": list(tiles)}
        case events.TileLaid(seat, tile, cell):
            return {"kind": "lay", "seat": seat, "tile": tile, "cell": cell}
        case events.EstateSold(cell=cell, building=building, removed=removed):
            return {"kind": "sale", "cell": cell, "tile": building, "cells": list(removed)}
        case events.Paid(seat, amount, _reason, cells):
            return {"kind": "coins", "seat": seat, "amount": amount, "cells": list(cells)}
        case events.CondePlaced(seat=seat, cell=cell, origin=origin):
            return _piece("conde", pieces.conde(seat), seat, cell, origin)
        case events.PlaguePlaced(seat=seat, plague=plague, cell=cell, origin=origin):
            return _piece("plague", use(plague), seat, cell, origin)
        case events.CardDrawn(seat, opponent):
            return {"kind": "swap", "giver": opponent, "seat": seat, "picture": cards.back()}
        case events.CardGiven(seat, opponent):
            return {"kind": "swap", "giver": seat, "seat": opponent, "picture": cards.back()}
        case events.GameEnded():
            return {"kind": "end"}
    return None


def _piece(kind: str, picture: str, seat: int, cell: str, origin: str | None) -> dict[str, Any]:
    return {"kind": kind, "picture": picture, "seat": seat, "cell": cell, "origin": origin}
