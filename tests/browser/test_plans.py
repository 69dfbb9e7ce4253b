"""Plans, and what the browser's Back and Forward bring up at a shared screen."""

from playwright.sync_api import expect

import spieltisch
from tests.browser.estates import RECORDED, ROUND_STARTS, play


def test_my_plan_waits_for_me_until_i_start_it_afresh(person):
    ann = person()
    ann.open_game(spieltisch.new("18chesapeake", ["Ann", "Ben", "Cleo"], seed=1))
    ann.follow("#plan")
    for _move in range(2):
        ann.click("#move-pass")
    ann.follow("#leave-plan")
    assert ann.played == 0
    ann.follow("#plan")
    assert ann.played == 2

    for played in (0, 2):  # the game, and the plan as it was first opened
        assert ann.page.go_back().ok
        ann.arrive()
        assert ann.played == played
    ann.click("#tab-lines")
    ann.click("#plan-afresh")
    ann.decline()
    assert ann.played == 2
    ann.click("#plan-afresh")
    assert "Delete all" in ann.confirm()
    assert ann.played == 0


def test_after_a_hand_over_no_way_leads_to_the_secrets_of_the_player_before(person):
    screen, match = person(), RECORDED.at(ROUND_STARTS[-2])
    card = RECORDED.actions[len(match.actions)]
    secrets, money = screen.find(".sal-purse, #sal-cards"), screen.find("#sal-money")
    hers, her_money = set(), f"{match.scores[match.to_act]} doubloons"

    def take_the_screen():
        screen.click("#hand-over")
        expect(money).to_have_text(her_money)
        hers.update(secrets.all_text_contents())

    screen.open_game(match)
    table = screen.page.url.removeprefix(screen.url)
    take_the_screen()
    for way in ("#plan", "#leave-plan", "#plan"):
        screen.follow(way)
        expect(money).to_have_text(her_money)
    hers.update(secrets.all_text_contents())
    screen.page.reload()
    take_the_screen()
    screen.page.goto("/")
    screen.follow(f'a[href="{table}"]')
    take_the_screen()
    screen.click("#earlier")
    hers.update(secrets.all_text_contents())
    screen.click("#present")
    play(screen, match, [card], screen.click)

    screen.click("#hand-over")
    his_money = f"{match.scores[match.to_act]} doubloons"
    expect(money).to_have_text(his_money)
    assert his_money != her_money
    visited = set()
    for way in [screen.page.go_back] * 7 + [screen.page.go_forward] * 6 + [screen.page.reload]:
        way()
        visited.add(screen.page.url)
        if screen.find("#table").count():
            screen.arrive()
            screen.settle()
        assert {text.strip() for text in money.all_text_contents()} <= {his_money}, screen.page.url
        assert hers.isdisjoint(secrets.all_text_contents()), screen.page.url
        if screen.find("#planning").count():
            expect(screen.find("#hand-over")).to_have_count(0)
    assert len({address.partition("?line")[0] for address in visited}) == 4, (
        "the game, its history, the home page and the plan"
    )
