from playwright.sync_api import expect


def test_the_openapi_page_opens_a_table_with_nothing_from_another_host(person):
    reader = person()
    reader.page.goto("/api/docs")
    reader.press(".opblock-post .opblock-summary-control")
    reader.press(".try-out__btn")
    reader.press(".execute")
    expect(reader.find(".live-responses-table .response-col_status").last).to_have_text("201")
