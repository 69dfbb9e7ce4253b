from pathlib import Path
from xml.etree import ElementTree

import pytest

import spieltisch
from spieltisch.salamanca.components import CARD_VALUES
from spieltisch.salamanca.drawing import cards
from spieltisch.salamanca.drawing.board import contents, outline
from spieltisch.salamanca.drawing.land import SCENES, SOIL, scenery
from spieltisch.salamanca.drawing.pieces import initials, screen
from tests.salamanca.positions import ANN, BEN, board, turn_of

GAMES = Path(__file__).parent / "games"


def test_every_picture_that_a_drawing_uses_is_in_it():
    drawing = spieltisch.load(GAMES / "023.json")._repr_svg_()
    others = [*map(cards.card, CARD_VALUES), cards.back(), screen(0)]
    others += [scenery(kind, (True,) * 8, scene) for kind in SOIL for scene in range(SCENES)]
    root = ElementTree.fromstring(f"<g>{drawing}{''.join(others)}</g>")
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


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        (["Ann", "ben"], ["A", "B"]),
        (["Ann", "alex", "Cleo"], ["An", "Al", "C"]),
        (["Maria", "Marco", "Max"], ["Mi", "Mc", "Mx"]),
        (["Ann", "Anna", "Anne"], ["An", "Aa", "Ae"]),
        (["A", "a", "A.", "Ab"], ["A", "Aa", "Ab", "Ac"]),
    ],
)
def test_pieces_take_a_second_letter_where_names_start_alike(names, marks):
    assert initials(names) == marks


def shores(picture, cell, **plagues):
    """How many of the cell's four sides its soil ends at."""
    drawn = contents(turn_of(ANN, board(picture, **plagues)).view(None))[cell]
    return ElementTree.fromstring(f"<g>{drawn}</g>").find("path").get("d").count("C")


def test_land_joins_up_where_it_counts():
    assert shores("l1 w2 / CA", "a1") == 2
    assert shores("l1 f1 / MO", "a1") == 4
    assert shores("CA CA / l1", "a1") == 3
    assert shores("l1 w2", "a1", locust="b1") == shores("l1 w2", "b1", locust="b1") == 4
    assert shores("l1 w2", "a1", rat="b1") == 3
    assert shores(".. " * 8 + "l1 / l1", "i1") == 4


def test_an_outline_leaves_out_shared_edges():
    assert outline(["a1", "b1"]).count("M") == 6
    assert outline(["i1", "a2"]).count("M") == 8
