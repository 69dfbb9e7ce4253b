from playwright.sync_api import expect

from spieltisch.chesapeake.actions import DeclareBankruptcy
from spieltisch.salamanca.actions import Swap
from tests.browser.estates import RECORDED, play, sit_down
from tests.chesapeake.moments import before


def test_an_undo_on_the_end_screen_asks_first(person):
    ann, match = person(), before("otr-3p-42", DeclareBankruptcy)
    match.play(DeclareBankruptcy())
    ann.open_game(match)
    ann.click("#undo")
    ann.decline()
    expect(ann.find("#standings")).to_be_visible()
    assert ann.played == len(match.actions)

    ann.click("#undo")
    assert "reopen" in ann.confirm()
    expect(ann.find("#move-declare_bankruptcy")).to_be_visible()


def test_taking_back_a_drawn_card_asks_the_others_at_one_screen_too(person):
    played = [type(action) for action in RECORDED.actions].index(Swap)
    group, match = person(), RECORDED.at(played)
    sit_down(group, match)
    play(group, match, [RECORDED.actions[played]], group.click)
    group.click("#undo")
    assert "Ask them to agree" in group.confirm()

    expect(group.find("#undo-lines li")).to_have_text(["Ann draws a card from Ben"])
    expect(group.find(".sal-purse, #sal-cards, #sal-drawn")).to_have_count(0)
    expect(group.find("#undo-request")).to_contain_text("Ann asks to take back")
    expect(group.find("#undo-request")).to_contain_text("for Ben and Cleo to answer")
    assert group.played == played + 1
    group.click("#agree")
    assert group.played == played
    expect(group.find("#log li").last).to_contain_text("Already seen: a card of Ben")
