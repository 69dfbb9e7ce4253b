import json
import re

import pytest
from playwright.sync_api import expect

from spieltisch.salamanca.actions import ACTION_TYPES, Conde, Done, Lay, Plague, Sell, Take
from tests.browser.estates import RECORDED, a_round_with, play, sit_down

CELL = re.compile(r"#sal-([a-i])([1-8])")


def before(kind):
    """The recorded position before the last action of that kind, and the action."""
    played = max(n for n, action in enumerate(RECORDED.actions) if type(action) is kind)
    return RECORDED.at(played), RECORDED.actions[played]


def saved_game(person):
    with person.page.expect_download() as download:
        person.press('a[href$="/download"]')
    return json.loads(download.value.path().read_bytes())


def test_a_whole_game_by_clicking_on_one_screen(person):
    assert set(map(type, RECORDED.actions)) == set(ACTION_TYPES)
    group, match = person(), RECORDED.at(0)
    group.upload("game.json", json.dumps(match.record()).encode())
    group.arrive()
    play(group, match, RECORDED.actions, group.click_at_once)
    for name, score in zip(match.players, match.scores, strict=True):
        row = group.find("#standings tr").filter(has_text=name)
        expect(row.locator("> :last-child")).to_have_text(str(score))
    assert saved_game(group) == RECORDED.record()


def test_a_round_by_keyboard_alone(person):
    typist = person()
    match, actions = a_round_with(Lay, Sell, Plague)
    typist.open_game(match)
    keys = []

    def key(name):
        keys.append(name)
        typist.page.keyboard.press(name)

    def focus_is_on(selector):
        return typist.page.evaluate("s => document.activeElement.matches(s)", selector)

    def use(selector):
        cell = CELL.fullmatch(selector)
        goal = ".sal-cell" if cell else selector
        for _ in range(80):
            if focus_is_on(goal):
                break
            is_ahead = typist.find(goal).last.evaluate(
                "e => document.activeElement.compareDocumentPosition(e) & 4"
            )
            key("Tab" if is_ahead else "Shift+Tab")
        if cell:
            column, row = typist.page.evaluate("document.activeElement.dataset.place")
            right, down = ord(cell[1]) - ord(column), int(cell[2]) - int(row)
            for arrow, times in ("Right", right), ("Left", -right), ("Down", down), ("Up", -down):
                for _ in range(times):
                    key(f"Arrow{arrow}")
        assert focus_is_on(selector)
        typist.key("Enter")

    play(typist, match, actions, use)
    # The focus follows the decision, so nobody tabs through the whole page for a move.
    assert sum(name.endswith("Tab") for name in keys) < 4 * len(actions)


def test_a_round_by_touch_alone(person):
    phone = person(phone=True, language="de")
    match, actions = a_round_with(Lay, Sell, Conde)
    phone.open_game(match)

    def tap(selector):
        played = phone.played
        phone.click_at_once(selector)
        if CELL.fullmatch(selector):
            assert phone.played == played
            expect(phone.find(".sal-aim")).not_to_be_empty()
        assert not phone.scrolls_sideways()

    play(phone, match, actions, tap)


def one_tile_turn():
    """The position before a turn of one tile in which a sale is passed up, and its moves."""
    actions = RECORDED.actions
    played = next(
        n for n in range(len(actions)) if [*map(type, actions[n : n + 3])] == [Take, Lay, Done]
    )
    return RECORDED.at(played), actions[played], actions[played + 1]


