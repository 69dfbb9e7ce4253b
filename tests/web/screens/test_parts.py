"""A page is not sent a part whose digest it has, so the digest must settle the HTML."""

from collections import Counter, defaultdict
from pathlib import Path

import pytest
from markupsafe import Markup

import spieltisch
from spieltisch.core.language import LANGUAGES, using_language
from spieltisch.web.markup.parts import Part
from spieltisch.web.screens.base import Scene
from spieltisch.web.screens.chesapeake.screen import SCREEN as CHESAPEAKE
from spieltisch.web.screens.salamanca.screen import SCREEN as SALAMANCA
from tests.chesapeake.moments import whole

SALAMANCA_GAME = Path(__file__).parents[2] / "salamanca" / "games" / "009.json"
GAMES = {
    "salamanca": (SALAMANCA, lambda: spieltisch.load(SALAMANCA_GAME)),
    "18chesapeake": (CHESAPEAKE, lambda: whole("ches-2p-19")),
}


@pytest.fixture
def drawings(monkeypatch):
    """By digest, each HTML with how often it came out. Every part is drawn afresh."""
    found, afresh = defaultdict(Counter), Part.draw

    def noted(part):
        html = afresh(part)
        found[part.digest][html] += 1
        return html

    monkeypatch.setattr(Part, "__html__", noted)
    return found


def seen(screen, match, seat):
    drawing = screen.draw(Scene(match.view(seat), deciding=seat == match.to_act))
    always = [panel.draw() for panel in drawing.panels if panel.place != "over"]
    return drawing.board, drawing.controls, *always


def unsettled(drawings):
    return [list(outcomes) for outcomes in drawings.values() if len(outcomes) > 1]


@pytest.mark.parametrize("name", GAMES)
def test_parts_with_equal_digests_have_equal_html(name, drawings):
    screen, load = GAMES[name]
    game = load()
    for start in range(0, len(game.steps) - 3, len(game.steps) // 12):
        for played in range(start, start + 3):
            for seat, language in zip((0, 1, None), [*LANGUAGES, "en"], strict=True):
                with using_language(language):
                    list(map(Markup, seen(screen, game.at(played), seat)))
    assert sum(outcomes.total() > 1 for outcomes in drawings.values()) > 50
    assert unsettled(drawings) == []


def test_where_one_drawing_serves_all_who_wait_each_would_have_got_the_same():
    def whole_drawing(view):
        drawing = CHESAPEAKE.draw(Scene(view, deciding=False))
        panels = [(one.key, one.title, Markup(one.draw())) for one in drawing.panels]
        html = Markup(drawing.board), Markup(drawing.controls)
        return drawing.prompt, html, panels, drawing.stage, drawing.focus, drawing.taps_board

    game, shared, apart = GAMES["18chesapeake"][1](), 0, 0
    for played in [*range(6), *range(6, len(game.steps), 17), len(game.steps) - 1]:
        views = [game.at(played).view(seat) for seat in (0, 1, None)]
        first, *others = map(whole_drawing, views)
        if CHESAPEAKE.is_same_for_all(views[0]):
            assert others == [first, first]
            shared += 1
        else:
            apart += others != [first, first]
    assert shared > 10
    assert apart


def test_a_part_that_reads_more_than_its_inputs_is_found(drawings):
    outside = iter("ab")
    for _time in range(2):
        Markup(Part(lambda: next(outside)))
    assert unsettled(drawings) == [["a", "b"]]


@pytest.mark.parametrize("name", GAMES)
def test_nothing_is_drawn_for_a_waiting_page_until_it_is_asked_for(name, drawings):
    screen, load = GAMES[name]
    game = load()
    for played in range(0, len(game.steps), 7):
        parts = seen(screen, game.at(played), None)
        assert all(isinstance(part, Part) for part in parts if part)
    assert not drawings
