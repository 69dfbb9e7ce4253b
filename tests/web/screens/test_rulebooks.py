"""The figures here were worked out from the numbered rules, apart from the engine."""

import re

import pytest

from spieltisch.catalog import GAMES
from spieltisch.chesapeake.state import Options
from spieltisch.salamanca.components import CONDE_LIMIT
from spieltisch.salamanca.options import PUBLISHED
from spieltisch.web.screens.chesapeake.rulebook import examples as railroads
from spieltisch.web.screens.registry import screen_for
from spieltisch.web.screens.salamanca.rulebook import examples as estates
from tests.web.screens.books import changes, drawn, example, numbers, words

SALAMANCA, CHESAPEAKE = "salamanca", "18chesapeake"
each_game = pytest.mark.parametrize("game", [SALAMANCA, CHESAPEAKE])
each_language = pytest.mark.parametrize("language", ["en", "de"])
OFF_THE_RAILS = {"off_the_rails": True}


def all_changed(game):
    return {name: value for change in changes(game) for name, value in change.items()}


@each_language
@pytest.mark.parametrize(
    ("name", "options", "figures"),
    [
        ("estate", {}, [1, 2, 1, 4, 6]),
        ("sharing", {}, [6, 8]),
        ("turn", {}, [6, 5]),
        ("sale", {}, [8, 5, 7, 3]),
        ("conde", {}, [6, 7]),
        ("plagues", {}, [10, 6, 10, 6, 10, 5, 10, 7]),
        ("income", {}, [2, 1, 5]),
        ("income", {"income_count": "per_estate"}, [4, 1, 5]),
        ("income", {"income_basis": "estate"}, [2, 1, 7, 2]),
    ],
)
def test_salamancas_examples(name, options, figures, language):
    assert example(drawn(SALAMANCA, language=language, **options), name) == figures


@pytest.mark.parametrize(
    ("seats", "options", "order", "caption"),
    [
        (3, {}, "Bruno Ana Carmen", "Bruno’s 5 goes first. Carmen has the last"),
        (5, {"five_first": "if_lowest"}, "Ana Diego Bruno Carmen Elena", "ranks like any other"),
        (2, {"five_first": "if_lowest"}, "Bruno Ana", "because no card is lower. Ana has"),
        (2, {"two_player_cards": 2}, "Bruno Ana Bruno Ana", "goes first. Ana has"),
    ],
)
def test_the_example_of_turn_order_has_the_tables_cards(seats, options, order, caption):
    text = words(drawn(SALAMANCA, seats=seats, **options))
    assert re.search(f"Turn order ?{order} (Bruno’s|A lower)", text)
    assert caption in text


def test_the_conde_example_shows_both_sides_of_the_limit():
    position = estates.Examples(3, PUBLISHED).conde
    assert position["a1"].conde == estates.BRUNO
    assert position["a1"].value == CONDE_LIMIT < position["a2"].value


@each_language
@pytest.mark.parametrize(
    ("name", "seats", "options", "figures"),
    [
        ("auction", 4, {}, [45, 50, 55, 55]),
        ("auction", 2, OFF_THE_RAILS, [45, 50, 55, 55]),
        ("floating", 4, {}, [80, 160, 30, 30, 800]),
        ("floating", 4, OFF_THE_RAILS, [82, 164, 30, 20, 820]),
        ("floating", 2, {}, [80, 240, 40, 20, 800]),
        ("sale", 4, {}, [75, 2, 150, 65]),
        ("sale", 2, OFF_THE_RAILS, [76, 1, 76, 71]),
        ("market", 4, {}, [80, 85, 75, 75, 85]),
        ("market", 4, OFF_THE_RAILS, [82, 90, 76, 76, 90]),
        ("town", 4, {}, [20, 30, 10, 60]),
        ("blocked", 4, {}, [130, 30, 40, 70, 30, 30, 60]),
        ("dividend", 4, {}, [75, 80, 30, 30, 60, 24, 6, 12, 65, 70, 60, 60]),
        ("dividend", 2, OFF_THE_RAILS, [76, 80, 30, 30, 60, 24, 6, 30, 71, 76, 60, 66]),
        ("forced", 4, {}, [630, 190, 440, 408]),
        # $600, less the D&R and four shares, plus its income twice and the dividend.
        ("worth", 4, {}, [294, 4, 70, 20, 594, 732]),
    ],
)
def test_18chesapeakes_examples(name, seats, options, figures, language):
    assert example(drawn(CHESAPEAKE, "rulebook", seats, language, **options), name) == figures