def test_a_tapped_tile_lays_itself_unless_the_player_steps_in(person):
    phone = person(phone=True)
    match, take, lay = one_tile_turn()
    astray = next(cell for cell in ("a1", "i1", "i8") if cell not in match.view(None).board)
    sit_down(phone, match)
    start = phone.played
    # The countdown's seconds pass only when the test says so.
    phone.page.evaluate("""() => {
        let tick;
        Object.assign(window, {
            setInterval: (each) => ((tick = each), 1),
            clearInterval: () => void (tick = undefined),
            pass: (seconds) => Array.from({ length: seconds }, () => tick?.()),
        });
    }""")

    def stands_after(seconds):
        phone.page.evaluate(f"pass({seconds})")
        phone.settle()
        return phone.played - start

    phone.click(f"#sal-take-{take.space}")
    phone.click(f"#sal-{astray}")
    assert stands_after(3) == 1
    phone.click("#sal-wait")
    assert stands_after(10) == 1
    phone.click(f"#sal-{lay.cell}")
    assert stands_after(10) == 1, "who has asked to wait is not hurried again"

    phone.click("#undo")
    phone.click(f"#sal-take-{take.space}")
    phone.click(f"#sal-{astray}")
    assert stands_after(3) == 1
    phone.click(f"#sal-{lay.cell}")
    assert stands_after(3) == 1
    stands_after(1)
    phone.wait_for_played(start + 3)
    expect(phone.find(f"#sal-{astray}")).to_have_attribute("aria-label", re.compile("empty"))
    expect(phone.find(f"#sal-{lay.cell}")).not_to_have_attribute("aria-label", re.compile("empty"))


WATCH = """() => {
    Object.assign(window, { flown: [], sounded: 0 });
    new MutationObserver((changes) => {
        for (const change of changes) change.addedNodes.forEach((n) => flown.push(n.innerHTML));
    }).observe(document.getElementById("effects"), { childList: true });
    for (const kind of [OscillatorNode, AudioBufferSourceNode]) {
        kind.prototype.start = () => sounded++;
    }
    AudioScheduledSourceNode.prototype.stop = () => {};
}"""


@pytest.mark.parametrize("is_calm", [False, True], ids=["lively", "calm"])
def test_the_moves_of_others_are_seen_and_heard_unless_that_is_switched_off(person, is_calm):
    learner = person()
    learner.send_form("/learn/salamanca/conde", {})
    learner.page.evaluate(WATCH)
    learner.page.emulate_media(reduced_motion="reduce" if is_calm else "no-preference")
    try:
        if is_calm:
            learner.page.evaluate("localStorage.setItem('effects', false)")
        for control in "#sal-use-conde", "#sal-g3", "#next":
            learner.click(control)
        flown, sounded = learner.page.evaluate("[flown.join(), sounded]")
        expect(learner.find("#effects > *")).to_have_count(0)
    finally:
        learner.page.emulate_media(reduced_motion="reduce")
    if is_calm:
        assert (flown, sounded) == ("", 0)
    else:
        assert sounded > 0
        assert all(seen in flown for seen in ("#sal-conde", "#sal-tile-lake3", "#sal-coin", "+8"))


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
def test_no_cell_is_covered_and_a_building_shows_its_land(person, phone):
    player = person(phone=phone)
    match, _action = before(Sell)
    sit_down(player, match)
    covered = player.find(".sal-cell").evaluate_all(
        """cells => cells.filter(cell => {
            const { x, y, width, height } = cell.querySelector(".sal-ring").getBoundingClientRect();
            return !cell.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }).map(cell => cell.id)"""
    )
    assert covered == []
    estate = max(match.view(None).estates, key=lambda estate: estate.land_value)
    outline = player.find(f'[data-place="land-{estate.cell}"]')
    expect(outline).to_be_hidden()
    building = player.find(f"#sal-{estate.cell}")
    building.tap() if phone else building.hover()
    expect(outline).to_be_visible()
    expect(player.find("#tip")).to_contain_text(f"land {estate.land_value} = {estate.value}.")


@pytest.mark.parametrize(("dark", "phone"), [(False, False), (True, True)], ids=["light", "dark"])
def test_axe_finds_nothing_serious(person, dark, phone):
    player = person(dark=dark, phone=phone)
    selling, sale = before(Sell)
    scenes = [
        (a_round_with(Sell, Conde)[0], ["#tab-reference"]),
        (before(Plague)[0], ["#tab-tiles", "#tab-board #sal-use-plague"]),
        (selling, ["", f"#sal-sell-{sale.cell}"]),
    ]
    for match, stops in scenes:
        sit_down(player, match)
        for controls in stops:
            for control in controls.split():
                player.click(control)
            assert player.serious_violations() == []
