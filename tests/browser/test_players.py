"""Several people on several devices, from the first name to the club's page, on both databases."""

import os
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import ALERTS
from tests.browser.person import Person
from tests.hosting.programs import PostgreSQL
from tests.hosting.pushing import PushService
from tests.hosting.remote import http, running_first
from tests.server import Server

# Chromium would subscribe at its maker's service, and has no notifications when headless.
SUBSCRIBING = """
Notification.requestPermission = async () => "granted";
PushManager.prototype.getSubscription = async () => null;
PushManager.prototype.subscribe = async () => (%s);
"""
PUSHING = """async (message) => {
    let shown;
    registration.showNotification = async (title, options) => (shown = { title, ...options });
    const event = new PushEvent("push", { data: JSON.stringify(message) });
    event.waitUntil = () => {};
    dispatchEvent(event);
    return shown;
}"""
CACHED = """async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(stores.map((store) => store.keys()));
    return requests.flat().map(({ url }) => new URL(url).pathname).sort();
}"""


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory, service):
    folder = tmp_path_factory.mktemp("players")
    settings = ALERTS | running_first(folder, service.in_a_server)
    with ExitStack() as running:
        if request.param == "postgresql":
            settings["DATABASE_URL"] = running.enter_context(PostgreSQL()).create("spieltisch")
        server = running.enter_context(Server(folder / "data", **settings))
        yield server
    assert "Traceback" not in server.log.read_text()
    assert not re.search("[0-9a-f]{40}", server.log.read_text())


def submit(person, selector):
    with person.page.expect_navigation():
        person.press(selector)


def check_page(person, name, site):
    if "DATABASE_URL" not in site.environment:  # it looks the same
        assert not person.scrolls_sideways()
        assert (
            name not in ("me", "club", "enter", "new", "alerts")
            or person.serious_violations() == []
        )
        if folder := os.environ.get("SCREENSHOTS"):
            person.page.screenshot(path=Path(folder, f"players-{name}.png"), full_page=True)


def link_of_a_code(person):
    person.page.goto("/me/")
    submit(person, "#add-device")
    return person.find("#code").get_attribute("data-link")


def test_a_slow_rated_game_from_the_open_table_to_the_result(person, site):
    ann, ben, phone = person(site), person(site), person(site, phone=True, language="de")
    ann.page.goto("/new/salamanca/?mode=online")
    ann.page.check('[name="seats"][value="2"]')
    ann.page.fill('[name="name_0"]', "Ann")
    ann.page.fill('[name="title"]', "Friday <night>")
    for term in "listed", "rated":
        ann.page.check(f'[name="{term}"]')
    check_page(ann, "new", site)
    ann.follow("#start")
    table = ann.page.url

    phone.page.goto("/")
    submit(phone, "#open-tables a")
    check_page(phone, "join", site)
    phone.page.fill('[name="name"]', "Ben")
    phone.follow("#take-seat")
    phone.page.goto("/")
    ann.page.fill("#chat input", "Good luck")
    ann.click("#chat button")
    phone.page.reload()
    expect(phone.find(".badge.unread")).to_have_text("1 neue Nachricht")
    check_page(phone, "home", site)
    phone.go(table)
    phone.go(table)
    expect(phone.find("#tab-log")).to_have_class(re.compile("unread"))
    with phone.page.expect_response("**/read"):
        phone.click("#tab-log")
    expect(phone.find("#log .chat.unread")).to_have_attribute(
        "data-minute", re.compile(r"\d\d:\d\d")
    )
    expect(phone.find("#log [data-day]")).to_have_count(1)
    check_page(phone, "log", site)
    phone.click("#tab-table")
    with phone.page.expect_response("**/switches"):
        phone.page.uncheck('[data-setting="warnings"]')
    ann.click("#tab-table")
    waiting = phone if phone.find("#waiting-for button").count() else ann
    waiting.press("#waiting-for button")
    waiting.confirm()
    expect(ann.find("#log")).to_contain_text(" nudges ")
    check_page(phone, "table-tab", site)
    check_page(ann, "table", site)

    ben.go(table)  # as an alert's link does
    submit(ben, "#to-my-seat")
    link_of_a_code(phone)
    check_page(phone, "me", site)
    ben.page.fill('[name="code"]', phone.find("#code").inner_text())
    ben.follow("#use-code")
    expect(ben.find("#watching")).to_have_count(0)
    expect(ben.find("#log .chat.unread")).to_have_count(0)
    ben.click("#tab-table")
    expect(ben.find('[data-setting="warnings"]')).not_to_be_checked()

    phone.page.goto("/me/")
    submit(phone, "#set-public")
    submit(phone, "#devices li form button")
    expect(ben.find("#watching")).to_be_visible()
    ben.page.goto("about:blank")

    phone.go(f"{table}?tab=table")
    for player, seat in (phone, 1), (ann, 0):  # and bots play it out
        player.press(f"#seat-{seat} button")
        player.confirm()
        player.page.goto("about:blank")
    phone.page.goto("/club/enter")
    phone.page.select_option('[name="player_1"]', label="Ann")
    for row, score in enumerate(["120", "95"]):
        phone.page.fill(f'[name="score_{row}"]', score)
    check_page(phone, "enter", site)
    submit(phone, "#save-result")
    expect(phone.find("#results")).to_contain_text("Von Hand eingetragen")
    api = table.replace("/t/", "/api/tables/").rstrip("/")
    assert http.get(api, params={"wait": 200}, timeout=210).json()["is_over"]
    phone.page.reload()
    expect(phone.find("#head-to-head tbody td")).to_have_text(["1", "0", "1"])
    check_page(phone, "player", site)
    ben.page.goto("/club/")
    expect(ben.find("#season tbody th")).to_have_text(["Ben"])
    ann.page.goto("/club/")
    check_page(ann, "club", site)
    phone.page.goto("/club/")
    check_page(phone, "club-phone", site)

    ann.open_table("18chesapeake", {"Ann": "here", "Guest": "open"})
    ann.page.select_option("#invite select", label="Ben")
    ann.click("#invite button")
    check_page(ann, "lobby", site)
    phone.page.goto("/")
    check_page(phone, "invited", site)
    submit(phone, ".invited a")
    submit(phone, "#take-seat")
    phone.page.goto("/me/")
    phone.page.fill('[name="day"]', phone.find('[name="day"]').get_attribute("max"))
    submit(phone, "#go-away")
    expect(ann.find("#log")).to_contain_text("Ben is away until")


