"""Positions with a plainly right answer, from the walkthrough."""

import pytest

import spieltisch
from spieltisch.chesapeake.actions import (
    Accept,
    Bid,
    BuyPrivate,
    BuyShare,
    BuyTrain,
    Decline,
    LayTile,
    Pass,
    Pay,
    PlaceStation,
    SellShares,
    Withhold,
)
from spieltisch.chesapeake.judge import JUDGE
from tests.chesapeake.positions import PASS, bid, buy_private, buy_train, new, play, walkthrough

every_level = pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
thinking_levels = pytest.mark.parametrize("level", ["normal", "hard", "expert"])
LATE = {"phase": "5", "new_trains": ("5", "6", "6", "D"), "privates": {}}


def move(level, match):
    return spieltisch.bot(level, seed=1).choose(match.view(match.to_act))


@every_level
def test_a_train_is_not_sold_for_a_dollar_but_a_private_is_at_its_top_price(level):
    assert move(level, play(walkthrough(76), buy_train("3", 1, "B&O"))) == Decline()
    assert move(level, play(walkthrough(76), buy_private("C&OC", 40))) == Decline()
    assert move(level, play(walkthrough(76), buy_private("C&OC", 160))) == Accept()


@every_level
def test_a_spare_2_train_goes_for_a_fortune(level):
    assert move(level, play(walkthrough(76), buy_train("2", 600, "PRR"))) == Accept()


@thinking_levels
def test_a_cheap_bid_is_contested_but_not_at_any_price(level):
    match = play(new(4), bid("B&OR", 105), bid("C&OC", 150), bid("B&S", 100), bid("B&OR", 110))
    play(match, buy_private("D&R", 20), buy_private("C-P", 40))
    assert move(level, match) == Bid("B&OR", 115)
    assert move(level, play(match, bid("B&OR", 250))) == Pass()


@thinking_levels
def test_the_b_and_o_builds_towards_washington_and_takes_a_station_there(level):
    assert move(level, walkthrough(36)) == LayTile("G7", "9", 1)
    assert move(level, walkthrough(66)) == PlaceStation("F8", 0)
    view = walkthrough(36).view(0)
    assert (
        spieltisch.bot(level, seed=1).explain(view, LayTile("G7", "9", 1))
        == "This track heads for Washington."
    )


@thinking_levels
def test_a_private_goes_to_its_owners_corporation_at_the_top_price(level):
    match = walkthrough(70)
    while match.state.turn.corporation == "B&O":
        match.play(move(level, match))
    assert BuyPrivate("B&OR", 200) in match.actions[70:]


@thinking_levels
def test_revenue_is_withheld_if_that_buys_a_permanent_train_and_never_at_the_very_end(level):
    short = {"B&O": {"trains": ("3",), "treasury": 450}}
    assert move(level, walkthrough(68, short, **LATE)) == Withhold()
    assert move(level, walkthrough(68, short, **LATE, bank_broken=True)) == Pay()


@thinking_levels
def test_a_sisters_spare_train_saves_the_presidents_pocket(level):
    corporations = {
        "B&O": {"trains": (), "treasury": 20},
        "PRR": {"trains": ("5", "5"), "president": 0, "holdings": (60, 0, 0, 0), "treasury": 0},
    }
    action = move(level, walkthrough(69, corporations, **LATE))
    assert isinstance(action, BuyTrain) and action.source == "PRR"


@thinking_levels
def test_a_doomed_corporation_is_handed_over_and_shunned(level):
    late = LATE | {"phase": "6", "new_trains": ("D",)}
    shell = {"trains": (), "treasury": 0}
    match = walkthrough(47, {"B&O": shell | {"holdings": (40, 30, 0, 0), "ipo": 30}}, **late)
    action = move(level, match)
    assert isinstance(action, SellShares) and action.corporation == "B&O"
    match = walkthrough(47, {"B&O": shell | {"holdings": (50, 10, 0, 0), "ipo": 40}}, **late)
    assert move(level, play(match, PASS)) != BuyShare("B&O", "ipo")


def test_plain_blunders_rank_last():
    def leads(view, *actions):
        found = spieltisch.analyse(view, also=actions, effort=0.25).candidates
        return [next(each.lead for each in found if each.action == action) for action in actions]

    washington, idle = leads(walkthrough(65).view(0), LayTile("F8", "X1", 0), Pass())
    assert washington > idle + 50
    view = play(walkthrough(76), buy_train("3", 1, "B&O")).view(0)
    sold, kept = leads(view, Accept(), Decline())
    assert kept > sold
    fair, wild = leads(new(4).view(0), Bid("B&OR", 105), Bid("B&OR", 400))
    assert fair > wild + 200


def test_the_reasons_against_a_second_share_of_a_shell_name_the_danger():
    late = LATE | {"phase": "6", "new_trains": ("6", "D")}
    shell = {"trains": (), "treasury": 1, "holdings": (50, 10, 0, 0), "ipo": 40}
    match = play(walkthrough(47, {"B&O": shell}, cash=(300, 300, 0, 0), **late), PASS)
    view = match.view(match.to_act)
    kept, bought = JUDGE.compare(view, [Pass(), BuyShare("B&O", "ipo")], 1)
    assert kept.chance > bought.chance
    assert JUDGE.reasons(view, kept, bought)[0] == (
        f"The B&O has no train and $1. If you hold 2 shares, {view.players[0]} can hand it to you,"
        " and its train would cost you about $630."
    )


def test_a_pass_that_is_worse_is_not_called_wise():
    view = walkthrough(65).view(0)
    found = spieltisch.analyse(view, also=[Pass()], effort=0.25).candidates
    (idle,) = [each for each in found[1:] if each.action == Pass()]
    assert JUDGE.explain(view, Pass()) not in idle.reasons
    assert idle.reasons[-1].endswith("worse off against the others.")
