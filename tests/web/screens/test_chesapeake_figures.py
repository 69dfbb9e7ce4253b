"""The figures that an experienced player wants in sight, and where a phone's screen goes."""

import html
import re

import pytest
from markupsafe import Markup

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.actions import Bid, BuyShare, BuyTrain, LayTile, Pay, Run
from spieltisch.chesapeake.components import CHARTERS
from spieltisch.chesapeake.events import (
    DividendPaid,
    OperatingRoundStarted,
    RevenueWithheld,
    RoundStarted,
    TurnStarted,
)
from spieltisch.chesapeake.state import OperatingRound
from spieltisch.web.screens.chesapeake import recent
from spieltisch.web.screens.chesapeake.markup import short_names
from spieltisch.web.screens.chesapeake.pointers import slug
from spieltisch.web.screens.chesapeake.screen import SCREEN
from tests.chesapeake.moments import before, whole
from tests.chesapeake.positions import new, walkthrough
from tests.web.screens.chesapeake_page import Page, words

GAME = "ches-4p-52"


def panel(match, key):
    return str(Markup(next(p for p in Page(match).drawing.panels if p.key == key).draw()))


def row(markup, name):
    found = re.search(f'<tr id="{name}".*?</tr>', markup, re.DOTALL)[0]
    return [words(cell) for cell in re.findall("<td.*?</td>", found)]


def test_a_row_has_price_par_treasury_last_revenue_and_trains():
    assert row(Page(walkthrough(23)).holdings, "holdings-BO")[:5] == ["95", "95", "950", "", ""]
    assert row(Page(walkthrough(38)).holdings, "holdings-BO")[:5] == ["85", "95", "870", "(0)", "2"]
    assert row(Page(walkthrough(70)).holdings, "holdings-BO")[:5] == [
        "95",
        "95",
        "690",
        "60",
        "2 3",
    ]


def test_through_a_whole_game_the_rows_have_the_order_of_the_turns_and_the_last_revenues():
    game, last, rounds = whole(GAME), {}, []
    for played, step in enumerate(game.steps):
        for event in step.events:
            if isinstance(event, OperatingRoundStarted):
                rounds.append(turns := [])
            elif isinstance(event, TurnStarted):
                turns.append(event.corporation)
            elif isinstance(event, DividendPaid | RevenueWithheld):
                last[event.corporation] = event.revenue, isinstance(event, DividendPaid)
        view = game.at(played).view(None)
        order = recent.operating_order(view)
        assert sorted(order) == sorted(CHARTERS)
        assert recent.last_revenues(view) == last
        if isinstance(view.round, OperatingRound):
            assert order[: len(turns) + len(view.round.waiting)] == [*turns, *view.round.waiting]
        elif not any(isinstance(event, RoundStarted) for event in step.events):
            prices = [view.corporations[n].price for n in order if view.corporations[n].floated]
            assert prices == sorted(prices, reverse=True)
    assert len(rounds) > 10

    match = before(GAME, Pay, nth=40)
    shown = re.findall('id="holdings-([A-Z]+)"', Page(match).holdings)
    assert shown == list(map(slug, recent.operating_order(match.view(None))))[: len(shown)]


def test_the_sheet_has_each_rounds_revenue_and_the_sums():
    assert "No corporation has operated" in panel(new(), "revenues")
    sheet = panel(walkthrough(70), "revenues")
    names = [html.unescape(name) for name in re.findall("ch-marker[^>]*>([^<]*)", sheet)]
    rows = re.findall('<tr id="(revenues-[^"]*)"', sheet)
    assert [
        (name.removeprefix("revenues-"), row(sheet, name)[names.index("B&O")]) for name in rows
    ] == [
        ("21", "60"),
        ("11", "(0)"),
        ("paid", "60"),
        ("withheld", "0"),
    ]

    sheet, events = panel(whole(GAME), "revenues"), whole(GAME).view(None).events
    for name, kind in (("paid", DividendPaid), ("withheld", RevenueWithheld)):
        total = sum(int(cell.replace(",", "")) for cell in row(sheet, f"revenues-{name}"))
        assert total == sum(event.revenue for event in events if isinstance(event, kind)) > 0


def test_a_marker_stands_on_its_price_in_the_market():
    match = before(GAME, Pay, nth=40)
    cells = [words(cell).split() for cell in re.findall("<td.*?</td>", panel(match, "market"))]
    shown = {name: int(price) for price, *markers in cells for name in markers}
    assert shown == {c.id: c.price for c in match.state.corporations.values() if c.par}


def test_markers_have_the_colours_of_their_stations():
    styles = (SCREEN.folder / "static/chesapeake/pieces.css").read_text()
    for name in CHARTERS:
        found = re.findall("#[0-9a-f]+", re.search(rf"\.ch-{slug(name)} {{.*", styles)[0])
        assert (*found, "#ffffff")[:2] == drawing.colours(name)


def test_a_tile_has_its_number_on_its_button_and_its_name_above():
    page = Page(walkthrough(36)).after("hex-G7")
    assert all(page.button(f"tile-G7-{tile}").endswith(f"{tile} ∞") for tile in "789")
    assert "G7: tile 9 (NE–SW)" in words(page.controls)


def test_every_frame_lies_under_the_track():
    board = str(Markup(Page(before(GAME, LayTile, nth=30)).drawing.board))
    under, over = board.split('id="map-track"')
    for frame in ("data-place", "ch-target", "ch-halo"):
        assert frame in under
        assert frame not in over


@pytest.mark.parametrize(
    ("kind", "stage"),
    [(Bid, "controls"), (BuyShare, "holdings"), (Run, "board"), (BuyTrain, "holdings")],
)
def test_the_screen_goes_to_the_decision(kind, stage):
    assert Page(before(GAME, kind)).drawing.stage == stage


def test_the_map_goes_to_the_reach_the_run_and_the_last_move():
    building = Page(walkthrough(65)).drawing
    lays = {lay.hex for lay in walkthrough(65).legal_actions() if isinstance(lay, LayTile)}
    assert (set(building.focus), building.taps_board) == (lays, True)
    assert sorted(Page(walkthrough(67)).drawing.focus) == ["F8", "G7", "H6"]
    assert Page(walkthrough(65), deciding=False).drawing.focus == ["H6"]
    watching = Page(walkthrough(66), deciding=False).drawing
    assert (watching.focus, watching.taps_board) == (["F8"], False)


def test_short_names_stay_apart():
    names = ["Ann", "Maximiliane", "Alexandra", "Alexander", "Player A1", "Player B1"]
    assert short_names(names) == ["Ann", "Maxi", "Al…a", "Al…r", "Pl5", "Pl6"]
