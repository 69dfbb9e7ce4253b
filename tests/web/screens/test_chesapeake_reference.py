import re

import pytest
from django.utils.html import strip_tags

import spieltisch
from spieltisch.chesapeake.components import TILES
from spieltisch.chesapeake.events import Payment
from spieltisch.core.language import using_language
from spieltisch.web.screens.chesapeake.lessons import story
from spieltisch.web.screens.chesapeake.panels import flows, reference


def part(match, element, tag="details", language="en"):
    with using_language(language):
        html = reference(match.view(None))
    found = re.search(rf'<{tag} id="{element}".*?</{tag}>', html, re.S)[0]
    return " ".join(strip_tags(re.sub(r"<svg.*?</svg>", "", found).replace("<", " <")).split())


def test_every_payment_of_a_game_follows_an_arrow():
    match = story.after(len(story.ACTIONS))
    events = match.view(None).events
    paid = sum(event.amount for event in events if isinstance(event, Payment))
    shown = re.findall(r"So far \$([\d,]+)", part(match, "reference-money"))
    assert sum(int(total.replace(",", "")) for total in shown) == paid
    assert flows(events)["player", "corporation"] >= 440


def test_the_walkthrough_moves_money_to_a_player_only_for_the_private():
    words = part(story.after(83), "reference-money")
    assert re.search(r"Corporations to players\. [^$]+ \$200\.", words)
    assert re.search(r"Players to corporations\. [^$]+ \$0\.", words)


@pytest.mark.parametrize(
    ("tile", "words"),
    [("57", "57 4 of 7 → 14 15"), ("X1", "X1 0 of 1 → X2"), ("915", "915 1 of 1")],
)
def test_tiles_left_and_what_they_become(tile, words):
    assert part(story.after(83), f"supply-{tile}", "li") == words


def test_every_tile_is_listed():
    html = reference(story.after(0).view(None))
    assert sorted(re.findall(r'id="supply-(\w+)"', html)) == sorted(TILES)


def test_the_figures_follow_the_edition():
    base = story.after(0)
    harsher = spieltisch.new("18chesapeake", ["A", "B"], options={"off_the_rails": True})
    assert "5-train $500 $450 D-train $900 $1,100" in part(base, "reference-1830")
    assert "5er-Zug 500 $ 450 $ D-Zug 900 $ 1.100 $" in part(base, "reference-1830", language="de")
    assert "D-train" not in part(harsher, "reference-1830")
    assert "4 $300 5 3 2 Green 2" in part(base, "reference-phases")
    assert "4 $300 3 3 2 Green 2" in part(harsher, "reference-phases")
    assert "exported" in part(base, "reference-order")
    assert "exported" not in part(harsher, "reference-order")
    assert "floats when 50%" in part(harsher, "reference-order")
