from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import DiscardTrain, Pass
from tests.chesapeake.positions import (
    PASS,
    buy_private,
    buy_train,
    listed,
    play,
    refused,
    walkthrough,
)

STARTED = {"par": 95, "price": 105, "cell": (2, 5), "president": 0, "floated": True}


def lay(hex_id, tile, rotation, private=None):
    return {
        "type": "lay_tile",
        "hex": hex_id,
        "tile": tile,
        "rotation": rotation,
        "private": private,
    }


def owning(private):
    """The B&O is about to lay its second tile."""
    return walkthrough(65, privates={private: "B&O"})


def test_a_pair_of_tiles_must_join_and_cannot_be_interrupted():
    match = owning("C-P")
    assert refused(match, lay("H2", "8", 0, "C-P")) == "C58"
    match.play(lay("I3", "9", 2, "C-P"))
    assert {(form["hex"], form["private"]) for form in listed(match, "lay_tile")} == {("H2", "C-P")}
    assert refused(match, PASS) == refused(match, lay("F8", "X1", 0)) == "C58"
    play(match, lay("H2", "9", 2, "C-P"), lay("F8", "X1", 0))
    assert match.view(0).round.turn.step == "station"


def test_the_canal_gives_a_free_station_that_need_not_name_it():
    match = play(owning("C&OC"), lay("D2", "57", 1, "C&OC"))
    assert refused(match, buy_private("D&R", 10)) == "C59"
    match.play({"type": "place_station", "hex": "D2", "stop": 0})
    view = match.view(0)
    assert (view.stations["B&O"][-1], view.corporations["B&O"].treasury) == (("D2", 0), 790)


def test_a_private_without_tiles_lays_none():
    assert refused(owning("D&R"), lay("K3", "1", 0, "D&R")) == "C57"


def test_a_weaker_run_is_accepted_but_a_pass_is_not():
    match = walkthrough(67)
    assert refused(match, PASS) == "C68"
    assert rules.forced(match.state) is None
    match.play({"type": "run", "routes": []})
    assert (match.view(0).round.turn.step, match.view(0).corporations["B&O"].price) == (
        "trains",
        80,
    )


def test_discards_are_asked_in_order_but_a_record_may_give_any():
    full = {"trains": ("3", "3", "4")}
    match = walkthrough(69, {"PRR": full, "C&O": full}, phase="4", new_trains=("5", "D"))
    match.play(buy_train("5", 500))
    assert (match.to_act, match.view(None).discarding) == (1, ("PRR", "C&O"))
    assert rules.forced(match.state) is None
    assert (
        refused(match, DiscardTrain("C&O", "3"))
        == refused(match, DiscardTrain("PRR", "5"))
        == "C76"
    )
    match.advance(DiscardTrain("C&O", "4"), imported=True)
    match.play(DiscardTrain("PRR", "3"))
    assert match.view(None).discards == ("3", "4")
    assert match.view(None).privates == {}


def test_a_trade_in_is_paid_by_the_treasury_at_its_own_price():
    bo = {"trains": ("5", "6"), "treasury": 700}
    match = walkthrough(69, {"B&O": bo}, phase="6", new_trains=("6", "D"))
    trade = {"type": "buy_train", "train": "D", "price": 700, "trade_in": "5"}
    assert refused(match, buy_train("6", 630)) == "C72"
    assert (
        refused(match, trade | {"price": 699}) == refused(match, trade | {"trade_in": "4"}) == "C74"
    )
    view = play(match, trade).view(None)
    assert (view.phase, view.discards, view.new_trains) == ("D", ("5",), ("6", "D"))


def test_a_track_step_with_no_tile_to_lay_is_a_forced_pass():
    def first_turn_of_the_srr(treasury):  # whose home is on water
        match = walkthrough(35, {"SRR": STARTED | {"treasury": treasury}})
        return play(match, PASS).state

    assert rules.forced(first_turn_of_the_srr(39)) == Pass()
    assert rules.forced(first_turn_of_the_srr(40)) is None
