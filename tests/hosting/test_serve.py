import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
from django.core.exceptions import ImproperlyConfigured

from spieltisch.web.config import environment
from spieltisch.web.server.serving import network_addresses
from tests.hosting.remote import PATIENCE, Page, Table, command, error_of, http, running_first
from tests.server import Server

AT_HOME = """
import psutil, socket, types
wlan = types.SimpleNamespace(isup=True, family=socket.AF_INET, address="192.0.2.7")
psutil.net_if_stats = lambda: {"wlan": wlan}
psutil.net_if_addrs = lambda: {"wlan": [wlan]}
"""


def test_others_are_given_the_network_address_and_ctrl_c_ends_it_cleanly(tmp_path):
    at_home = running_first(tmp_path, AT_HOME) | {"PYTHONIOENCODING": "utf-8"}
    with Server(tmp_path / "data", "--host", "0.0.0.0", **at_home) as server:
        assert http.get(f"{server.url}/health").json() == {"status": "ok"}
        table, public = Table.open(server), f"http://192.0.2.7:{server.port}"
        with Page(table, 0) as page, ThreadPoolExecutor() as pool:
            waiting = pool.submit(table.seen_by, after=0, wait=PATIENCE * 2)
            panel = page.do("look", {"tab": "table"}).json()["regions"]["overlay"]
            assert f"{public}/t/{table.id}/" in panel
            server.process.send_signal(signal.SIGINT)
            assert waiting.result()["version"] == 0
        assert server.process.wait(PATIENCE) == 0
        greeting = server.process.stdout.read()
    assert greeting.startswith(f"Others reach it at {public}/\n")
    assert greeting.count("█") > 100
    assert [line for line in server.log.read_text().splitlines() if " INFO " not in line] == []
    assert (tmp_path / "data/tables.sqlite3").stat().st_mode & 0o077 == 0


def test_the_home_networks_address_comes_first(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker": "172.17.0.1",
        "unplugged": "192.168.0.9",
        "unconfigured": "169.254.3.4",
        "wlan": "192.168.1.20",
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in interfaces}
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    assert network_addresses() == ["192.168.1.20", "172.17.0.1"]


def test_what_keeps_the_server_from_starting_is_said_in_one_line(server, tmp_path):
    def refusal(port, data, **settings):
        return error_of(command("serve", "--port", port, "--data", data, **settings))

    assert "it is in use" in refusal(server.port, tmp_path)
    (tmp_path / "tables.sqlite3").write_text("Something else entirely")
    assert refusal(0, tmp_path).startswith(f"{tmp_path}/tables.sqlite3: It is damaged (file is")
    assert "SPIELTISCH_BOT_PACE must be a number" in refusal(0, tmp_path, SPIELTISCH_BOT_PACE="x")
    url = f"postgresql://ann:hunter2@/games?host={tmp_path}"
    error = error_of(command("serve", "--port", 0, DATABASE_URL=url))
    assert error.startswith("The database of DATABASE_URL: ")
    assert "hunter2" not in error


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (environment.origin, "games.example"),
        (environment.origin, "https://example.org/games"),
        (environment.postgresql, "mysql://host/games"),
        (environment.postgresql, "postgresql://ann:a/b@host/games"),
        (environment.postgresql, "postgresql://host"),
        (environment.redis, "localhost:6379"),
        (lambda name: environment.number(name, 1), "nan"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, read, value):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(ImproperlyConfigured, match=r"^SETTING "):
        read("SETTING")