def test_a_link_signs_a_device_in_as_borrowed_or_for_good_and_back_undoes_no_sign_out(person, site):
    ann, lender = person(site), person(site, phone=True, language="de")
    for one, name in (ann, "Annabel"), (lender, "Lena"):
        one.page.goto("/me/")
        one.page.fill('[name="name"]', name)
        submit(one, "#save-name")
    submit(ann, "#make-recovery")
    link, requested = ann.find("#recovery-link").input_value(), []
    check_page(ann, "me-laptop", site)
    lender.page.on("request", note := lambda r: requested.append(f"{r.url} {r.headers}"))
    lender.page.goto(link)
    expect(lender.page).to_have_url(f"{site.url}/sign-in")
    check_page(lender, "sign-in", site)
    submit(lender, "#use-code")
    check_page(lender, "merge", site)
    submit(lender, "#borrow")
    lender.page.remove_listener("request", note)
    assert link[-40:] not in "".join(requested)
    submit(lender, "#to-me")
    expect(lender.find("#to-me")).to_have_text("Annabel")
    submit(lender, "#sign-out")
    lender.page.go_back()
    expect(lender.find("#to-me")).to_have_text("Lena")

    lender.page.goto(link_of_a_code(ann))
    submit(lender, "#use-code")
    submit(lender, "#merge")
    ann.page.goto("/me/")
    expect(ann.find("#devices li")).to_have_count(2)
    with ann.page.expect_download() as download:
        ann.press("#download")
    assert '"name":"Annabel"' in download.value.path().read_text()
    ann.press("#deleting summary")
    submit(ann, "#delete-player")
    expect(ann.find("#to-me")).to_have_text("My player")


def test_the_app_gets_pushes_and_keeps_only_its_offline_page(browser, site, service):
    ann = Person(browser, site.url, phone=True, app=True)
    ann.context.add_init_script(SUBSCRIBING % service.subscription("ann"))
    ann.open_table("salamanca", {"Ann": "here", "Robo": "easy"})
    table = ann.page.url
    for icon in ann.context.request.get("/app.webmanifest").json()["icons"]:
        assert ann.context.request.get(icon["src"]).body().startswith(b"\x89PNG")
    ann.page.goto("/me/")
    submit(ann, "#allow-push")
    submit(ann, '[data-service="push"] button')
    _name, _key, message = service.next()
    shown = ann.context.service_workers[0].evaluate(PUSHING, message)
    assert (shown["body"], shown["renotify"]) == ("This is a test. Your alerts arrive here.", True)
    ann.page.fill("#add-EMAIL [name=recipient]", "ann@example.org")
    submit(ann, "#add-EMAIL button")
    check_page(ann, "alerts", site)
    submit(ann, '[data-service="EMAIL"] [formaction]')
    expect(ann.find("#add-EMAIL")).to_be_visible()

    ann.go(table)
    kept = ["/offline", "/static/base.css", "/static/logo.svg", "/static/pages.css"]
    assert (ann.page.evaluate(CACHED), ann.faults) == (kept, [])
    site.stop()
    try:
        ann.page.goto(table)
        expect(ann.find("#no-connection")).to_contain_text("Spieltisch cannot be reached")
        check_page(ann, "offline", site)
    finally:
        ann.context.close()
