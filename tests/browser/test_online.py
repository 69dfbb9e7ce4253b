"""Whole evenings, with a browser of their own for each person."""

import time
from random import Random

from playwright.sync_api import expect

from spieltisch.chesapeake.actions import Accept, Pass, Pay, Run
from spieltisch.web.screens.chesapeake.pointers import slug
from tests.browser.estates import RECORDED, ROUND_STARTS
from tests.browser.railroading import play
from tests.chesapeake.moments import before

SALAMANCA_MOVES = "#sal-controls [data-move]:not([aria-disabled]), .sal-cell[data-move]"


def make_any_move(player, chance):
    moves = player.find(SALAMANCA_MOVES)
    player.click(moves.nth(chance.randrange(moves.count())))
    if confirmation := player.first_of("#sal-confirm-only", "#sal-confirm"):
        player.click(confirmation)
    if player.find("#question").is_visible():
        player.confirm()


def hand_seat(host, seat, occupant):
    host.page.select_option(f"#seat-{seat} select", occupant)
    host.click(f"#seat-{seat} button")
    host.confirm()


def test_two_people_and_a_bot_finish_a_game_of_salamanca(person):
    ann, ben, chance = person(), person(phone=True, language="de"), Random(1)
    ann.open_game(RECORDED.at(ROUND_STARTS[-1]))
    ann.click("#tab-table")
    hand_seat(ann, 1, "open")
    ben.page.goto(ann.find("#new-invitation").input_value())
    ben.page.fill('[name="name"]', "Bea")
    ben.follow("#take-seat")
    hand_seat(ann, 2, "easy")
    ann.click("#tab-board")

    deadline, moved = time.monotonic() + 120, set()
    while not ann.find("#standings").count():
        assert time.monotonic() < deadline, f"the game stands at action {ann.played}"
        for player in (ann, ben):
            if player.find("#table.deciding").count():
                make_any_move(player, chance)
                moved.add(player)
        ann.page.wait_for_timeout(20)
    assert moved == {ann, ben}
    for player in (ann, ben):
        expect(player.find("#standings tbody tr")).to_have_count(3)
    record = ann.page.request.get(f"{ann.page.url}download").json()
    assert record["players"] == [RECORDED.players[0], "Bea", RECORDED.players[2]]
    assert record["actions"][-1]["type"] != "end_game"
    assert ann.played == ben.played == len(record["actions"])


def before_an_offer():
    """A game at a moment when the player to act can make an offer to another, and that offer."""
    # From this one it is the fewest moves to a run, and on to a move of each player.
    accepted = before("otr-3p-42", Accept, nth=5)
    return accepted.at(len(accepted.actions) - 1), accepted.actions[-1]


def invite(host, guest, seat, name):
    host.click("#tab-table")
    hand_seat(host, seat, "open")
    guest.join(host.find("#new-invitation").input_value(), name)
    host.click("#tab-board")


def test_three_people_play_18chesapeake_through_everything_that_an_evening_brings(person, server):
    match, offer = before_an_offer()
    people = [person(), person(), person(phone=True)]
    host = people[0]
    host.open_game(match)
    invite(host, people[1], 1, "Ben")
    invite(host, people[2], 2, "Cleo")

    def everyone_catches_up():
        for one in people:
            one.wait_for_played(len(match.actions))

    def follow(action):
        match.play(action)
        while forced := match.rules.forced(match.state):
            match.play(forced)

    def move(action):
        expect(people[match.to_act].find("#table.deciding")).to_be_visible()
        play(people[match.to_act], action)
        follow(action)
        everyone_catches_up()

    buyer, at_first = people[match.to_act], len(match.actions)
    move(offer)
    seller = people[match.to_act]
    assert seller is not buyer
    expect(buyer.find("#move-accept")).to_have_count(0)
    move(Accept())

    buyer.click("#undo")
    buyer.confirm()
    assert buyer.played > at_first
    expect(seller.find("#undo-lines")).to_contain_text(f"${offer.price}")
    seller.click("#agree")
    match.rewind(at_first)
    everyone_catches_up()
    expect(host.find("#log")).to_contain_text("as agreed")

    while not isinstance(match.legal_actions()[0], Run):
        move(Pass() if Pass() in match.legal_actions() else match.legal_actions()[0])
    president = people[match.to_act]
    president.click("#orders summary")
    president.click(f"#{slug('give', 'run', match.state.operating.id)}")
    follow(match.legal_actions()[0])
    follow(Pay())
    everyone_catches_up()
    assert [one.find(".order").count() for one in people] == [one is president for one in people]
    president.click(".order button")

    leaver, people[1] = people[1], person()
    invite(host, people[1], 1, "Dora")
    expect(host.find("#log")).to_contain_text("Dora takes the seat of Ben")
    expect(leaver.find("#undo")).to_have_count(0)

    server.kill()
    try:
        expect(host.find("#offline")).to_be_visible()
    finally:
        server.start()
    for one in [*people, leaver]:
        one.arrive()
    moved = set()
    while len(moved) < 3:
        moved.add(match.to_act)
        move(match.legal_actions()[-1])
    record = host.page.request.get(f"{host.page.url}download").json()
    assert record["actions"] == match.record()["actions"]
    for one in [*people, leaver]:
        one.expect_faults("WebSocket connection")
