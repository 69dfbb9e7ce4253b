"""With the limit on actions lowered, since the real one takes seconds to reach."""

import json
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import spieltisch
from spieltisch.web.pages.table.state import MOST_LINES
from spieltisch.web.tables import changes
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.rows import Undone
from tests.web.tables import NAMES, Browser, forget_positions, shared_screen

pytestmark = pytest.mark.django_db

LIMIT = 12


@pytest.fixture
def low_limit(monkeypatch):
    for name, module in list(sys.modules.items()):
        if name.startswith("spieltisch") and hasattr(module, "MOST_ACTIONS"):
            monkeypatch.setattr(module, "MOST_ACTIONS", LIMIT)


def record_of(actions):
    match = spieltisch.new("18chesapeake", NAMES[:3], seed=1)
    for _action in range(actions):
        match.play(match.legal_actions()[0])
    return match.record()


def upload(browser, content):
    return browser.post("/open", {"file": SimpleUploadedFile("game.json", content)})


def test_a_table_takes_no_move_that_its_download_could_not_hold(low_limit):
    browser = Browser()
    upload(browser, json.dumps(record_of(LIMIT - 1)).encode())
    assert f"limit of {LIMIT} actions" in browser.move()["regions"]["banners"]
    assert "too long" in browser.move()["error"]
    saved = browser.client.get(f"{browser.address}download").content
    assert upload(Browser(), saved).status_code == 200
    browser.do("play_on", seat=0, to="easy")
    assert browser.loaded.history.played == LIMIT
    assert not browser.loaded.table.waits_for_bot
    assert browser.do("delete") == {"go": "/"}


def test_a_stored_game_beyond_the_limit_opens_and_downloads(low_limit):
    screen = shared_screen("18chesapeake")
    Table.objects.update(record=record_of(LIMIT + 2))
    forget_positions()
    assert screen.get(screen.address).status_code == 200
    assert screen.get(f"{screen.address}download").json() == record_of(LIMIT + 2)


def test_a_table_that_cannot_be_opened_can_be_deleted():
    table = shared_screen("18chesapeake").loaded.table
    Table.objects.update(record={"format": 99, "actions": []})
    forget_positions()
    host = Browser()
    assert 'id="delete"' not in host.get(table.get_absolute_url()).text
    assert 'id="delete"' in host.get(f"/k/{table.host_token}").text
    assert Browser().post(f"/t/{table.id}/delete").status_code == 403
    assert host.post(f"/t/{table.id}/delete").status_code == 200
    assert not Table.objects.exists()


def test_undos_cannot_grow_a_table_for_ever_nor_stop_its_game(monkeypatch):
    monkeypatch.setitem(changes.MOST_ROWS, Undone, 3)
    screen = shared_screen("18chesapeake", 2)
    assert "error" not in screen.do("undo")
    assert "too long" in screen.do("undo")["error"]
    assert "error" not in screen.move()


def test_the_log_has_a_bound_and_leads_on_from_there():
    screen = shared_screen("18chesapeake", 20)
    assert "did not understand" in screen.do("look", {"lines": MOST_LINES + 1})["error"]
    assert f'data-more-lines="{MOST_LINES}"' in screen.look(lines=5)["log"]
