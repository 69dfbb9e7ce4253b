"""The B&O, led by seat 0, is buying trains in phase 3 with $690."""

import pytest

from spieltisch.chesapeake.events import Payment
from spieltisch.chesapeake.state import Offer
from tests.chesapeake.positions import (
    PASS,
    buy_private,
    buy_train,
    listed,
    play,
    refused,
    walkthrough,
)

ACCEPT, DECLINE = {"type": "accept"}, {"type": "decline"}


@pytest.fixture
def match():
    return walkthrough(70)


def test_an_offer_waits_for_the_seller_and_moves_nothing(match):
    before = match.snapshot()
    match.play(buy_private("C-P", 60))
    assert match.to_act == 2
    assert match.view(None).offer == Offer("private", "C-P", 60, "B&O", 2)
    assert match.snapshot() == before
    assert [action.as_dict() for action in match.legal_actions()] == [ACCEPT, DECLINE]
    assert refused(match, PASS) == "C56"
    assert refused(match, ACCEPT, seat=0) is None


def test_an_accepted_private_changes_hands(match):
    match.play(buy_private("C-P", 60))
    assert Payment("B&O", 2, 60, "private", "C-P") in match.play(ACCEPT)
    view = match.view(None)
    assert (view.privates["C-P"], view.corporations["B&O"].treasury) == ("B&O", 630)
    assert (view.to_act, view.offer) == (0, None)


def test_an_accepted_train_changes_hands(match):
    match.play(buy_train("2", 1, "LV"))
    assert match.to_act == 3
    corporations = play(match, ACCEPT).view(None).corporations
    assert (corporations["B&O"].trains, corporations["B&O"].treasury) == (("2", "2", "3"), 689)
    assert (corporations["LV"].trains, corporations["LV"].treasury) == ((), 621)


def test_after_a_refusal_only_a_higher_price_may_be_offered_for_that_item(match):
    before = match.snapshot()
    play(match, buy_train("2", 100, "C&O"), DECLINE, buy_private("C-P", 80), DECLINE)
    assert (match.to_act, match.snapshot()) == (0, before)
    assert refused(match, buy_train("2", 100, "C&O")) == "C73"
    assert refused(match, buy_private("C-P", 80)) == "C56"
    assert [form["price"] for form in listed(match, "buy_train", source="C&O")] == [101, 690]
    assert [form["price"] for form in listed(match, "buy_train", source="LV")] == [1, 690]
    assert not listed(match, "buy_private", private="C-P")


def test_a_refusal_is_forgotten_with_the_turn(match):
    play(match, buy_private("C-P", 80), DECLINE, PASS, PASS)
    assert match.snapshot()["active"] == "LV"
    assert buy_private("C-P", 20) in listed(match, "buy_private")


def test_a_player_on_both_sides_is_not_asked(match):
    match.play(buy_private("B&OR", 200))
    assert (match.to_act, match.view(0).cash[0]) == (0, 261)


def test_stopping_the_game_drops_an_open_offer(match):
    scores = match.scores
    play(match, buy_private("C-P", 60), {"type": "end_game"})
    assert (match.is_over, match.scores, match.view(None).offer) == (True, scores, None)


def test_no_corporation_buys_the_cv():
    assert refused(walkthrough(70, privates={"CV": 3}), buy_private("CV", 200)) == "C56"