def test_what_the_examples_from_the_lessons_say_is_so():
    examples = railroads.Examples(4, Options(off_the_rails=True))
    blocked, town, forced = examples.blocked_run, examples.town_run, examples.forced_purchase
    board = blocked.state.board
    assert blocked.corporation == "C&O" and board.holders["F8", 0] == ("B&O",)
    assert "F8" in board.reach("C&O").hexes and ("H6", 1) not in board.station_sites("C&O")
    assert board.free_slots(("F8", 0)) == 0
    assert [[hex_id for hex_id, _ in town.stops(r)] for r in town.routes] == [["E3", "F2", "G3"]]
    train = forced["train"]
    assert train.price == examples.opening.edition.train[train.train].price
    assert forced["cash"] < train.contribution == train.price - forced["treasury"]


@pytest.mark.parametrize(
    ("game", "kind", "seats", "options", "phrases"),
    [
        (SALAMANCA, "rulebook", 3, {}, ["deal 6 to each", "other 2 go back", "lasts for 20"]),
        (SALAMANCA, "rulebook", 3, {"short_deck": True}, ["2 × each of 1 to 7, and 1 × the 8"]),
        (SALAMANCA, "rulebook", 5, {}, ["5 spaces, A to E", "If you hold no other"]),
        (
            SALAMANCA,
            "aid",
            2,
            PUBLISHED.as_dict(),
            ["4 cards", "1 × 1–8", "4 display", "15 rounds"],
        ),
        (CHESAPEAKE, "aid", 5, {}, ["$8,000", "cash $480", "limit 13", "4 $300 5 3 2 green 2"]),
        (CHESAPEAKE, "aid", 2, OFF_THE_RAILS, ["$12,000", "3 × its par", "D $1,100 ∞ 2 3 gray 4"]),
        (CHESAPEAKE, "rulebook", 2, {}, ["of 30%, and 7 shares", "of 20%, and 8 shares"]),
    ],
)
def test_figures_follow_the_table(game, kind, seats, options, phrases):
    text = words(drawn(game, kind, seats, **options))
    assert [phrase for phrase in phrases if phrase not in text] == []


@each_game
@each_language
@pytest.mark.parametrize("kind", ["rulebook", "aid"])
def test_every_option_changes_the_text(game, kind, language):
    texts = [words(drawn(game, kind, 2, language, **options)) for options in [{}, *changes(game)]]
    assert len(set(texts)) == len(texts)


@each_game
def test_both_languages_have_the_same_figures_chapters_and_links(game):
    for seats in GAMES[game].rules.seats:
        for options in ({}, all_changed(game)):
            english, german = (drawn(game, "rulebook", seats, c, **options) for c in ("en", "de"))
            assert numbers(words(english)) == numbers(words(german))
            marks = r'<h[23]|<li>|<figure| id="[\w-]+"|<a [^>]*>'
            assert re.findall(marks, english) == re.findall(marks, german)
            targets = re.findall(r' id="([\w-]+)"', english)
            assert len(targets) == len(set(targets))
            assert set(re.findall(r'<a href="#([\w-]+)"', english)) <= set(targets)


@each_game
def test_no_figure_is_typed_into_the_text(game):
    templates = sorted((screen_for(game).folder / "rulebook" / "templates").iterdir())
    assert templates
    for template in templates:
        source = template.read_text(encoding="utf-8")
        messages = re.findall(r'_\("(.*?)"[,)]', source)
        prose = re.sub(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", "", source, flags=re.DOTALL)
        typed = re.findall(r"\d+(?!\d|xx)", " ".join([re.sub("<[^>]*>", "", prose), *messages]))
        assert typed == [], template.name
