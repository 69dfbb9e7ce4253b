"""The pages around the table."""

import gzip
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

import spieltisch
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import HERE, REMOTE
from tests.web.tables import Browser, move_on, sit_down

pytestmark = pytest.mark.django_db
each_game = pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])


def form_for(browser, game, mode="screen", **changes):
    form = browser.get(f"/new/{game}/?mode={mode}").context["form"]
    return {f.name: f.value() for f in form if f.value() not in (None, False)} | changes


def start(browser, game, mode="screen", **changes):
    return browser.post(f"/new/{game}/", form_for(browser, game, mode, **changes))


def saved(game, actions=12):
    match, bot = spieltisch.new(game, ["Änne", "Борис"], seed=4), spieltisch.bot("random", seed=1)
    for _action in range(actions):
        match.play(bot.choose(match.view(match.to_act)))
    return match.record()


def upload(browser, content, name="game.json"):
    return browser.post("/open", {"file": SimpleUploadedFile(name, content)})


def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


@each_game
@pytest.mark.parametrize(
    ("mode", "others"), [("computer", "bot"), ("screen", "here"), ("online", "open")]
)
def test_the_form_starts_a_game_as_it_stands(game, mode, others):
    browser = Browser()
    start(browser, game, mode)
    mine, *rest = (seat.kind for seat in browser.loaded.seats)
    assert (mine, set(rest)) == ("here", {others})
    assert browser.loaded.match.options == browser.loaded.match.rules.options_type()


def test_a_deal_number_gives_its_deal_and_is_told_but_not_shown():
    browser = Browser()
    page = start(browser, "salamanca", deal=987654).text
    match = browser.loaded.match
    assert match.setup == spieltisch.new("salamanca", match.players, seed=987654).setup
    assert "opened with a deal number" in page
    assert "987654" not in page


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"name_0": "Zoe\u0308", "name_1": " Zoë"}, "Two players are called Zoë"),
        ({"deal": "seven"}, "Deal number: Enter a whole number"),
        ({"seats": 9}, "valid choice"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(changes, cause):
    page = start(Browser(), "salamanca", name_2="Kept", **changes).text
    assert cause in page
    assert 'value="Kept"' in page
    assert not Table.objects.exists()


def test_home_lists_my_tables_with_those_waiting_for_me_first():
    browser = Browser()
    mine, theirs, _strangers = (sit_down("18chesapeake") for _table in range(3))
    browser.use(mine.seats[0].token).use(theirs.seats[0].token)
    move_on(theirs)
    rows = browser.get("/").context["tables"]
    assert [(row["table"].id, row["my_turn"]) for row in rows] == [
        (mine.table.id, True),
        (theirs.table.id, False),
    ]


@each_game
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_and_downloads_again(game, encoding):
    browser, record = Browser(), saved(game)
    upload(browser, json.dumps(record, indent=1, ensure_ascii=False).encode(encoding))
    again = browser.get(f"{browser.address}download").json()
    assert again | {"actions": again["actions"][:12]} == record


def test_a_gzipped_file_opens():
    browser = Browser()
    upload(browser, gzip.compress(json.dumps(saved("salamanca")).encode()), "GAME.JSON.GZ")
    assert browser.loaded.history.played >= 12


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b'{"format": 1', "cut off"), (b"", "cut off"), (b"[" * 100_000, "nested too deeply")],
    ids=["truncated", "empty", "nested"],
)
def test_a_bad_file_gets_one_sentence(content, cause):
    response = upload(Browser(), content, "<i>.json")
    assert response.status_code == 422
    assert re.search(f"&lt;i&gt;.json: .*{cause}", response.text)


def test_a_file_with_an_illegal_move_opens_up_to_it_if_wanted():
    browser, record = Browser(), saved("18chesapeake", 3)
    record["actions"].append({"type": "bid", "private": "CV", "price": 1})
    response = upload(browser, json.dumps(record).encode())
    assert re.search(r"Action 4 is illegal: .*\(rule C\d+\)", response.text)
    assert browser.get("/").context["tables"] == []
    browser.get(response.context["offer"])
    assert browser.loaded.history.played == 3
    assert browser.page["myTurn"]


def test_the_file_of_an_online_game_with_secrets_waits_for_the_end():
    host = Browser().use(sit_down("salamanca", [HERE, REMOTE]).table.host_token)
    assert host.get(f"{host.address}download").status_code == 403
    host.do("stop")
    assert host.get(f"{host.address}download").json()["game"] == "salamanca"


def test_a_download_for_18xx_games_opens_again():
    browser = Browser()
    upload(browser, json.dumps(saved("18chesapeake", 3)).encode())
    before = browser.loaded.match.snapshot()
    export = browser.get(f"{browser.address}download?to=18xx")
    assert export.json()["title"] == "18Chesapeake"
    upload(browser, export.content)
    assert Table.objects.count() == 2
    assert browser.loaded.match.snapshot() == before


@pytest.mark.parametrize(
    ("game", "letter", "count"), [("salamanca", "S", 44), ("18chesapeake", "C", 92)]
)
@pytest.mark.parametrize("language", ["en", "de"])
def test_every_rule_has_an_address(game, letter, count, language):
    page = Browser(language).get(f"/rules/{game}/").text
    found = re.findall(rf'<p id="{letter}(\d+)"', page)
    assert sorted(map(int, found)) == list(range(1, count + 1))


def test_the_switch_overrides_the_language_of_the_browser():
    browser = Browser("de-AT,de;q=0.9,en;q=0.5")
    assert "Meine Tische" in browser.get("/").text
    assert "My tables" in browser.post("/language", {"language": "en", "next": "/"}).text


@pytest.mark.parametrize("address", ["/t/nothing/", "/k/nothing", "/join/x", "/rules/chess/", "/x"])
def test_a_wrong_address_gets_a_page_that_says_so(address):
    response = Browser("de").get(address)
    assert response.status_code == 404
    assert "Zur Startseite" in response.text
