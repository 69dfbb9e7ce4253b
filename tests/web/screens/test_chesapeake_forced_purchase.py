"""Single forced purchases. `test_recorded_games.py` checks all of the recorded ones."""

from functools import cache

import pytest

import spieltisch
from spieltisch.chesapeake.actions import BuyTrain, DeclareBankruptcy, Decline, SellShares
from spieltisch.web.screens.chesapeake.screen import SCREEN
from tests.chesapeake.positions import play, walkthrough
from tests.shared import shared
from tests.web.screens.chesapeake_page import Page, words
from tests.web.screens.forced_purchases import check, legal, offers


@cache
def real(name):
    return spieltisch.load(shared(f"chesapeake/games/real/{name}.json"))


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
