from playwright.sync_api import expect


def test_the_openapi_page_opens_a_table_with_nothing_from_another_host(person):
    reader = person()
    reader.page.goto("/api/docs")
    reader.press(".opblock-post .opblock-summary-control")
    reader.press(".try-out__btn")
    reader.press(".execute")
    expect(reader.find(".live-responses-table .response-col_status").last).to_have_text("201")


def test_a_player_sets_and_stops_an_alert(person):
    ann = person(phone=True, language="de")
    ann.open_table("salamanca", {"Ann": "here", "Robo": "easy"})
    ann.click("#tab-table")
    ann.page.fill("#alert-0-EMAIL input", "ann@example.org")
    assert ann.serious_violations() == []
    ann.click("#alert-0-EMAIL button")
    expect(ann.find("#alert-0")).to_contain_text("Ann wird per E-Mail benachrichtigt: ann@")
    ann.click("#alert-0 button")
    expect(ann.find("#alert-0-EMAIL")).to_be_visible()
