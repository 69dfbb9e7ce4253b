"""Alerts through a mail server and a webhook that the tests start, from two processes."""

import asyncio
import email
import email.policy
import json
import queue
import re
import threading
import time
from contextlib import ExitStack
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.smtp import SMTP
from apprise import Apprise, NotifyFormat
from django.core.exceptions import ImproperlyConfigured
from markdown_it import MarkdownIt

from spieltisch.web.alerts import letters
from spieltisch.web.alerts.models import Letter
from spieltisch.web.alerts.services import allowed_services
from spieltisch.web.tables.models import Table as StoredTable
from tests.forked import ForkedServer
from tests.hosting.programs import Redis
from tests.hosting.remote import PATIENCE, Page, Table, all_at_once
from tests.web.tables import Browser, forget_positions, sit_down

PUBLIC = "https://games.example"
ANN, BEN, CLEO = range(3)

mails, posts = queue.Queue(), queue.Queue()
hanging = threading.Event()


class Mailbox:
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        mails.put((envelope.rcpt_tos, message.get_body(("plain",)).get_content()))
        return "250 OK"


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        posts.put((self.path, body.get("message", body)))
        is_broken = self.path.endswith("broken")
        if is_broken:
            hanging.wait(PATIENCE)
        self.send_response(500 if is_broken else 200)
        self.end_headers()

    def log_message(self, *_arguments):
        pass


@pytest.fixture(scope="module")
def services():
    loop = asyncio.new_event_loop()
    listening = loop.create_server(lambda: SMTP(Mailbox(), hostname="test"), "127.0.0.1", 0)
    mail, webhook = (
        loop.run_until_complete(listening),
        ThreadingHTTPServer(("127.0.0.1", 0), Webhook),
    )
    for serve in loop.run_forever, webhook.serve_forever:
        threading.Thread(target=serve, daemon=True).start()
    mail_port = mail.sockets[0].getsockname()[1]
    yield {
        "SPIELTISCH_ALERT_EMAIL": f"mailto://127.0.0.1:{mail_port}?from=t@games.example&to={{email}}",
        "SPIELTISCH_ALERT_CHAT": f"json://127.0.0.1:{webhook.server_port}/rooms/{{name}}",
    }
    webhook.shutdown()
    for stop in mail.close, loop.stop:
        loop.call_soon_threadsafe(stop)


@pytest.fixture(scope="module")
def pair(tmp_path_factory, services):
    data = tmp_path_factory.mktemp("alerts") / "data"
    settings = services | {"SPIELTISCH_ALERTS_AFTER": "0.3", "SPIELTISCH_ADDRESS": PUBLIC}
    with Redis() as redis, ExitStack() as running:
        servers = [ForkedServer(data, REDIS_URL=redis.url, **settings) for _process in "ab"]
        for server in servers:
            server.is_migrated = False
        yield all_at_once([partial(running.enter_context, server) for server in servers])


@pytest.fixture
def auction(pair):
    """Ann moves first, then Ben, then Cleo."""
    table = Table.open(pair[0], "18chesapeake")
    yield table
    table.call("DELETE", who="host")
    assert (mails.qsize(), posts.qsize()) == (0, 0)


def ask_for(table, seat, service, recipient, language="en"):
    """Gives the player's page, and what it says afterwards."""
    page = Page(table, seat, language)
    return page, page.send("/me/alerts/service", service=service, recipient=recipient)


def press(page, button):
    (channel,) = re.findall(r'name="channel" value="(\d+)"', page.request("GET", "/me/").text)
    return page.send(f"/me/alerts/{button}", channel=channel)


def nothing_comes():
    time.sleep(0.8)
    return mails.empty() and posts.empty()


def test_a_service_is_off_until_it_is_allowed(table):
    _page, said = ask_for(table, ANN, "EMAIL", "ann@example.org")
    assert "does not offer" in said
    assert "ann@example.org" not in said


