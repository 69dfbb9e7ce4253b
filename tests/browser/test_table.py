"""What the table page does for either game."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

import spieltisch
from tests.browser.conftest import Site

THREE_HERE = {"Ann": "here", "Ben": "here", "Cleo": "here"}
LISTEN_IN_THE_BACKGROUND = """() => {
    window.heard = [];
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => heard.push("sound");
    window.Notification = { permission: "granted" };  // as on a phone, where `new` throws
    const showNotification = (title, { renotify }) => renotify && heard.push("note");
    const value = Promise.resolve({ showNotification });
    Object.defineProperty(navigator.serviceWorker, "ready", { value });
    document.hasFocus = () => false;
    localStorage.notify = true;
}"""


@pytest.fixture
def host(person):
    host = person()
    host.open_table("18chesapeake", THREE_HERE)
    return host


@pytest.fixture
def pair(person):
    """Ann and Ben at a device each, with Ann to act."""
    ann, ben = person(), person(language="de")
    ann.open_table("18chesapeake", {"Ann": "here", "Ben": "open"})
    ben.join(ann.find("#invitation").input_value(), "Ben")
    expect(ann.find("#move-pass")).to_be_visible()
    return ann, ben


def test_a_game_against_the_computer_starts_in_two_clicks(person):
    player = person()
    player.page.goto("/")
    player.press("#game-18chesapeake >> text=Play against the computer")
    player.follow("#start")
    player.click("#move-pass")
    expect(player.find("#log .term").first).to_have_attribute("data-tip", re.compile(r"\w"))
    expect(player.find("#table.deciding")).to_be_visible()
    assert player.played > 2
    player.click("#undo")
    assert player.played == 0


def test_the_pauses_of_bots_can_be_skipped(person, tmp_path):
    with Site(tmp_path / "data", SPIELTISCH_BOT_PACE="600") as slow:
        player = person(at=slow)
        player.open_table("18chesapeake", {"Ann": "here", "Robo": "easy", "Turbo": "easy"})
        player.click("#move-pass")
        assert player.played == 1
        player.click("#hurry")
        expect(player.find("#table.deciding")).to_be_visible()
        player.page.goto("about:blank")


def test_a_double_click_moves_once_however_fast_the_answer_comes(host):
    host.find("#move-pass").hover()
    for count in (1, 2):
        host.page.mouse.down(click_count=count)
        host.page.mouse.up(click_count=count)
        host.settle()
    assert host.played == 1


def test_a_stale_tab_does_not_move(host):
    stale = host.context.new_page()
    stale.route_web_socket("**/socket", lambda socket: None)
    stale.goto(host.page.url)
    host.click("#move-pass")
    stale.click("#move-pass")
    expect(stale.locator("#toast")).to_contain_text("changed in the meantime")
    host.page.reload()
    assert host.played == 1


def test_a_move_leaves_zoom_focus_and_half_typed_text_alone(pair):
    ann, ben = pair
    ben.click('[data-zoom="1.5"]')
    board = ben.find("#board").bounding_box()
    ben.find("#chat input").fill("Halb fer")
    ann.click("#move-pass")
    ben.wait_for_played(1)
    assert ben.find("#board").bounding_box() == board
    assert board["width"] > ben.find("#viewport").bounding_box()["width"]
    ben.page.keyboard.type("tig")
    ben.key("Enter")
    expect(ann.find("#log .chat")).to_have_text("Ben: Halb fertig")
    expect(ben.find("#chat input")).to_have_value("")


def test_a_turn_shows_in_title_and_icon_in_each_persons_language(pair):
    ann, ben = pair
    expect(ann.page).to_have_title("● Your turn · 18Chesapeake · Spieltisch")
    expect(ben.page).to_have_title("18Chesapeake · Spieltisch")
    ben.page.evaluate(LISTEN_IN_THE_BACKGROUND)
    ann.click("#move-pass")
    expect(ben.page).to_have_title("● Du bist dran · 18Chesapeake · Spieltisch")
    expect(ben.find('link[rel="icon"]')).to_have_attribute("href", "/static/logo-turn.svg")
    assert set(ben.page.evaluate("heard")) == {"sound", "note"}
    expect(ann.find("#log")).to_contain_text("Ann passes")
    expect(ben.find("#log")).to_contain_text("Ann passt")


def test_a_page_that_was_cut_off_says_so_and_catches_up(pair):
    ann, ben = pair
    bens_dot = ann.find('#players [data-presence="1"]')
    expect(bens_dot).to_have_accessible_name("present")
    ben.context.set_offline(True)
    expect(ben.find("#offline")).to_be_visible()
    ann.click("#move-pass")
    ben.context.set_offline(False)
    ben.wait_for_played(1)
    expect(ben.find("#offline")).to_be_hidden()
    ben.expect_faults("ERR_INTERNET_DISCONNECTED")
    ben.page.goto("/")
    expect(bens_dot).to_have_accessible_name("away")


def test_a_page_is_drawn_afresh_when_it_comes_back(host):
    prompt = host.find("#prompt").inner_text()
    host.context.set_offline(True)
    host.page.evaluate(
        """async () => {
            const { paint } = await import("/static/page.js");
            paint({ regions: { prompt: "as a lost database had it" } });
        }"""
    )
    host.context.set_offline(False)
    expect(host.find("#prompt")).to_have_text(prompt)
    host.expect_faults("ERR_INTERNET_DISCONNECTED")


def test_chat_loses_nothing_on_a_slow_or_failing_line(pair):
    ann, ben = pair
    held, field = [], ann.find("#chat input")
    ann.page.route("**/do/chat", lambda route: held.append(route), times=1)
    field.press_sequentially("hi\nnot selling\nnot to")
    held[0].continue_()
    expect(ben.find("#log .chat")).to_have_text(["Ann: hi", "Ann: not selling"])
    ann.settle()
    ann.page.route("**/do/chat", lambda route: route.abort())
    field.press_sequentially("day\n")
    expect(ann.find("#toast")).to_contain_text("your message")
    expect(ann.find("#toast")).not_to_contain_text("move")
    expect(field).to_have_value("not today")
    ann.expect_faults("ERR_FAILED")


def test_deleting_a_table_leads_the_host_home_and_tells_the_guests(pair):
    ann, ben = pair
    ann.click("#tab-table")
    # A slow home page leaves time for the socket to say that the table is gone.
    ann.page.route(f"{ann.url}/", lambda route: (time.sleep(0.5), route.continue_()))
    ann.press("#delete")
    with ann.page.expect_navigation():
        ann.press('#question [value="yes"]')
    expect(ben.find("main")).to_contain_text("gelöscht")
    expect(ann.find("#my-tables")).to_be_visible()
    ben.expect_faults("404")


def test_long_names_leave_room_for_short_ones(person):
    host = person()
    long = {f"{initial}. von Müller-Lüdenscheidt auf Hohenstein": "open" for initial in "WXYZ"}
    host.open_table("18chesapeake", {"Ann": "here", **long, "Robo": "easy"})
    is_cut = "names => names.map(name => name.scrollWidth > name.clientWidth)"
    assert host.find("#players bdi").evaluate_all(is_cut) == [False, *[True] * len(long), False]


def test_a_dimmed_control_says_why_with_a_link_to_the_rule(person):
    player = person(phone=True)
    player.open_table("salamanca", {"Ann": "here", "Robo": "easy"})
    player.find("#undo").tap(force=True)
    expect(player.find("#tip")).to_have_text("There is nothing to undo.", use_inner_text=True)
    player.click("#controls .term")
    with player.context.expect_page() as opened:
        player.press("#tip a")
    expect(opened.value.locator("p:target")).to_be_visible()


def test_a_hint_can_be_played(host):
    host.click("#hint")
    host.click("#follow-hint")
    assert host.played == 1


def test_stopping_early_leads_to_the_result_a_download_and_a_rematch(host, tmp_path):
    host.click("#move-pass")
    host.click("#tab-table")
    host.click("#stop")
    host.confirm()
    expect(host.find("#standings tbody tr")).to_have_count(3)
    with host.page.expect_download() as download:
        host.press('#controls a[href$="download"]')
    download.value.save_as(tmp_path / "game.json")
    assert spieltisch.load(tmp_path / "game.json").scores == [800] * 3
    host.follow("#rematch")
    assert host.played == 0


def test_a_file_with_an_illegal_move_is_offered_up_to_it(person):
    record = spieltisch.new("18chesapeake", ["Ann", "Ben"]).record()
    record["actions"] = [{"type": "pass"}, {"type": "bid", "private": "CV", "price": 1}]
    player = person()
    player.upload("game.json", json.dumps(record).encode("utf-16"))
    expect(player.find("[role=alert]")).to_contain_text("Action 2 is illegal")
    player.expect_faults("422")
    player.follow("text=Open the game up to that move")
    assert player.played == 1


def test_two_fingers_zoom_the_board(person):
    player = person(phone=True)
    player.open_table("18chesapeake", THREE_HERE)
    player.click("#tab-board")
    box = player.find("#board").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch = player.context.new_cdp_session(player.page)
    for kind, spread in [("touchStart", 30), ("touchMove", 60), ("touchMove", 90)]:
        fingers = [{"x": x - spread, "y": y}, {"x": x + spread, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert player.find("#board").bounding_box()["width"] == pytest.approx(
        3 * box["width"], rel=0.05
    )
    assert not player.scrolls_sideways()


def test_axe_finds_pale_text_and_a_nameless_button_on_an_unpainted_page(person):
    player = person()
    player.page.goto("/me/")
    player.find("h1").evaluate("""(title) => {
        title.style.color = "#ddd";
        title.after(document.createElement("button"));
    }""")
    assert {rule for rule, *_ in player.serious_violations()} == {"color-contrast", "button-name"}


@pytest.mark.parametrize(
    "device", [{}, {"phone": True, "dark": True, "language": "de"}], ids=["light", "dark-phone"]
)
def test_axe_finds_nothing_serious_around_the_games(person, device):
    player = person(**device)

    def check():
        assert player.serious_violations() == []
        assert not player.scrolls_sideways()

    player.open_table("salamanca", {"Ann": "here", "Ben": "here", "Cleo": "open"}, deal=1)
    table, invitation = player.page.url, player.find("#invitation").input_value()
    check()
    pages = ["/", "/new/salamanca/", "/learn/salamanca/", "/rules/salamanca/", invitation]
    for address in [*pages, "/rules/18chesapeake/", "/nowhere"]:
        player.page.goto(address)
        if player.find("summary").count():
            player.press("summary")
        check()
    player.expect_faults("404")
    player.go(table)
    player.click("#fill-2")
    player.find("#hand-over").wait_for()
    player.click("#tab-table")
    check()
    player.click("#stop")
    player.confirm()
    check()
    player.click("#earlier")
    check()
