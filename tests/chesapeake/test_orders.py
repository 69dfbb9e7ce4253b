import pytest

from spieltisch.chesapeake.actions import Bid, BuyShare, Pass, Pay
from spieltisch.chesapeake.components import OFF_THE_RAILS
from spieltisch.chesapeake.orders import (
    BuyUntilFloated,
    Cause,
    Lapse,
    PassRound,
    RaiseUpTo,
    RunAndPay,
    explain,
    follow,
    is_possible,
    possible_orders,
)
from tests.chesapeake.positions import (
    PASS,
    bid,
    buy_private,
    buy_train,
    new,
    play,
    sell,
    walkthrough,
)

FULFILLED = Lapse(Cause.FULFILLED)


class Given:
    """An order, given at the match's present position."""

    def __init__(self, match, seat, order):
        assert is_possible(order, match.state, seat)
        self.match, self.seat, self.order, self.since = match, seat, order, len(match.steps) - 1

    def after(self, *actions):
        play(self.match, *actions)
        return follow(self.order, self.seat, self.match.steps[self.since :])

    def words_after(self, *actions):
        return explain(self.after(*actions), self.match.players)


def buy(corporation):
    return BuyShare(corporation, "ipo")


def start(corporation):
    return {"type": "start_corporation", "corporation": corporation, "par": 70}


def third_stock_round(corporations=None, **changes):
    """Seat 2 is to act."""
    return walkthrough(83, corporations, **{"cash": (500,) * 4} | changes)


def test_what_can_be_ordered_in_each_round():
    assert possible_orders(new().state, 1)[0] == RaiseUpTo("C-P", 45)
    assert possible_orders(walkthrough(14).state, 0) == [
        PassRound(),
        BuyUntilFloated("B&O"),
        BuyUntilFloated("LV"),
    ]
    assert possible_orders(walkthrough(36).state, 0) == [RunAndPay("B&O")]
    assert possible_orders(walkthrough(36).state, 1) == []
    assert not is_possible(RaiseUpTo("D&R", 50), new().state, 0)
    assert not is_possible(RaiseUpTo("CV", 10**30), new().state, 0)


def test_a_pass_waits_for_its_turn_ignores_plain_purchases_and_ends_with_the_round():
    given = Given(third_stock_round(), 3, PassRound())
    assert given.after() is None
    assert given.after(buy("B&O")) == Pass()
    assert given.after(PASS, PASS, PASS) is None
    assert given.after(PASS) == FULFILLED


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (sell("C&O", 2), "S3 sells 2 C&O shares for $140."),
        (start("SRR"), "S3 starts the SRR at $70 and pays $140."),
    ],
)
def test_a_pass_lapses_at_news(action, words):
    assert Given(third_stock_round(), 3, PassRound()).words_after(action) == words


def test_ones_own_sale_is_no_news():
    assert Given(third_stock_round(), 2, PassRound()).after(sell("C&O", 1)) == Pass()


def test_a_pass_lapses_when_a_rival_draws_level_and_could_go_ahead():
    def rival_buys(holdings):
        match = third_stock_round({"PRR": {"holdings": holdings, "ipo": 100 - sum(holdings)}})
        return Given(match, 1, PassRound()), buy("PRR")

    given, purchase = rival_buys((0, 40, 30, 0))
    assert given.words_after(purchase).endswith("for $95, and could take your presidency.")
    for safe in [(0, 40, 20, 0), (0, 50, 40, 0)]:
        given, purchase = rival_buys(safe)
        assert given.after(purchase) is None
    given, purchase = rival_buys((0, 30, 30, 0))
    assert given.words_after(purchase) == "S3 becomes president of the PRR."


def test_a_pass_lapses_when_its_owner_must_sell():
    match = third_stock_round({"C&O": {"holdings": (0, 0, 70, 0), "ipo": 30}})
    assert "must sell" in Given(match, 2, PassRound()).words_after()


def test_a_corporation_is_bought_until_it_floats():
    given = Given(play(third_stock_round(), start("SRR")), 2, BuyUntilFloated("SRR"))
    for _share in range(4):
        assert given.after(PASS, PASS, PASS) == buy("SRR")
        last = given.after(buy("SRR"))
    assert last == FULFILLED


def test_buying_lapses_when_the_cash_runs_out():
    match = play(third_stock_round(cash=(500, 500, 200, 500)), start("SRR"))
    words = Given(match, 2, BuyUntilFloated("SRR")).words_after(PASS, PASS, PASS)
    assert words == "That costs $70, and you have $60."


def test_off_the_rails_the_order_ends_the_turn_after_its_purchase():
    match = play(third_stock_round(edition=OFF_THE_RAILS), start("SRR") | {"par": 67})
    assert Given(match, 2, BuyUntilFloated("SRR")).after() == Pass()


def test_a_raise_bids_the_least_it_can_up_to_its_ceiling():
    given = Given(new(), 0, RaiseUpTo("C-P", 55))
    assert given.after() == Bid("C-P", 45)
    assert given.after(bid("C-P", 45), PASS, PASS) is None
    assert given.after(PASS, bid("C-P", 50), buy_private("D&R", 15)) == Bid("C-P", 55)
    assert given.after(bid("C-P", 55)) is None
    assert given.after(bid("C-P", 60)) == Lapse(Cause.CEILING)


def test_a_raise_ends_with_the_sale_and_waits_out_another_contest():
    match = play(new(), bid("C-P", 45), bid("C-P", 50))
    winner, late = Given(match, 1, RaiseUpTo("C-P", 90)), Given(match, 2, RaiseUpTo("C-P", 90))
    elsewhere = Given(match, 0, RaiseUpTo("CV", 300))
    assert late.after(buy_private("D&R", 20)) == Lapse(Cause.NO_LONGER_OPEN)
    assert (match.to_act, elsewhere.after()) == (0, None)
    assert winner.after(PASS) == FULFILLED


def test_a_run_order_runs_the_best_routes_and_pays_and_leaves_the_rest():
    given = Given(walkthrough(66), 0, RunAndPay("B&O"))
    assert given.after() is None
    run = given.after(PASS)
    assert [route.stops for route in run.routes] in (
        [(("H6", 0), ("F8", 0))],
        [(("F8", 0), ("H6", 0))],
    )
    assert given.after(run) == Pay()
    assert given.after(Pay()) is None
    assert given.words_after(buy_train("3", 180)) == "Phase 3 begins."


def test_a_run_order_ends_with_the_presidency():
    match = third_stock_round({"C&O": {"holdings": (30, 0, 30, 0), "ipo": 40}})
    words = Given(match, 2, RunAndPay("C&O")).words_after(sell("C&O", 1))
    assert words == "S1 becomes president of the C&O."
