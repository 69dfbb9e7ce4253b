from pathlib import Path
from xml.etree import ElementTree

import spieltisch
from spieltisch.salamanca.drawing.board import contents, outline
from spieltisch.salamanca.drawing.pieces import initials
from tests.salamanca.positions import ANN, BEN, board, turn_of

GAMES = Path(__file__).parent / "games"


def test_every_picture_that_a_drawing_uses_is_in_it():
    root = ElementTree.fromstring(spieltisch.load(GAMES / "023.json")._repr_svg_())
    used = {element.get("href") for element in root.iter() if "href" in element.attrib}
    assert "#sal-tile-castle" in used
    assert used <= {f"#{element.get('id')}" for element in root.iter()}


def test_a_building_shows_its_squire_conde_plague_and_value():
    match = turn_of(ANN, board("CA l3 w2", ruin="a1"), {"a1": ANN}, {"a1": BEN})
    cell = ElementTree.fromstring(f"<g>{contents(match.view(None))['a1']}</g>")
    pictures = [use.get("href") for use in cell.iter("use")]
    assert pictures == ["#sal-tile-castle", "#sal-ruin", "#sal-squire", "#sal-conde"]
    assert list(cell.itertext()) == ["A", "5", "B"]


def test_names_stay_text():
    names = ["<script>alert(1)</script>", '& "李" \'']
    root = ElementTree.fromstring(spieltisch.new("salamanca", names)._repr_svg_())
    assert set(names) <= set(root.itertext())
    assert not [element for element in root.iter() if element.tag.endswith("script")]


def test_pieces_are_numbered_when_two_names_start_alike():
    assert initials(["Ann", "ben"]) == ["A", "B"]
    assert initials(["Ann", "alex", "Cleo"]) == ["1", "2", "3"]


def test_an_outline_leaves_out_shared_edges():
    assert outline(["a1", "b1"]).count("M") == 6
    assert outline(["i1", "a2"]).count("M") == 8
