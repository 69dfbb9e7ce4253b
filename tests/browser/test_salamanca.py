import json
import re

import pytest
from playwright.sync_api import expect

from spieltisch.salamanca.actions import ACTION_TYPES, Conde, Lay, Plague, Sell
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
            expect(phone.find(".sal-aim p")).not_to_be_empty()
            phone.click_at_once("#sal-confirm")
        assert not phone.scrolls_sideways()

    play(phone, match, actions, tap)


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
