"""Whatever the rules accept is listed, but for a price in between and a symmetric rotation."""

from collections import defaultdict
from itertools import product

import pytest
from msgspec.structs import replace

import spieltisch
from spieltisch.chesapeake import actions, rules
from spieltisch.chesapeake.board import face
from spieltisch.chesapeake.components import CHARTERS, MAX_STOPS, PRIVATES
from tests.chesapeake.recorded import KEPT, name_of

PARS = (67, 70, 71, 76, 80, 82, 90, 95, 100)
UNPRICED = [
    *(kind() for kind in actions.ACTION_TYPES if not kind.__struct_fields__),
    *map(actions.BuyShare, [*CHARTERS] * 2, ["ipo"] * 8 + ["pool"] * 8),
    *(actions.SellShares(*sale) for sale in product(CHARTERS, range(11))),
    *(actions.StartCorporation(*start) for start in product(CHARTERS, PARS)),
    *(actions.SetPar(*start) for start in product(CHARTERS, PARS)),
    *(actions.DiscardTrain(*discard) for discard in product(CHARTERS, MAX_STOPS)),
    *(
        actions.LayTile(hex_id, tile, rotation, private.id)
        for private in PRIVATES.values()
        for hex_id, tile, rotation in product(private.blocks, ["7", "8", "9", "57"], range(6))
    ),
]
PRICED = [
    *(kind(private, 0) for kind in (actions.Bid, actions.BuyPrivate) for private in PRIVATES),
    *(
        actions.BuyTrain(train, 0, s)
        for train in MAX_STOPS
        for s in ("bank", "discards", *CHARTERS)
    ),
    *(actions.BuyTrain("D", 0, "bank", train) for train in MAX_STOPS),
]


def look(action):
    if type(action) is not actions.LayTile:
        return action
    return (
        action.hex,
        action.tile,
        action.private,
        face(action.hex, action.tile, action.rotation).edges,
    )


def check_listing(state):
    legal = rules.legal_actions(state)
    accepted = {look(action) for action in UNPRICED if not rules.refusal(state, action)}
    assert accepted <= set(map(look, legal))
    listed = defaultdict(list)
    for action in legal:
        if hasattr(action, "price"):
            listed[replace(action, price=0)].append(action.price)
    for action in PRICED:
        ends = listed[action]
        near = {end + step for end in ends for step in (-5, -1, 1, 5)}
        for price in {1, 40, 80, 180, 300, 700} | near:
            if not rules.refusal(state, replace(action, price=price)):
                assert ends and min(ends) <= price <= max(ends)


@pytest.mark.parametrize("path", KEPT, ids=name_of)
def test_nothing_legal_is_missing_from_the_list(path):
    for step in spieltisch.load(path).steps[::9]:
        check_listing(step.state)