def test_two_first_starts_on_one_folder_both_serve(pair, auction):
    assert [auction.at(server).move()["version"] for server in pair] == [1, 2]


def test_each_turn_is_told_once_by_the_chosen_service_in_the_players_language(auction):
    assert (
        "ben+games@example.org"
        in ask_for(auction, BEN, "EMAIL", " ben+games@example.org ", "de")[1]
    )
    assert "ben+games" not in Page(auction, "host").request("GET", "/me/").text
    ask_for(auction, CLEO, "CHAT", "cleo_1")
    auction.move()
    recipients, text = mails.get(timeout=PATIENCE)
    assert recipients == ["ben+games@example.org"]
    assert "Ben, du bist bei 18Chesapeake an der Reihe." in text
    assert f"{PUBLIC}/t/{auction.id}/" in text
    assert auction.tokens[BEN] not in text
    auction.post("/seats/0", "host", name="Eve")
    assert nothing_comes()
    auction.move()
    path, text = posts.get(timeout=PATIENCE)
    assert (path, text.splitlines()[0]) == (
        "/rooms/cleo_1",
        "Cleo, it is your turn in 18Chesapeake.",
    )


def test_a_request_to_undo_and_the_end_are_told_too(auction):
    auction.move(2)
    auction.tokens[BEN] = auction.post("/seats/1", "host", name="@everyone").json()["token"]
    ask_for(auction, BEN, "CHAT", "ben")
    auction.post("/undo", ANN, version=3)
    assert posts.get(timeout=PATIENCE)[1].startswith("@\u200beveryone, somebody asks to undo")
    auction.post("/actions", "host", version=4, action={"type": "end_game"})
    assert "is over" in posts.get(timeout=PATIENCE)[1]


def test_somebody_at_the_table_is_told_only_once_they_have_left(pair, auction):
    ask_for(auction, BEN, "CHAT", "ben")
    with Page(auction.at(pair[1]), BEN), Page(auction) as spectator:
        spectator.until(lambda shown: shown["present"] == [BEN])
        auction.move()
        assert nothing_comes()
    assert posts.get(timeout=PATIENCE)[0] == "/rooms/ben"


def test_an_alert_ends_on_request_and_when_the_seat_changes_hands(auction):
    ben, _cleo = (ask_for(auction, seat, "CHAT", "anybody")[0] for seat in (BEN, CLEO))
    assert "anybody" not in press(ben, "remove")
    auction.tokens[CLEO] = auction.post("/seats/2", "host", name="Eve").json()["token"]
    auction.post("/actions", "host", version=1, action={"type": "end_game"}).raise_for_status()
    assert nothing_comes()


def test_moves_go_on_while_a_service_hangs_and_a_failure_is_shown_and_tried_again(pair, auction):
    ben, _said = ask_for(auction, BEN, "CHAT", "broken")
    auction.move()
    first = posts.get(timeout=PATIENCE)
    assert Table.open(pair[0]).move(2)["version"] == 2
    hanging.set()
    assert posts.get(timeout=PATIENCE) == first
    assert "could not be delivered" in ben.request("GET", "/").text
    assert any("an alert by CHAT failed" in server.log.read_text() for server in pair)
    press(ben, "remove")
    while not nothing_comes():
        posts.get()


@pytest.mark.parametrize(
    ("service", "recipient"),
    [
        ("CHAT", "../admin"),
        ("CHAT", "a?method=DELETE"),
        ("CHAT", "a json://elsewhere.example"),
        ("CHAT", "@elsewhere.example"),
        ("CHAT", ""),
        ("CHAT", "a" * 121),
        ("EMAIL", "a@example.org&smtp=elsewhere.example"),
        ("EMAIL", "a@example.org,b@example.org"),
        ("EMAIL", "a@example.org\nBcc: b@example.org"),
        ("json://elsewhere.example", ""),
    ],
)
def test_a_player_cannot_name_an_address_to_call(auction, service, recipient):
    _page, said = ask_for(auction, BEN, service, recipient)
    assert 'class="notice bad" role="status"' in said
    assert 'name="channel"' not in said


