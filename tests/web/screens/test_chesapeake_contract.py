"""The optional parts of 18Chesapeake's screen: rounds, short runs and standing orders."""

from xml.etree import ElementTree

import pytest
from markupsafe import Markup

from spieltisch.chesapeake.actions import Pass, Run
from spieltisch.chesapeake.orders import PassRound, RaiseUpTo
from spieltisch.core.language import using_language
from spieltisch.web.screens.base import Shortfall
from spieltisch.web.screens.chesapeake.screen import SCREEN
from spieltisch.web.screens.orders import Ended
from tests.chesapeake.positions import new, walkthrough
from tests.web.screens.chesapeake_page import words


def test_rounds_have_short_names():
    with using_language("de"):
        names = list(filter(None, map(SCREEN.round_name, walkthrough(36).view(None).events)))
    assert names == ["Versteigerung", "Aktienrunde 1", "Betriebsrunde 1.1"]


def test_a_short_run_is_told_and_both_pictures_show_the_same_part_of_the_map():
    match, pictures = walkthrough(67), {"played": "/a", "best": "/b"}
    best = match.legal_actions()[0]
    short = Shortfall(67, "OR", "<Ann>", 60, match.view(None), Run(()), best, pictures, "")
    said = words(Markup(SCREEN.draw_shortfalls([short], True)))
    assert "B&O ( <Ann> ) · $60 missed As played: $0 The best run: $60" in said
    assert "Washington – Baltimore (2-train): $60" in said
    played, better = (SCREEN.picture_shortfall(short, which) for which in pictures)
    assert played != better
    assert len({ElementTree.fromstring(svg).get("viewBox") for svg in (played, better)}) == 1


def test_an_order_is_read_offered_until_it_stands_and_followed():
    orders, match = SCREEN.orders, walkthrough(22)
    view = match.view(match.to_act)
    assert orders.read({"type": "raise", "private": "CV", "ceiling": 300}) == RaiseUpTo("CV", 300)
    with pytest.raises(ValueError, match="ceiling"):
        orders.read({"type": "raise", "private": "CV"})
    assert 'name="order.ceiling"' in Markup(orders.draw(new(3).view(0), [], False))
    assert "give-pass" in Markup(orders.draw(view, [], False))
    assert "give-pass" not in Markup(orders.draw(view, [PassRound()], False))
    assert orders.follow(PassRound(), view.seat, match.steps[-1:], match.players) == Pass()
    low = orders.follow(RaiseUpTo("CV", 5), 0, new(3).steps, match.players)
    assert low == Ended("The next bid would be above your ceiling.")
