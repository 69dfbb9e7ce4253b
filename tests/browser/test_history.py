"""Looking at earlier moments, and the browser's Back."""

from playwright.sync_api import expect

import spieltisch
from tests.chesapeake.recorded import WALKTHROUGH


def lines_end_with(person, played):
    last = person.find("#log [data-at]").last
    expect(last).to_have_attribute("data-at", str(played))
    expect(last).to_be_in_viewport(ratio=1)


def test_the_history_follows_the_arrow_keys_and_has_addresses(person):
    host, spectator = person(), person()
    host.open_game(spieltisch.load(WALKTHROUGH, until=2))
    host.click('#log [data-at="1"]')
    assert host.page.url.endswith("?at=1")
    spectator.go(host.page.url)
    assert spectator.played == 1
    for key, played in [("ArrowLeft", 0), ("ArrowRight", 1), ("Home", 0), ("End", 2)]:
        host.key(key)
        assert host.played == played
    expect(host.find("#history")).to_have_count(0)


def test_the_log_ends_at_the_moment_shown_and_back_returns_to_the_present(person):
    ann, game = person(), spieltisch.load(WALKTHROUGH, until=70)
    present = len(game.actions)
    ann.open_game(game)
    for steps in (1, 2):
        ann.find("#log li").first.evaluate("line => line.scrollIntoView()")
        ann.click("#earlier")
        lines_end_with(ann, present - steps)
    ann.page.go_back()
    lines_end_with(ann, present)
    expect(ann.find("#history")).to_have_count(0)

    ann.click(f'#log [data-at="{present - 20}"]')
    lines_end_with(ann, present - 20)