def test_one_tap_tests_an_alert_and_nobody_tests_or_ends_another_players(auction):
    ben, said = ask_for(auction, BEN, "CHAT", "ben")
    channel = re.search(r'name="channel" value="(\d+)"', said)[1]
    for button in "test", "remove":
        Page(auction, CLEO).send(f"/me/alerts/{button}", channel=channel)
    assert "on its way" in press(ben, "test")
    assert posts.get(timeout=PATIENCE)[1].startswith("This is a test.")


@pytest.mark.parametrize(
    "url", ["json://{name}/hook", "json://host.{name}", "json://host/{id}", "pigeon://host/{name}"]
)
def test_a_service_that_would_let_a_player_choose_the_host_is_refused(monkeypatch, url):
    monkeypatch.setenv("SPIELTISCH_ALERT_CHAT", url)
    with pytest.raises(ImproperlyConfigured, match="SPIELTISCH_ALERT_CHAT"):
        allowed_services.__wrapped__()


@pytest.fixture
def allow(monkeypatch, services):
    """Gives the service of that URL, and what it is sent for a text, caught by our webhook."""

    def allow(url):
        monkeypatch.setenv("SPIELTISCH_ALERT_CHAT", url)
        allowed_services.cache_clear()
        service = allowed_services()["CHAT"]

        def send(recipient, text):
            sender = Apprise(service.url_for(recipient))
            sender[0].notify_url = services["SPIELTISCH_ALERT_CHAT"].replace("json", "http")[:-6]
            assert sender.notify(text, body_format=NotifyFormat.TEXT)
            return posts.get(timeout=PATIENCE)[1]

        return service, send

    yield allow
    allowed_services.cache_clear()


def alert_by_chat(browser, recipient):
    return browser.post("/me/alerts/service", {"service": "CHAT", "recipient": recipient}).text


def test_telegram_asks_for_a_numeric_id_and_is_sent_the_example(db, allow):
    _service, send = allow("tgram://123456:secret/{name}")
    browser = Browser().use(sit_down("18chesapeake").seats[ANN].token)
    panel = browser.get("/me/").text
    assert "Numeric id, such as 123456789" in panel
    assert "Telegram bot a message" in panel
    assert "needs your numeric id" in alert_by_chat(browser, "ann")
    assert "Chat: 123456789" in alert_by_chat(browser, "123456789")
    assert send("123456789", "Hello")["chat_id"] == 123456789


@pytest.mark.parametrize(
    "name", ["[Your move](https://x.example)", "# **A**_n_ `b` \\~~c~~", "<https://x.example> <@1>"]
)
def test_a_name_reaches_discord_as_text(db, allow, name):
    _service, send = allow("discord://123/secret")
    loaded = sit_down("18chesapeake", name=name)
    alert_by_chat(Browser().use(loaded.seats[ANN].token), "")
    loaded.table.seats.filter(number=ANN).update(name=name)
    letters.settle(loaded.table.id, present=())
    letter = Letter.objects.get()
    assert letter.text.startswith(letter.title.removeprefix("Spieltisch: "))
    content = send("", letter.text)["content"]
    line = MarkdownIt("js-default").parse(content)[1].children
    assert [part.type for part in line] == ["text"]
    assert line[0].content.replace("\u200b", "").startswith(f"{name}, it is your turn")
    assert not any(link in content for link in ("://", "x.example", "<@"))


def test_a_table_that_cannot_be_read_does_not_stop_the_others_alerts(db, allow):
    allow("tgram://123456:secret/{name}")
    seat = sit_down("18chesapeake").seats[ANN]
    alert_by_chat(Browser().use(seat.token), "1")
    StoredTable.objects.update(record={"format": 99})
    forget_positions()
    letters.settle(seat.table_id, present=())
    assert not Letter.objects.exists()
