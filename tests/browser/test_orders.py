from playwright.sync_api import expect

import spieltisch
from spieltisch.chesapeake.actions import Pass, SellShares
from tests.browser.railroading import play
from tests.browser.test_online import invite
from tests.chesapeake.recorded import WALKTHROUGH


def test_an_order_passes_unseen_and_lapses_at_a_sale(person):
    host, guest = person(), person(phone=True)
    host.open_game(spieltisch.load(WALKTHROUGH))
    invite(host, guest, 3, "Dan")
    guest.click("#orders summary")
    assert not guest.serious_violations() and not guest.scrolls_sideways()
    guest.click("#give-pass")
    expect(guest.find(".order")).to_contain_text("Pass in this stock round")

    play(host, Pass())
    host.wait_for_played(85)
    expect(host.find("#log")).to_contain_text("Dan passes")
    expect(host.find(".order")).to_have_count(0)

    play(host, SellShares("B&O", 1))
    expect(guest.find(".order.notice")).to_contain_text("S1 sells 1 B&O share for $95.")
    guest.click(".order button")
    expect(guest.find(".order")).to_have_count(0)


def test_a_raise_is_given_with_its_form(person):
    host = person()
    host.open_game(spieltisch.load(WALKTHROUGH, until=0))
    host.click("#orders summary")
    host.page.select_option("#give-raise select", "B&OR")
    host.page.fill("#give-raise input", "120")
    host.click("#give-raise button")
    expect(host.find("#log")).to_contain_text("S1 bids $105 for the B&OR")
    expect(host.find(".order")).to_contain_text("S1: Standing order Bid for the B&OR up to $120")
