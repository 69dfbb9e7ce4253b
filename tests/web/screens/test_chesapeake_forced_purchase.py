"""What the screen tells a president who lacks the money for a train can be done."""

from functools import cache

import pytest

import spieltisch
from spieltisch.chesapeake.actions import BuyTrain, DeclareBankruptcy, Decline, SellShares
from spieltisch.chesapeake.rules import apply, emergency, legal_actions
from spieltisch.chesapeake.state import OperatingRound
from spieltisch.web.screens.chesapeake.pointers import control_id
from spieltisch.web.screens.chesapeake.screen import SCREEN
from tests.chesapeake.positions import play, walkthrough
from tests.chesapeake.recorded import each_game, path_of
from tests.shared import shared
from tests.web.screens.chesapeake_page import Page, words


@cache
def real(name):
    return spieltisch.load(shared(f"chesapeake/games/real/{name}.json"))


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


@each_game
def test_every_forced_purchase_of_a_recorded_game(game):
    match = spieltisch.load(path_of(game))
    for played, step in enumerate(match.steps):
        if is_short(step.state):
            check(match.at(played))


def test_sales_that_fall_short_are_not_asked_for():
    match = real("ches-5p-1277").at(400)
    page = Page(match)
    assert page.drawing.prompt.endswith("buy a train from a corporation of yours, or go bankrupt")
    said = words(page.controls)
    assert "Shortfall : $719." in said
    assert "Selling shares brings only $610. Buy from your own: SRR 4 from $1" in said
    assert "You could buy the SRR’s 4-train" in SCREEN.warning(page.scene, DeclareBankruptcy())

    while sales := legal(match.state, SellShares):
        match.play(sales[-1])
        check(match)
    assert "offer-SRR-4" not in offers(match.state)


@pytest.mark.parametrize(
    ("holdings", "asked"),
    [
        ((30, 20, 0, 0), "sell shares to offer for a train, or go bankrupt"),
        ((20, 20, 0, 0), "only bankruptcy is left"),
    ],
)
def test_with_no_money_at_all(holdings, asked):
    poor = {"B&O": {"trains": (), "treasury": 0, "holdings": holdings}}
    match = walkthrough(69, poor, cash=(0, 0, 0, 0))
    assert Page(match).drawing.prompt == f"B&O (S1): {asked}"
    check(match)


def test_a_small_sale_that_drops_the_price_too_far_is_warned_of():
    match = walkthrough(69, {"B&O": {"trains": (), "treasury": 69}}, new_trains=("5", "D"))
    assert "leaves too little to sell" in Page(match).button("sell-BO-1")
    assert SCREEN.warning(Page(match).scene, SellShares("B&O", 4)) is None
    check(match)


def test_a_train_out_of_reach_gives_both_limits_of_its_price():
    page = Page(real("ches-3p-14377").at(315))
    assert page["offer-CO-5"]["data-tip"] == (
        "After that forced sale, the price must be at least $576. "
        "With the president's money, the price may not exceed $500."
    )
    match = play(walkthrough(70), BuyTrain("2", 690, "PRR"), Decline())
    tip = Page(match)["offer-PRR-2"]["data-tip"]
    assert tip.startswith("$690 has been declined") and tip.endswith("The B&O has only $690.")


def test_an_offer_opens_at_the_least_of_the_presidents_cash_and_says_how_much():
    page = Page(real("ches-3p-14377").at(315)).after("offer-NW-D")
    assert page["train-D-NW-price"]["value"] == "576"
    assert page.button("train-D-NW") == "Buy you add $336 of your own"
    page = Page(real("ches-5p-1277").at(400)).after("offer-SRR-4")
    assert (page["train-4-SRR-price"]["value"], page["train-4-SRR-price"]["max"]) == ("108", "181")


def test_bankruptcy_names_the_prices_that_fall():
    said = Page(real("ches-5p-1277").at(400)).button("move-declare_bankruptcy")
    assert said == "Declare bankruptcy C&A $70 → $65 PLE $70 → $60 PRR $65 → $55 ends the game"
