"""Several people on several devices, from the first name to a club's server, on both databases."""

import json
import re
from contextlib import ExitStack
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE
from tests.browser.conftest import ALERTS, Site
from tests.browser.person import Person
from tests.browser.players import (
    check_page,
    do,
    id_of,
    invitation_to,
    open_table,
    operator,
    proxy_without_server,
    seat_at,
    send,
    skip_to_the_last_move,
    submit,
)
from tests.hosting.clock import Clock, ask
from tests.hosting.programs import PostgreSQL
from tests.hosting.pushing import PushService
from tests.hosting.remote import eventually, running_first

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
TAPPING = """async (paths) => {
    const loaded = [];
    const page = { focus() {}, navigate: (path) => loaded.push(path) };
    clients.matchAll = async () => paths.map((path) => ({ ...page, url: origin + path }));
    for (const path of paths) await show(path);
    return loaded;
}"""
COMING_BACK_AN_HOUR_LATER = """() => {
    Date.now = () => new Date().getTime() + 3_600_000;
    document.dispatchEvent(new Event("visibilitychange"));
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


@pytest.fixture(scope="module")
def ports():
    """Both servers use one, so that the browsers keep its scripts."""
    return [0]


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory, service, ports):
    clock = Clock(folder := tmp_path_factory.mktemp("players"))
    settings = ALERTS | running_first(folder, clock.in_a_server + service.in_a_server)
    settings["SPIELTISCH_ALERTS_AFTER"] = "1"
    with ExitStack() as running:
        if request.param == "postgresql":
            settings["DATABASE_URL"] = running.enter_context(PostgreSQL()).create("spieltisch")
        server = Site(folder / "data", **settings)
        server.clock, server.port = clock, ports[-1]
        ports.append(running.enter_context(server).port)
        yield server
    assert "Traceback" not in server.log.read_text()
    assert not re.search("[0-9a-f]{40}", server.log.read_text())


@pytest.fixture
def for_members(site):
    """Gives a call that starts it again as a club's server, for this test alone."""

    def restart(**settings):
        site.stop()
        site.environment = usual | settings
        site.start()

    usual = site.environment
    yield partial(restart, SPIELTISCH_MEMBERS_ONLY="1")
    restart()


@pytest.fixture
def phone(person, site):
    phone = person(site, phone=True, language="de")
    phone.page.set_viewport_size(SMALL_PHONE)
    return phone


def pushed(service, words):
    """The next message that has them."""
    return next(
        message for *_sender, message in iter(service.next, None) if words in message["body"]
    )


def code_of(person):
    person.page.goto("/me/")
    submit(person, "#add-device")
    return person.find("#code")


def test_a_code_brings_my_seat_to_a_second_device_and_removing_it_ends_all_it_had(
    person, phone, site
):
    ann, laptop = person(site), person(site)
    invitation = invitation_to(site, table := open_table(ann, "Ann"))
    phone.page.goto(invitation)
    phone.page.fill('[name="name"]', "Ben")
    phone.follow("#take-seat")
    phone.click("#tab-table")
    with phone.page.expect_response("**/switches"):
        phone.page.uncheck('[data-setting="warnings"]')
    first = re.search(
        'action="(/learn/.+?)"', phone.context.request.get("/learn/salamanca/").text()
    )
    lesson = send(phone, first[1])

    laptop.page.goto(invitation)
    submit(laptop, "#to-my-seat")
    laptop.page.fill('[name="code"]', code := code_of(phone).inner_text())
    check_page(phone, "me", site)
    laptop.follow("#use-code")
    expect(laptop.page).to_have_url(site.url + table)
    laptop.click("#tab-table")
    expect(laptop.find('[data-setting="warnings"]')).not_to_be_checked()
    expect(laptop.find("html")).to_have_attribute("lang", "de")
    assert send(laptop, first[1]) == lesson
    submit(laptop, "#to-links")
    link = laptop.find("#link-1").input_value()
    check_page(laptop, "links", site)
    laptop.follow("#to-table")

    phone.page.reload()
    submit(phone, "#devices li form button")
    check_page(phone, "removed", site)
    submit(laptop, "#watching a")
    laptop.page.fill('[name="code"]', code)
    submit(laptop, "#use-code")
    expect(laptop.find("[role=alert]")).to_contain_text("verbraucht")
    assert laptop.context.request.get(link).status == 404

    do(ann, table, "stop")
    rematch = do(ann, table, "rematch")["go"]
    laptop.go(re.search(r"/k/\w+", phone.context.request.get(f"{table}links").text())[0])
    laptop.follow("#rematch")
    expect(laptop.page).to_have_url(site.url + rematch)
    expect(laptop.find("#chat")).to_be_visible()
    expect(laptop.find("#watching")).to_have_count(0)


