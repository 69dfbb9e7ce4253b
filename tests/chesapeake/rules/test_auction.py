import pytest

import spieltisch
from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import Pass
from tests.chesapeake.positions import PASS, bid, buy_private, listed, new, play, refused


def test_the_lowest_and_the_highest_bid_are_listed_and_any_between_is_accepted():
    match = play(new(), bid("CV", 300), PASS, PASS)
    assert [form["price"] for form in listed(match, "bid", private="C-P")] == [45, 500]
    assert [form["price"] for form in listed(match, "bid", private="CV")] == [305, 800]
    match.play(bid("C-P", 125))
    assert match.view(0).round.bids[-1].price == 125


@pytest.mark.parametrize(("only_first", "price"), [(False, 35), (True, 40)])
def test_a_later_private_drops_in_price_unless_the_option_is_on(only_first, price):
    match = new(discount_first_private_only=only_first)
    play(match, buy_private("D&R", 20), PASS, PASS, PASS)
    view = match.view(1)
    assert listed(match, "buy_private") == [buy_private("C-P", price)]
    assert (view.cash[0], view.new_trains.count("2")) == (785, 6)
    assert refused(match, buy_private("C-P", 75 - price)) == "C6"


def test_a_later_private_that_drops_to_nothing_goes_to_the_next_player_with_priority_after():
    match = play(new(), buy_private("D&R", 20), *[PASS] * 3 * 8)
    view = match.view(None)
    assert view.privates == {"D&R": 0, "C-P": 1}
    assert (view.cash[1], view.worth[1], view.to_act, view.priority) == (800, 840, 2, 2)
    assert (view.phase, view.round.discount) == ("3", 0)


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_random_bot_gets_through_an_auction_in_which_no_price_drops(seats):
    for seed in range(10):
        match, bot = (
            new(seats, discount_first_private_only=True),
            spieltisch.bot("random", seed=seed),
        )
        while match.snapshot()["round"] == "auction":
            match.play(bot.choose(match.view(match.to_act)))
            assert len(match.steps) < 2000


def test_off_the_rails_exports_nothing_in_the_auction():
    match = play(new(off_the_rails=True), buy_private("D&R", 20), PASS, PASS, PASS)
    assert match.view(None).new_trains.count("2") == 5


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        (bid("D&R", 25), "C6"),
        (buy_private("C-P", 40), "C5"),
        (bid("Erie", 100), "C5"),
        ({"type": "set_par", "corporation": "LV", "par": 70}, "C5"),
        ({"type": "accept"}, "C73"),
    ],
)
def test_what_the_opening_turn_refuses(action, rule):
    assert refused(new(), action) == rule


def test_a_contest_allows_nothing_else():
    match = play(new(), bid("C-P", 45), bid("C-P", 50), buy_private("D&R", 20))
    assert match.to_act == 0
    assert refused(match, bid("CV", 205)) == refused(match, buy_private("C-P", 40)) == "C10"
    assert refused(match, bid("D&R", 25)) == "C5"


def test_a_player_with_no_free_cash_has_nothing_to_decide():
    match = play(new(), bid("CV", 800))
    assert rules.forced(match.state) is None
    assert rules.forced(play(match, bid("B&S", 55), bid("C-P", 45)).state) == Pass()
