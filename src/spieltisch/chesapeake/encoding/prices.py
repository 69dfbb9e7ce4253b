"""Action numbers for prices between the lowest and the highest. They follow the plain ones."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from spieltisch.chesapeake.actions import Bid, BuyPrivate, BuyTrain
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.encoding import forms
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.encoding import Numbered

KEPT = (1, 40, 60, 80, 100)
"""What a buyer holds back: a dollar with which to trade again, or the cost of stations or track."""
FUNDED = ("3", "4", "5", "6", "D")
"""The new trains that a seller may be given the money for."""
ROUND_SUMS = (*range(20, 200, 20), *range(200, 1001, 100))
RAISES = (5, 10, 20, 40)

_RUNGS: dict[type, tuple[str | int, ...]] = {
    BuyTrain: (*(f"keep {kept}" for kept in KEPT), *(f"fund {t}" for t in FUNDED), *ROUND_SUMS),
    BuyPrivate: ("face value",),
    Bid: tuple(f"lowest + {more}" for more in RAISES),
}
FORMS = forms.FORMS.copy()
_FIRST_RUNG: dict[int, int] = {}
"""By the number of the highest price."""
for _highest, _action in forms.AT_HIGHEST.items():
    _FIRST_RUNG[_highest] = len(FORMS)
    FORMS += [forms.form_of(_action, rung) for rung in _RUNGS[type(_action)]]


def numbered(view: ChesapeakeView) -> Numbered:
    """Of the rungs that come to the same price, the first has it."""
    found: dict[int, Any] = dict(zip(*forms.numbered(view), strict=True))
    for number in [number for number in found if number in _FIRST_RUNG]:
        lowest, highest, taken = found[number - 1], found[number], set()
        for rung, price in enumerate(_prices(view, lowest), start=_FIRST_RUNG[number]):
            if lowest.price < price < highest.price and price not in taken:
                taken.add(price)
                found[rung] = replace(lowest, price=price)
    return Numbered([*found], [*found.values()])


def _prices(view: ChesapeakeView, lowest: BuyTrain | BuyPrivate | Bid) -> Iterable[int]:
    """What each of `_RUNGS` comes to."""
    if isinstance(lowest, Bid):
        return [lowest.price + more for more in RAISES]
    if isinstance(lowest, BuyPrivate):
        return [PRIVATES[lowest.private].face_value]
    state = view.state
    buyer, seller = state.operating, state.corporations[lowest.source]
    lacking = [state.edition.train[train].price - seller.treasury for train in FUNDED]
    rounded_up = [amount + -amount % 10 for amount in lacking]
    return [*(buyer.treasury - kept for kept in KEPT), *rounded_up, *ROUND_SUMS]