def test_a_device_is_borrowed_then_merged_and_the_player_renamed_downloaded_and_deleted(
    person, phone, site
):
    ann, ben = person(site), person(site)
    ann.page.goto("/me/")
    ann.page.fill('[name="name"]', "Annabel")
    submit(ann, "#save-name")
    seat_at(site, table := open_table(ann, "Annabel"), ben, "Ben")
    own = open_table(phone, "Lena")
    submit(ann, "#make-recovery")
    link, requested = ann.find("#recovery-link").input_value(), []
    check_page(ann, "me-laptop", site)

    phone.page.on("request", note := lambda r: requested.append(f"{r.url} {r.headers}"))
    phone.page.goto(link)
    expect(phone.page).to_have_url(f"{site.url}/sign-in")
    submit(phone, "#use-code")
    check_page(phone, "merge", site)
    submit(phone, "#borrow.primary")
    phone.page.remove_listener("request", note)
    assert link[-40:] not in "".join(requested)
    phone.go(f"{table}?tab=notes")
    phone.page.fill("#notepad", "Ben is bluffing")
    phone.page.goto("/me/")
    check_page(phone, "borrowed", site)
    submit(phone, "#sign-out")
    assert phone.page.evaluate("localStorage.length + sessionStorage.length") == 0
    phone.page.go_back()
    expect(phone.find("#to-me")).to_have_text("Lena")

    phone.page.goto(code_of(ann).get_attribute("data-link"))
    submit(phone, "#use-code")
    submit(phone, "#merge")
    expect(phone.find(f'[href="{table}"], [href="{own}"]')).to_have_count(2)
    ann.page.fill('[name="name"]', "<i>Anna</i>")
    submit(ann, "#save-name")
    expect(ann.find("#to-me")).to_have_text("<i>Anna</i>")
    expect(ann.find("#devices li")).to_have_count(2)
    with ann.page.expect_download() as download:
        ann.press("#download")
    assert len(json.loads(download.value.path().read_text())["tables"]) == 2

    ann.press("#deleting summary")
    submit(ann, "#delete-player")
    phone.page.evaluate(COMING_BACK_AN_HOUR_LATER)
    expect(phone.find("#to-me")).to_have_text("My player")
    ben.go(f"{table}?tab=table")
    expect(ben.find("#log")).to_contain_text("Annabel leaves, and a bot takes over")
    expect(ben.find("#stop")).to_be_visible()


def test_a_slow_game_has_unread_marks_nudges_absences_and_a_bot_that_stands_in(
    person, phone, site, service
):
    ben = person(site)
    seat_at(
        site, table := open_table(phone, "Ann", title="<b>Friday</b>", move_hours=24), ben, "Ben"
    )
    send(phone, "/language", language="de")
    send(phone, "/me/alerts/push", subscription=service.subscription("ann"))
    ben.go(f"{table}?tab=table")
    ben.page.fill("#chat input", "Good luck")
    ben.click("#chat button")
    ben.press("#waiting-for button")
    ben.confirm()
    nudge = pushed(service, "ein freundlicher Stups")
    assert (nudge["title"], nudge["path"]) == ("Spieltisch: <b>Friday</b>", table)

    phone.page.goto("/")
    expect(phone.find(".badge.unread")).to_have_text("1 neue Nachricht")
    expect(phone.find(f'[href="{table}"] strong')).to_be_in_viewport()
    check_page(phone, "home", site)
    phone.follow(f'[href="{table}"]')
    expect(phone.find("#tab-log")).to_have_class(re.compile("unread"))
    with phone.page.expect_response("**/read"):
        phone.click("#tab-log")
    expect(phone.find("#log .chat.unread")).to_have_attribute("data-minute", re.compile(r"\d:\d\d"))
    expect(phone.find("#log [data-day]")).to_have_count(1)
    check_page(phone, "log", site)
    phone.page.go_back()
    expect(phone.find(".badge.due")).to_be_visible()
    expect(phone.find(".badge.unread")).to_have_count(0)

    phone.page.goto("/me/")
    phone.page.fill('[name="day"]', phone.find('[name="day"]').get_attribute("max"))
    submit(phone, "#go-away")
    expect(ben.find("#waiting-for")).to_contain_text("Away until")
    site.clock.go_on(48, site)
    submit(phone, "#back")
    site.clock.go_on(13, site)
    expect(ben.find("#log")).to_contain_text(re.compile("Ann is back.*Ann is reminded", re.DOTALL))
    pushed(service, "wird knapp")
    down = site.clock.now(50)
    site.clock.go_on(100)  # as when its machine has slept
    eventually(lambda: ask(site, "SELECT id FROM tables_uptime WHERE start > %s", down))
    ben.page.fill("#chat input", "Still there?")
    ben.click("#chat button")
    expect(ben.find("#log")).not_to_contain_text("out of time")
    check_page(ben, "waiting", site)
    site.clock.go_on(12, site)
    expect(ben.find("#log")).to_contain_text("Ann is out of time, and a bot plays this turn")
    expect(ben.page).to_have_title(re.compile("Your turn"))
    expect(ben.find("#seat-0")).to_contain_text("At the host’s screen")
    assert pushed(service, "deine Zeit bei 18Chesapeake war um")["path"] == table


