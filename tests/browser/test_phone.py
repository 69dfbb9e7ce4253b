"""What a small screen does by itself, and the notepad."""

from playwright.sync_api import expect

from spieltisch.chesapeake.actions import BuyShare, LayTile
from spieltisch.web.screens.registry import screen_for
from tests.browser import estates, railroading
from tests.browser.chromium import SMALL_PHONE
from tests.browser.learning import begin, take_step
from tests.chesapeake.moments import before


def phone(person):
    ann = person(phone=True)
    ann.page.set_viewport_size(SMALL_PHONE)
    return ann


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return all(
        a[at] < b[at] + b[size] and b[at] < a[at] + a[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_the_map_opens_on_the_action_shows_all_on_a_tap_and_is_not_covered_by_a_refusal(person):
    ann = phone(person)
    ann.open_game(before("ches-4p-52", LayTile))
    board, viewport = ann.find("#board"), ann.find("#viewport")
    assert board.bounding_box()["width"] > 1.2 * SMALL_PHONE["width"]
    ann.click("#show-all")
    assert board.bounding_box() == viewport.bounding_box()

    ann.find("#hex-D10").tap(force=True)
    expect(ann.find("#tip")).to_be_in_viewport(ratio=1)
    assert not overlap(ann.find("#tip"), viewport)
    ann.click("#show-action")
    assert board.bounding_box()["width"] > 1.2 * SMALL_PHONE["width"]


def test_the_stage_follows_the_decision_until_another_tab_is_opened(person):
    ann, match = phone(person), before("ches-4p-52", LayTile)
    bought = max(n for n, action in enumerate(match.actions) if isinstance(action, BuyShare))
    ann.open_game(match.at(bought))
    expect(ann.find("#viewport")).to_be_hidden()
    ann.click("#tab-market")
    expect(ann.find("#sheet")).to_be_hidden()
    ann.click("#resume")
    railroading.follow(ann, match, len(match.actions))
    expect(ann.find("#viewport")).to_be_visible()
    expect(ann.find("#tab-board")).to_have_attribute("aria-current", "true")


def test_the_menu_works_by_keyboard_and_a_request_lies_on_top_of_any_tab(person):
    ann, ben = person(), phone(person)
    ann.open_table("18chesapeake", {"Ann": "here", "Ben": "open"})
    ben.join(ann.find("#invitation").input_value(), "Ben")
    ann.click("#move-pass")
    ben.click("#move-pass")
    ben.find("#tab-menu").focus()
    ben.key("Enter")
    assert ben.serious_violations() == []
    ben.key("Escape")
    expect(ben.find("#tab-menu")).to_be_focused()
    ben.key("Enter")
    opened = ben.find(":focus").get_attribute("data-open-tab")
    ben.key("Enter")
    expect(ben.find(f"#panel-{opened}")).to_be_visible()

    ann.wait_for_played(2)
    ann.click("#undo")
    ann.confirm()
    expect(ben.find("#agree")).to_be_in_viewport(ratio=1)
    ben.click("#agree")
    assert ben.played == 0


def test_a_lesson_folds_its_text_follows_the_history_and_drops_a_draft(person):
    ann, lesson = phone(person), screen_for("18chesapeake").lessons()[2]
    begin(ann, lesson)
    ann.click(".pointed-at")
    expect(ann.find("#coach-says")).to_be_hidden()
    assert ann.find("#coach").bounding_box()["height"] == 40
    take_step(ann, lesson.steps[0])
    expect(ann.find("#coach-says")).to_be_visible()
    ann.click("#earlier")
    expect(ann.find("#coach-says")).to_have_text(lesson.steps[0].say)
    expect(ann.find(".pointed-at, #next")).to_have_count(0)

    begin(ann, screen_for("18chesapeake").lessons()[3])
    ann.page.evaluate("import('/static/table.js').then((table) => table.setDraft('hex=F8'))")
    expect(ann.find("#turn-tile")).to_be_attached()
    ann.click("#next")
    expect(ann.find("#turn-tile")).to_have_count(0)


def test_notes_are_kept_for_each_seat_and_covered_at_a_shared_screen(person):
    group, sent = person(), []
    group.open_table("18chesapeake", {"Ann": "here", "Ben": "here"})
    pad = group.find("#notepad")
    group.page.on("request", note := lambda request: sent.append(request.post_data or ""))
    group.click("#tab-notes")
    group.click("#open-notes")
    pad.fill("<b>dump the B&O")
    group.click("#move-pass")
    expect(pad).to_be_hidden()
    group.click("#open-notes")
    expect(pad).to_have_value("")
    group.click("#move-pass")
    expect(pad).to_have_value("")
    group.page.reload()
    group.click("#tab-notes")
    group.click("#open-notes")
    expect(pad).to_have_value("<b>dump the B&O")
    group.page.remove_listener("request", note)
    assert "dump" not in "".join(sent)

    match = estates.RECORDED.at(0)
    estates.sit_down(group, match)
    group.click("#tab-notes")
    pad.fill("keep the 10")
    estates.play(group, match, estates.RECORDED.actions[:1], group.click)
    expect(pad).to_have_count(0)
    group.click("#hand-over")
    expect(pad).to_have_value("")
