from itertools import combinations
from xml.etree import ElementTree

import pytest

from spieltisch.chesapeake.board import face
from spieltisch.chesapeake.components import TILES
from spieltisch.chesapeake.drawing import draw
from spieltisch.chesapeake.drawing.geometry import room, towards
from spieltisch.chesapeake.drawing.layout import SLOT, layout
from spieltisch.chesapeake.runs import best_run_of
from tests.chesapeake.positions import new, walkthrough

SVG = "{http://www.w3.org/2000/svg}"


def printed_on(match, hex_id):
    root = ElementTree.fromstring(match._repr_svg_())
    return [text.text for text in root.findall(f".//*[@id='art-{hex_id}']//{SVG}text")]


def test_the_empty_map_has_names_homes_costs_and_blocks():
    match = new()
    assert sorted(printed_on(match, "H6")) == ["30", "40", "B&O", "Baltimore", "OO"]
    assert sorted(printed_on(match, "D2")) == ["80", "Berlin", "C&OC"]
    assert sorted(printed_on(match, "L2")) == ["100", "40", "60", "80", "New York"]


def test_a_tile_covers_the_cost_and_a_sale_to_a_corporation_lifts_the_block():
    match = walkthrough(83, privates={"C-P": "B&O", "B&S": 3})
    assert sorted(printed_on(match, "F8")) == ["30", "DC", "Washington", "X1"]
    assert printed_on(match, "H2") == []
    assert printed_on(match, "F4") == ["B&S"]


def test_each_route_is_one_line_with_its_own_colour_and_dash():
    state = walkthrough(83).state
    routes = best_run_of(state, "B&O").routes * 4
    groups = ElementTree.fromstring(draw(state, routes[:4])).findall(".//*[@class='route']")
    assert len({under.get("stroke") for under, _over in groups}) == 4
    assert len({over.get("stroke-dasharray") for _under, over in groups}) == 4
    assert all(under.get("d").count("M") == 1 for under, _over in groups)


@pytest.mark.parametrize("tile", TILES)
def test_track_joins_its_edges_and_stops_and_cities_keep_apart(tile):
    for rotation in range(6):
        shown = face("F8", tile, rotation)
        plan = layout(shown)
        ends = [end for curve in plan.curves for end in (curve.start, curve.end)]
        touched = {edge for edge in range(6) if any(abs(end - towards(edge)) < 0.1 for end in ends)}
        assert touched == shown.edges
        for (edge, stop), spur in plan.spurs.items():
            assert edge in shown.stop_edges[stop]
            assert (spur.start, spur.end) == pytest.approx((towards(edge), plan.stops[stop]))
        spots = [spot for slots in plan.slots for spot in slots]
        assert all(room(spot) >= SLOT - 2 for spot in spots)
        assert all(abs(one - other) >= 2 * SLOT - 0.1 for one, other in combinations(spots, 2))