def test_a_rated_game_from_the_open_table_to_the_ratings_which_strangers_see_only_by_choice(
    person, phone, site
):
    ann, stranger = person(site), person(site)
    ann.page.goto("/new/salamanca/?mode=online")
    ann.page.check('[name="seats"][value="2"]')
    ann.page.fill('[name="name_0"]', "Annika")
    ann.page.fill('[name="title"]', "The final")
    for term in "listed", "rated":
        ann.page.check(f'[name="{term}"]')
    ann.follow("#start")
    phone.page.goto("/club/")
    submit(phone, "#open-tables a")
    expect(phone.find("#is-rated")).to_be_visible()
    check_page(phone, "join", site)
    phone.page.fill('[name="name"]', "Benedikt")
    phone.follow("#take-seat")
    last_move = skip_to_the_last_move(site, table := ann.page.url, ["Annika", "Benedikt"])
    phone.click("#tab-table")
    phone.press("#seat-1 button")
    phone.confirm()
    last_move()
    expect(ann.find("#rated-outcome")).to_contain_text(
        re.compile(r"1605 \(\+105\).*Benedikt", re.S)
    )
    check_page(ann, "rated", site)
    expect(phone.find("#rated-outcome")).to_contain_text("1395")
    check_page(phone, "rated-phone", site)
    phone.page.goto("/club/enter")
    ann.click("#tab-table")
    ann.press("#delete")
    with ann.page.expect_navigation():
        ann.press('#question [value="yes"]')
    assert ann.context.request.get(table).status == 404

    phone.page.select_option('[name="player_1"]', label="Annika")
    for row, score in enumerate(["120", "95"]):
        phone.page.fill(f'[name="score_{row}"]', score)
    check_page(phone, "enter", site)
    submit(phone, "#save-result")
    expect(phone.find("#results .badge")).to_have_text(["Von Hand eingetragen", "Gewertet"])
    expect(phone.find("#record td")).to_have_text(["", "2", "1", "1,5", "1395?"])
    expect(phone.find("#head-to-head tbody td")).to_have_text(["1", "0", "1"])
    check_page(phone, "player", site)
    record = phone.page.url

    stranger.page.goto("/club/")
    expect(stranger.find("main")).not_to_contain_text(re.compile("Annika|Benedikt|The final"))
    assert stranger.context.request.get(record).status == 404
    phone.page.goto("/me/")
    submit(phone, "#set-public")
    stranger.page.reload()
    expect(stranger.find("#season tbody tr")).to_have_text(["Benedikt010"])
    expect(stranger.find("main")).not_to_contain_text(re.compile("Annika|The final"))
    submit(ann, "#to-club")
    expect(ann.find("#season tbody tr")).to_have_text(["Annika111", "Benedikt010"])
    expect(ann.find(".ratings").first.locator("tbody th")).to_have_text(
        [*map(re.compile, ["expert", "hard", "Annika", "normal", "Benedikt", "easy"])]
    )
    check_page(ann, "club", site)

    ann.go(open_table(ann, "Annika", guests=2, shuffled=True))
    ann.page.select_option("#invite select", label="Benedikt")
    ann.click("#invite button")
    phone.page.goto("/")
    check_page(phone, "invited", site)
    submit(phone, ".invited a")
    expect(phone.find('[name="name"]')).to_have_value("Benedikt")
    expect(phone.find('[name="seat"]')).to_have_count(0)  # it is drawn by lot


