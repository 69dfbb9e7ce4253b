"""What the screen says before a move, about the map, and in the log."""

from spieltisch.chesapeake.actions import (
    BuyPrivate,
    Pass,
    Run,
    SellShares,
)
from spieltisch.core.language import using_language
from spieltisch.web.screens.chesapeake.screen import SCREEN
from tests.chesapeake.positions import PASS, bid, new, play, walkthrough
from tests.web.screens.chesapeake_page import Page, words


def warning(match, action):
    return SCREEN.warning(Page(match).scene, action)


def test_only_the_highest_bid_ties_up_cash():
    match = play(new(3), bid("C-P", 45), bid("C-P", 50), bid("CV", 300), bid("B&S", 55))
    assert "Ben : free cash $750 / $800" in words(Page(match).controls)
    field = Page(match).after("consider-CV")["bid-CV-price"]
    assert (field["min"], field["max"]) == ("305", "750")


def test_the_last_pass_of_the_auction_says_what_follows():
    match = play(new(3), PASS, PASS)
    assert Page(match).button("move-pass") == "Pass the D&R gets $5 cheaper"
    match = play(new(3), BuyPrivate("D&R", 20), PASS)
    assert Page(match).button("move-pass") == "Pass"
    assert Page(play(match, PASS)).button("move-pass") == (
        "Pass privates pay a train is exported the C-P gets $5 cheaper"
    )


def test_a_purchase_shows_its_cost_and_the_float():
    page = Page(walkthrough(22)).after("holdings-BO")
    assert page.button("buy-BO-ipo") == "Buy from the IPO for $95 floats with $950"
    assert page["buy-BO-pool"]["data-rule"] == "C23"


def test_a_sale_shows_the_new_price_and_president_and_warns():
    match = walkthrough(47, {"B&O": {"holdings": (30, 20, 0, 0)}})
    page = Page(match).after("holdings-BO")
    assert page.button("sell-BO-1") == "Sell 1 for $85 price $85 → $80"
    assert page.button("sell-BO-2") == "Sell 2 for $170 S2 becomes president price $85 → $75"
    assert warning(match, SellShares("B&O", 1)) is None
    assert "S2 president of the B&O" in warning(match, SellShares("B&O", 2))


def test_a_tile_shows_its_cost_and_the_change_in_revenue():
    page = Page(walkthrough(65))
    assert page.drawing.prompt == "B&O (S1): lay a tile, or pass"
    held = page.after("hex-F8")
    [lay] = [element["id"] for element in held.elements if element["id"].startswith("lay-")]
    assert held.button(lay) == "Lay tile X1 costs nothing best run $0 → $60"


def test_hexes_that_take_no_tile_say_why():
    page = Page(walkthrough(36))
    rules = {name: page[f"hex-{name}"].get("data-rule") for name in ("G7", "H6", "G5", "B8", "L2")}
    assert rules == {"G7": None, "H6": "C47", "G5": "C55", "B8": "C52", "L2": "C47"}


def test_hexes_speak_their_content_and_connections():
    page = Page(walkthrough(67))
    assert page["hex-G7"]["aria-label"] == "G7: yellow tile 9, track from F8 to H6"
    assert page["hex-H6"]["aria-label"] == (
        "H6 Baltimore: city with 1 slot worth $30 with track to G7, station of B&O, "
        "city with 1 slot worth $30 with track to I5, water $40"
    )
    assert page["hex-D2"]["aria-label"] == (
        "D2 Berlin: no track, city with 1 slot, mountain $80, blocked by the C&OC"
    )


def test_only_a_run_below_the_best_is_warned_of():
    match = walkthrough(67)
    assert Page(match).button("move-run") == "Run for $60 the best run"
    assert warning(match, match.legal_actions()[0]) is None
    assert warning(match, Run(())) == "This run earns $0, but $60 is possible."


def test_paying_and_withholding_show_who_gets_what():
    page = Page(walkthrough(68))
    assert "S1 +$36 S2 +$6" in words(page.controls)
    assert page.button("move-pay") == "Pay out $6 a share price $85 → $95"
    assert page.button("move-withhold") == "Withhold treasury $870 → $930 price $85 → $80"


def test_ending_a_turn_with_no_train_is_warned_of():
    assert "The B&O has no train" in warning(walkthrough(37), Pass())
    assert warning(walkthrough(38), Pass()) is None
    assert warning(walkthrough(36), Pass()) is None


def test_a_train_or_an_export_that_starts_a_phase_says_what_rusts():
    match = walkthrough(69, new_trains=("4", "5", "D"), phase="3")
    rusts = "rusts the 2-trains (PRR ×2, B&O, C&O ×2, LV)"
    assert Page(match).button("train-4-bank").endswith(f"starts phase 4 train limit 3 {rusts}")
    assert f"the first 4-train goes after this set: starts phase 4, {rusts}" in Page(match).panel(
        "trains"
    )


def test_a_forced_purchase_shows_the_shortfall_and_the_sale_that_covers_it():
    poor = {"B&O": {"trains": (), "treasury": 10}}
    page = Page(walkthrough(69, poor))
    assert "Shortfall : $109." in words(page.controls)
    assert "covers" not in page.button("sell-BO-1")
    assert page.button("sell-BO-2").startswith("Sell 2 for $190 covers the shortfall")
    assert page["move-declare_bankruptcy"]["data-rule"] == "C82"


def test_log_lines_point_at_their_places():
    match = walkthrough(68)
    lines = filter(None, (SCREEN.log_line(e, match.players) for e in match.view(None).events))
    places = {line.text: sorted(line.places) for line in lines}
    assert places["B&O lays tile 9 (NE–SW) on G7 towards Washington"] == ["G7"]
    assert list(places.values())[-1] == ["F8", "G7", "H6"]


def test_in_german():
    with using_language("de"):
        page = Page(walkthrough(69))
        assert page.drawing.prompt == "B&O (S1): Kaufe einen Zug oder passe"
        assert page.button("train-3-bank") == "3er-Zug für 180 $ kaufen noch 6 beginnt Phase 3"
        assert page["hex-G7"]["aria-label"] == "G7: gelbes Plättchen 9, Gleis von F8 nach H6"
