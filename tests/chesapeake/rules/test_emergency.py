"""The B&O, led by seat 0, has a route but no train and no money, and a 2-train costs $80."""

import pytest

from spieltisch.chesapeake.state import Options
from tests.chesapeake.positions import (
    PASS,
    buy_train,
    listed,
    play,
    refused,
    sell,
    walkthrough,
)

BANKRUPT = {"type": "declare_bankruptcy"}


def emergency(cash=0, pool_limit=False, train="2", **corporations):
    bo = {"trains": (), "treasury": 0, "holdings": (30, 30, 0, 0), "ipo": 40}
    return walkthrough(
        69,
        {"B&O": bo | corporations.pop("BO", {}), **corporations},
        cash=(cash, 0, 0, 0),
        new_trains=(train, "D"),
        options=Options(pool_limit_in_emergency=pool_limit),
    )


FULL_POOL = {"holdings": (20, 0, 0, 30), "pool": 50, "ipo": 0}


def test_without_the_option_a_forced_sale_may_overfill_the_pool():
    match = emergency(LV=FULL_POOL)
    assert refused(match, BANKRUPT) == "C82"
    play(match, sell("LV", 2), buy_train("2", 80))
    view = match.view(None)
    assert (view.corporations["LV"].pool, view.cash[0]) == (70, 2 * 65 - 80)


def test_with_the_option_a_full_pool_means_bankruptcy():
    match = emergency(pool_limit=True, LV=FULL_POOL)
    assert refused(match, sell("LV", 1)) == "C30"
    assert BANKRUPT in listed(match, "declare_bankruptcy")
    match.play(BANKRUPT)
    assert match.view(None).round.as_dict() == {
        "type": "over",
        "reason": "bankruptcy",
        "bankrupt": 0,
    }


def test_without_the_option_bankruptcy_sells_past_the_pool_limit():
    view = play(emergency(cash=7, train="5", LV=FULL_POOL), BANKRUPT).view(None)
    assert (view.corporations["LV"].pool, view.cash[0]) == (70, 0)
    assert view.worth[0] == 3 * 95 + 100


def test_an_overfull_pool_bars_sales_in_a_stock_round():
    match = walkthrough(83, {"C&O": {"holdings": (0, 0, 40, 0), "pool": 60, "ipo": 0}})
    assert refused(match, sell("C&O", 1)) == "C30"


def test_the_train_cannot_be_passed_and_the_presidency_must_stay():
    match = emergency()
    assert refused(match, PASS) == "C78"
    assert refused(match, sell("B&O", 1)) == refused(match, buy_train("2", 80)) == "C81"


def test_the_president_may_help_with_another_corporations_train_up_to_face_value():
    match = emergency(cash=500, BO={"treasury": 30})
    assert [form["price"] for form in listed(match, "buy_train", source="LV")] == [1, 80]
    assert refused(match, buy_train("2", 81, "LV")) == "C80"
    play(match, buy_train("2", 80, "LV"), {"type": "accept"})
    assert match.view(0).cash[0] == 450


def test_after_a_forced_sale_a_price_must_use_up_the_proceeds():
    match = play(emergency(LV=FULL_POOL), sell("LV", 2))
    assert [form["price"] for form in listed(match, "buy_train", source="LV")] == [66, 80]
    assert refused(match, buy_train("2", 65, "LV")) == "C80"


@pytest.mark.parametrize(("cash", "count"), [(79, 2), (80, 1)])
def test_only_a_record_may_sell_more_of_a_bare_presidency_than_is_needed(cash, count):
    bare = {"holdings": (20, 0, 0, 20), "president": 0, "ipo": 60}
    match = emergency(cash, LV=bare)
    assert refused(match, sell("LV", count)) == "C81"
    match.advance(sell("LV", count), imported=True)
    assert match.view(0).corporations["LV"].president == 3

    with_a_share = bare | {"holdings": (30, 0, 0, 20), "ipo": 50}
    assert refused(emergency(cash, LV=with_a_share), sell("LV", count), imported=True) == "C81"