def test_the_app_gets_pushes_and_keeps_only_its_offline_page(browser, site, service):
    ann = Person(browser, site.url, phone=True, app=True).unpainted()
    ann.context.add_init_script(SUBSCRIBING % service.subscription("ann"))
    table = open_table(ann, "Ann")
    for icon in ann.context.request.get("/app.webmanifest").json()["icons"]:
        assert ann.context.request.get(icon["src"]).body().startswith(b"\x89PNG")
    ann.page.goto("/me/")
    submit(ann, "#allow-push")
    submit(ann, '[data-service="push"] button')
    shown = ann.context.service_workers[0].evaluate(PUSHING, pushed(service, "test"))
    assert (shown["body"], shown["renotify"]) == ("This is a test. Your alerts arrive here.", True)
    assert ann.context.service_workers[0].evaluate(TAPPING, ["/", table]) == ["/"]
    ann.page.fill("#add-EMAIL [name=recipient]", "ann@example.org")
    submit(ann, "#add-EMAIL button")
    check_page(ann, "alerts", site)
    submit(ann, '[data-service="EMAIL"] [formaction]')
    expect(ann.find("#add-EMAIL")).to_be_visible()

    ann.page.goto(f"{table}links")
    kept = ["/offline", "/static/base.css", "/static/logo.svg", "/static/pages.css"]
    assert (ann.page.evaluate(CACHED), ann.faults) == (kept, [])
    site.stop()
    try:
        ann.page.reload()
        expect(ann.find("#no-connection")).to_contain_text("Spieltisch cannot be reached")
        check_page(ann, "offline", site)
        with proxy_without_server(site.port):
            submit(ann, "[lang=en] .button")
        expect(ann.find("#no-connection")).to_be_visible()
    finally:
        site.start()
        ann.context.close()


def test_a_clubs_host_admits_members_shows_an_imprint_and_manages_players_and_tables(
    person, phone, site, for_members, tmp_path
):
    ann, stranger = person(site), person(site)
    seat_at(site, table := open_table(ann, "Alma"), stranger, "Sven")
    texts = {"imprint.md": "# Our club", "imprint.de.md": "# Unser Verein\nWeg 1\n12345 Köln"}
    for name, text in (texts | {"privacy.md": "We keep <b>little</b>."}).items():
        (tmp_path / name).write_text(text, "utf-8")
    pages = {f"SPIELTISCH_{key.upper()}": f"{tmp_path / key}.md" for key in ("imprint", "privacy")}
    for_members(**pages)

    phone.page.goto(table)
    expect(phone.page).to_have_url(re.compile("/membership"))
    check_page(phone, "door", site)
    submit(phone, 'footer [href="/imprint"]')
    assert phone.find("#legal").inner_text() == "Unser Verein\n\nWeg 1\n12345 Köln"
    check_page(phone, "imprint", site)
    submit(phone, 'footer [href="/privacy"]')
    expect(phone.find("#legal")).to_have_text("We keep <b>little</b>.")

    ann.page.goto(operator(site, "players", "--invitation"))
    submit(ann, "#language button")
    submit(ann, "#join-club")
    expect(ann.find(f'[href="{table}"]')).to_be_visible()
    assert "/membership" in stranger.context.request.get(table).url
    [alma] = re.findall(r"^(\w{6}).* Alma \(member\)", operator(site, "players"), re.MULTILINE)
    operator(site, "players", "--rename", alma, "Alma B.")
    phone.page.goto(operator(site, "players", "--recovery-link", alma))
    submit(phone, "#use-code")
    expect(phone.find("#to-me")).to_have_text("Alma B.")

    ann.follow(f'[href="{table}"]')
    assert operator(site, "players", "--remove", alma) == "Removed Alma B."
    expect(ann.find("#join-club")).to_be_visible()
    assert "Alma, Sven" in operator(site, "tables", "--delete", id_of(table)[:6])
    assert not ask(site, "SELECT id FROM tables_table WHERE id = %s", id_of(table))
