"""Alerts through a mail server and a webhook that the tests start, from two processes."""

import asyncio
import email
import email.policy
import json
import queue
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

from spieltisch.web.alerts.models import Alert
from spieltisch.web.alerts.sending import _settle, letter_for
from spieltisch.web.alerts.services import allowed_services
from spieltisch.web.tables.loading import forget_positions
from spieltisch.web.tables.models import Table as StoredTable
from tests.hosting.programs import Redis
from tests.hosting.remote import PATIENCE, Page, Table, all_at_once, eventually
from tests.server import Server
from tests.web.tables import Browser, sit_down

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
        servers = [Server(data, REDIS_URL=redis.url, **settings) for _process in "ab"]
        yield all_at_once([partial(running.enter_context, server) for server in servers])


@pytest.fixture
def auction(pair):
    """Ann moves first, then Ben, then Cleo."""
    table = Table.open(pair[0], "18chesapeake")
    yield table
    table.call("DELETE", who="host")
    assert (mails.qsize(), posts.qsize()) == (0, 0)


def ask_for(table, seat, service, recipient, language="en"):
    page = Page(table, seat, language)
    return page.do(
        "alert", {"tab": "table"}, seat=seat, service=service, recipient=recipient
    ).json()


def nothing_comes():
    time.sleep(0.8)
    return mails.empty() and posts.empty()


def test_alerts_are_off_until_a_service_is_allowed(table):
    assert "does not offer" in ask_for(table, ANN, "EMAIL", "ann@example.org")["error"]
    assert "alert-0" not in Page(table, ANN).do("look", {"tab": "table"}).text


def test_two_first_starts_on_one_folder_both_serve(pair, auction):
    assert [auction.at(server).move()["version"] for server in pair] == [1, 2]


def test_each_turn_is_told_once_by_the_chosen_service_in_the_players_language(auction):
    panel = ask_for(auction, BEN, "EMAIL", " ben+games@example.org ", "de")["regions"]["overlay"]
    assert "ben+games@example.org" in panel
    assert "example.org" not in Page(auction, "host").do("look", {"tab": "table"}).text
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
    for seat in BEN, CLEO:
        ask_for(auction, seat, "CHAT", "anybody")
    ask_for(auction, BEN, "", "")
    auction.tokens[CLEO] = auction.post("/seats/2", "host", name="Eve").json()["token"]
    assert "anybody" not in Page(auction, CLEO).do("look", {"tab": "table"}).text
    auction.post("/actions", "host", version=1, action={"type": "end_game"}).raise_for_status()
    assert nothing_comes()


def test_moves_go_on_while_a_service_hangs_and_its_failure_is_logged(pair, auction):
    ask_for(auction, BEN, "CHAT", "broken")
    auction.move()
    posts.get(timeout=PATIENCE)
    ask_for(auction, BEN, "", "")
    assert auction.move(2)["version"] == 3
    hanging.set()
    eventually(lambda: "an alert by CHAT failed" in pair[0].log.read_text())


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
    assert list(ask_for(auction, BEN, service, recipient)) == ["error"]


def test_nobody_sets_an_alert_for_another_seat(auction):
    for who in ANN, "host", None:
        answer = Page(auction, who).do("alert", seat=BEN, service="CHAT", recipient="me")
        assert answer.json() == {"error": "That is not your seat."}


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


def test_telegram_asks_for_a_numeric_id_and_is_sent_the_example(db, allow):
    _service, send = allow("tgram://123456:secret/{name}")
    browser = Browser().use(sit_down("18chesapeake").seats[ANN].token)
    panel = browser.client.get(browser.address, {"tab": "table"}).text
    assert "Numeric id, such as 123456789" in panel
    assert "Telegram bot a message" in panel
    assert "numeric id" in browser.do("alert", seat=ANN, service="CHAT", recipient="ann")["error"]
    assert "error" not in browser.do("alert", seat=ANN, service="CHAT", recipient="123456789")
    assert send("123456789", "Hello")["chat_id"] == 123456789


@pytest.mark.parametrize(
    "name", ["[Your move](https://x.example)", "# **A**_n_ `b` \\~~c~~", "<https://x.example> <@1>"]
)
def test_a_name_reaches_discord_as_text(db, allow, name):
    service, send = allow("discord://123/secret")
    loaded = sit_down("18chesapeake")
    loaded.seats[ANN].name = name
    content = send("", letter_for(loaded, ANN, -1, service).body)["content"]
    line = MarkdownIt("js-default").parse(content)[1].children
    assert [part.type for part in line] == ["text"]
    assert line[0].content.replace("\u200b", "").startswith(f"{name}, it is your turn")
    assert not any(link in content for link in ("://", "x.example", "<@"))


def test_a_table_that_cannot_be_read_does_not_stop_the_others_alerts(db, allow):
    allow("tgram://123456:secret/{name}")
    seat = sit_down("18chesapeake").seats[ANN]
    alert = Alert.objects.create(seat=seat, service="CHAT", language="en", settled=-1)
    StoredTable.objects.update(record={"format": 99})
    forget_positions()
    _settle(alert)
    assert Alert.objects.get().settled == -1
