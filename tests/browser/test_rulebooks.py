"""The rulebooks and the player aids, on paper and on a screen."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE
from tests.web.screens.books import changes

GAMES = {"salamanca": 5, "18chesapeake": 6}
"""With their most players."""


# The site's own styles may catch a chapter by its id.
OUT_OF_PLACE = """() => [...document.querySelectorAll("article [id]:not(svg *)")]
  .filter((part) => getComputedStyle(part).position !== "static").map((part) => part.id)"""


def query(seats, *options):
    chosen = {name: str(value).lower() for change in options for name, value in change.items()}
    return urlencode({"seats": seats, **chosen})


def sheets(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize("language", ["en", "de"])
def test_an_aid_is_one_sheet_with_every_option(person, language):
    """Each option alone where room is shortest: in German, with two players, on US Letter."""
    page = person(language=language).page
    for game, most in GAMES.items():
        for change in changes(game) if language == "de" else []:
            page.goto(f"/rules/{game}/aid?{query(2, change)}")
            assert sheets(page, "Letter") == 1, (game, change)
        for chosen in (query(most), query(2, *changes(game))):
            page.goto(f"/rules/{game}/aid?{chosen}")
            assert [sheets(page, "A4"), sheets(page, "Letter")] == [1, 1], (game, chosen)


def test_a_rulebook_prints_on_a_few_sheets(person):
    page = person(language="de").page
    page.goto("/rules/salamanca/rulebook")
    assert 3 < sheets(page, "A4") <= 8


def test_a_small_phone_shows_all_of_them_even_with_large_text(person):
    ann = person(phone=True, language="de", dark=True)
    ann.page.set_viewport_size(SMALL_PHONE)
    for game, most in GAMES.items():
        for kind in ("rulebook", "aid"):
            ann.page.goto(f"/rules/{game}/{kind}?{query(most, *changes(game))}")
            expect(ann.find("h1")).to_be_in_viewport()
            assert ann.page.evaluate("[...document.images].every((image) => image.naturalWidth)")
            ann.page.evaluate("document.querySelectorAll('details').forEach((d) => d.open = true)")
            assert ann.page.evaluate(OUT_OF_PLACE) == []
            assert ann.serious_violations() == []
            for size in ("100%", "200%"):
                ann.page.evaluate("size => document.documentElement.style.fontSize = size", size)
                assert not ann.scrolls_sideways(), (game, kind, size)


def test_the_rulebook_follows_the_form_and_then_the_readers_choice(person):
    ann = person()
    ann.page.goto("/new/salamanca/")
    ann.page.check('[name="seats"][value="2"]')
    ann.page.get_by_label("As published").check()
    ann.page.goto(ann.find("#rulebook").get_attribute("href"))
    expect(ann.find(".heading")).to_contain_text("For 2 players · As published")
    assert ann.serious_violations() == []

    ann.press("#seats-4")
    expect(ann.find(".heading")).to_contain_text("For 4 players · As published")
    ann.press(".variant summary")
    ann.page.get_by_label("Start tiles").uncheck()
    ann.press("#apply")
    expect(ann.find(".heading")).to_contain_text("For 4 players · With options of your own")
    ann.press("#to-aid")
    expect(ann.find(".sheet")).to_contain_text("The start tiles stay in the box.")
    expect(ann.find(".sheet")).to_contain_text("if it is the lowest card")
