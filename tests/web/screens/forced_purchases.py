"""What the screen tells a president who lacks the money for a train can be done."""

from spieltisch.chesapeake.actions import BuyTrain, DeclareBankruptcy, SellShares
from spieltisch.chesapeake.rules import apply, emergency, legal_actions
from spieltisch.chesapeake.state import OperatingRound
from spieltisch.web.screens.chesapeake.pointers import control_id
from spieltisch.web.screens.chesapeake.screen import SCREEN
from tests.web.screens.chesapeake_page import Page


def is_short(state):
    deciding = isinstance(state.round, OperatingRound) and not (state.offer or state.discarding)
    return deciding and emergency.must_buy(state) and emergency.shortfall(state) > 0


def legal(state, kind):
    return [action for action in legal_actions(state) if isinstance(action, kind)]


def sales_pay(state):
    """Whether selling the most of one corporation after another brings the bank's train."""
    while sales := legal(state, SellShares):
        state = apply(state, max(sales, key=lambda sale: sale.count))[0]
    return any(action.source not in state.corporations for action in legal(state, BuyTrain))


def offers(state, unasked=False):
    """The buttons for other corporations' trains; `unasked`, those that need no consent."""
    return {
        control_id(action).replace(f"train-{action.train}", "offer") + f"-{action.train}"
        for action in legal(state, BuyTrain)
        if action.source in state.corporations and not (unasked and apply(state, action)[0].offer)
    }


def check(match):
    page, state = Page(match), match.state
    prompt, own, pays = page.drawing.prompt, offers(state, unasked=True), sales_pay(state)
    sales = {sale: apply(state, sale)[0] for sale in legal(state, SellShares)}
    assert ("of yours" in prompt) == bool(own)
    assert ("bankrupt" in prompt) == bool(legal(state, DeclareBankruptcy)) == (not pays)
    assert ("can cover it" in page.controls) == pays
    assert ("make an offer" in prompt) == bool(offers(state) and not own and not pays)
    opens = not offers(state) and any(map(offers, sales.values()))
    assert ("sell shares" in prompt) == (pays or opens)

    live = [e["id"] for e in page.elements if {"data-move", "data-draft"} & e.keys()]
    live = [name for name in live if "aria-disabled" not in page[name]]
    ways = [own, set(map(control_id, sales))] if pays else [own, offers(state) - own]
    for way in ways:
        assert set(live[: len(way)]) == way
        live = live[len(way) :]
    assert pays or live[0] == "move-declare_bankruptcy"

    for sale, after in sales.items():
        warning, closed = SCREEN.warning(page.scene, sale) or "", offers(state) - offers(after)
        assert ("rules out" in page.button(control_id(sale))) == bool(closed)
        assert ("cannot bring enough" in warning) == (not sales_pay(after))
        assert ("rules out" in warning) == bool(closed & own if sales_pay(after) else closed)


def check_every_forced_purchase(match):
    for played, step in enumerate(match.steps):
        if is_short(step.state):
            check(match.at(played))
