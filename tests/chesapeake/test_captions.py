"""Nothing that is printed on the map lies on track, measured in the SVG itself."""

import re
from collections import defaultdict
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest

from spieltisch.chesapeake.board import Board, face, upgrades
from spieltisch.chesapeake.components import HEXES, PRIVATES
from spieltisch.chesapeake.drawing import draw_map
from spieltisch.chesapeake.drawing.geometry import centre
from spieltisch.chesapeake.routing.positions import read_positions
from spieltisch.chesapeake.wording.names import place_name
from spieltisch.core.language import LANGUAGES, using_language
from tests.shared import shared

SVG = "{http://www.w3.org/2000/svg}"
BLOCKERS = {hex_id: private.id for private in PRIVATES.values() for hex_id in private.blocks}
STEPS = np.linspace(0, 1, 30)


def points(data):
    return [complex(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", data)]


def along(data):
    """Points on a path of cubic curves."""
    return np.concatenate([along_stroke(stroke) for stroke in data.split("M")[1:]]).ravel()


@cache
def along_stroke(stroke):
    p = np.array(points(stroke))[:, None]
    a, b, c, d, t = p[:-1:3], p[1::3], p[2::3], p[3::3], STEPS
    return (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d


def box(element):
    """Its middle, half its width and height, the radius of its corners, and its direction."""
    figure = {key: float(v) for key, v in element.attrib.items() if re.fullmatch(r"-?[\d.]+", v)}
    if element.tag == "circle":
        radius = figure["r"]
        return complex(figure["cx"], figure["cy"]), complex(radius, radius), radius, 1
    corner = complex(figure["x"], figure["y"])
    if element.tag == "rect":
        half = complex(figure["width"], figure["height"]) / 2
        return corner + half, half, figure["rx"], 1
    size = figure.get("font-size", 11)
    tilt = re.match(r"rotate\((-?\d+)|", element.get("transform", ""))[1] or 0
    half = complex(figure["textLength"] / 2, 0.4 * size)
    return corner - 0.35j * size, half, 0, np.exp(1j * np.radians(int(tilt)))


def distance(shape, spots):
    middle, half, radius, way = shape
    local = (spots - middle) / way
    beyond = np.maximum(abs(local.real) - half.real + radius, 0)
    return np.hypot(beyond, np.maximum(abs(local.imag) - half.imag + radius, 0)).min() - radius


def rim(shape):
    middle, half, radius, way = shape
    round_ = np.exp(2j * np.pi * np.arange(0.5, 24) / 24)
    core = np.sign(round_.real) * (half.real - radius) + 1j * np.sign(round_.imag) * (
        half.imag - radius
    )
    corners = core + radius * round_
    sides = corners[:, None] + (np.roll(corners, 1) - corners)[:, None] * STEPS
    return middle + way * sides.ravel()


def is_caption(element):
    is_badge = element.tag == "circle" and element.get("stroke-width") == ".8"
    return is_badge or element.tag == "rect" or element.get("class") in ("name", "label", "number")


@cache
def measured(markup):
    """A hex's captions, and those that meet each other, a stop or a spike. Most hexes recur."""
    art = ElementTree.fromstring(markup)
    others = [rim(box(e)) for e in art.findall("circle") if not is_caption(e)]
    others += [np.array(points(e.get("d"))) for e in art.findall("*[@class='spike']")]
    captions = {ElementTree.tostring(e): box(e) for e in art if is_caption(e)}
    crowded = []
    for caption, shape in captions.items():
        if any(distance(shape, other) <= 0 for other in others):
            crowded.append(caption)
        others.append(rim(shape))
    return points(art.get("transform"))[0], captions, crowded


def faults(svg):
    data, width = re.search(r'class="rail" d="([^"]*)"[^>]* stroke-width="([\d.]+)"', svg).groups()
    track, found, hexes = along(data), [], re.findall(r'(<g id="art-(\w+)".*?</g>)', svg)
    assert len(hexes) > 30
    for markup, hex_id in hexes:
        middle, captions, crowded = measured(markup)
        near = np.append(track[abs(track - middle) < 70] - middle, 99)
        on_track = [c for c, shape in captions.items() if distance(shape, near) < float(width) / 2]
        found += [(hex_id, caption) for caption in (*on_track, *crowded)]
    return found


def drawn(board, phase="2"):
    blockers = {hex_id: name for hex_id, name in BLOCKERS.items() if hex_id not in board.tiles}
    return draw_map(board, phase, blockers, title="")


def boards_with_every_tile():
    """Between them they have all that can lie on any hex with a stop, and on one without."""
    layers = defaultdict(dict)
    for hex_id in [*(printed.id for printed in HEXES.values() if printed.stops), "C7"]:
        faces = [face(hex_id, None, 0)]
        for shown in faces:
            faces += [new for new in upgrades(shown) if new not in faces]
        for layer, shown in enumerate(faces[1:]):
            layers[layer][hex_id] = shown.tile, shown.rotation
    return [Board(tiles, {}) for tiles in ({}, *layers.values())]


def test_no_caption_lies_on_track_on_any_recorded_board():
    positions = list(read_positions(shared("chesapeake/routes/positions.jsonl").read_bytes()))
    assert len(positions) > 300
    for position in positions:
        board = Board(position.tiles, position.stations)
        assert faults(drawn(board, position.phase)) == [], position.name


def test_every_tile_has_room_for_all_its_captions():
    for board in boards_with_every_tile():
        svg = drawn(board)
        assert faults(svg) == []
        arts = {art.get("id"): art for art in ElementTree.fromstring(svg).iter(f"{SVG}g")}
        for hex_id, shown in board.faces.items():
            said = [text.text for text in arts.get(f"art-{hex_id}", ()) if text.text]
            printed, has_revenue = HEXES[hex_id], shown.stops and shown.edges
            wanted = [shown.tile, shown.label, has_revenue and shown.stops[0].value("yellow")]
            if not shown.tile:
                wanted += [printed.terrain and printed.terrain.cost, BLOCKERS.get(hex_id)]
            assert {str(words) for words in wanted if words} <= set(said), shown
            if printed.name and len(shown.edges) < 6:
                assert place_name(hex_id) in " ".join(said), shown


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_empty_map_has_every_name_in_either_language(language):
    with using_language(language):
        svg = drawn(Board({}, {}))
        names = [place_name(printed.id) for printed in HEXES.values() if printed.name]
    said = "".join(e.text for e in ElementTree.fromstring(svg).iterfind(".//*[@class='name']"))
    assert sorted(said.replace(" ", "")) == sorted("".join(names).replace(" ", ""))
    assert faults(svg) == []


def test_a_name_across_track_is_found():
    svg = drawn(Board({"E3": ("57", 1)}, {}))
    moved = centre("E3") + 15j
    place = f"translate({round(moved.real, 1):g},{round(moved.imag, 1):g})"
    shifted = re.sub(r'(?<=id="art-E3" transform=")[^"]*', place, svg)
    assert any(b"Hagerstown" in caption for _hex, caption in faults(shifted))
