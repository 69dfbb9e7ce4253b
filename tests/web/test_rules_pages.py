"""The addresses of the rulebook, the player aid and the numbered rules."""

import re
from html import unescape

import pytest

import spieltisch
from spieltisch.salamanca.options import PUBLISHED
from spieltisch.web.screens.registry import screen_for
from spieltisch.web.tables.opening import HERE, open_game
from tests.web.screens.books import words
from tests.web.tables import Browser

each_game = pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])
each_language = pytest.mark.parametrize("language", ["en", "de"])


@pytest.mark.django_db
def test_a_table_leads_to_the_rules_for_its_players_and_options():
    match = spieltisch.new("salamanca", ["Ann", "Ben"], options=PUBLISHED.as_dict())
    table = Browser().get(f"/k/{open_game(match, [HERE, HERE]).host_token}").text
    for key in ("rulebook", "aid"):
        address = unescape(re.search(rf'href="(/rules/salamanca/{key}.*?)"', table)[1])
        text = words(Browser().get(address).text)
        assert "For 2 players · As published" in text, key
        assert "if it is the lowest card" in text, key


def test_the_choice_is_handed_from_page_to_page():
    page = Browser().get("/rules/18chesapeake/?seats=6&off_the_rails=true&from=mail").text
    address = unescape(re.search(r'id="to-aid" href="(.*?)"', page)[1])
    assert address == "/rules/18chesapeake/aid?seats=6&off_the_rails=true"
    assert "Bank $12,000 · starting cash $400" in words(Browser().get(address).text)


@pytest.mark.parametrize(
    "query", ["seats=9", "seats=", "seats=²", "five_first=<b>", "short_deck=1"]
)
def test_a_value_that_does_not_exist_is_named_and_the_rest_is_kept(query):
    response = Browser().get(f"/rules/salamanca/aid?start_tiles=true&{query}")
    text = words(response.text)
    assert response.status_code == 400
    assert re.search("does not exist for: (Players|The 5 goes first|Short deck)[.]", text)
    assert "For 3 players" in text and "The start tiles go on the board" in text


@each_game
def test_the_rulebook_links_to_rules_that_exist(game):
    book = Browser().get(f"/rules/{game}/rulebook?seats=2&off_the_rails=true").text
    numbered = Browser().get(f"/rules/{game}/").text
    linked = set(re.findall(r'href="\./#(\w+)"', book))
    named = set(re.findall(r'class="see"[^>]*>Rules \w+ to (\w+)', book))
    assert len(linked) > 5 and "rulings" in linked
    assert linked | named <= set(re.findall(r' id="(\w+)"', numbered))


@pytest.mark.django_db
@each_game
def test_home_and_the_new_table_lead_to_the_rulebook_and_the_aid(game):
    for address in ("/", f"/new/{game}/", f"/learn/{game}/"):
        page = Browser().get(address).text
        assert f'href="/rules/{game}/rulebook"' in page and f'href="/rules/{game}/aid"' in page


@pytest.mark.parametrize(("game", "count"), [("salamanca", 35), ("18chesapeake", 2)])
@each_language
def test_rulings_are_marked_and_listed_once(game, count, language):
    source = (screen_for(game).folder / "rules" / f"{language}.md").read_text(encoding="utf-8")
    marked = re.findall(r"^\*\*([A-Z]\d+)\..*†", source, re.MULTILINE)
    page = Browser(language).get(f"/rules/{game}/").text
    [listed] = re.findall(r'<ul id="rulings">(.*?)</ul>', page)
    assert re.findall(r'href="#(\w+)"', listed) == marked
    assert len(marked) == count
    assert page.count('class="ruling" href="#rulings"') == source.count(".†")
