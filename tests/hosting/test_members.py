"""A club's own server: for members only, with its imprint, its commands and its unit."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.urls import get_resolver

from tests.forked import ForkedServer
from tests.hosting.remote import Page, Table, command, error_of, http

OPEN_TO_ALL = {
    *("/membership", "/sign-in", "/language", "/imprint", "/privacy", "/health", "/offline"),
    *("/worker.js", "/app.webmanifest", "/me/", "/me/download", "/me/delete", "/me/sign-out"),
}
SEATS = {"game": "18chesapeake", "seats": [{"name": "Annabel"}, {"name": "Ben"}]}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    (folder / "imprint.md").write_text("# Our club\n\n<script>x</script>")
    settings = {"SPIELTISCH_MEMBERS_ONLY": "1", "SPIELTISCH_IMPRINT": str(folder / "imprint.md")}
    with ForkedServer(folder / "data", **settings) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def players(club, *options):
    result = command("players", "--data", club.data, *options)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


@pytest.fixture(scope="module")
def invitation(club):
    old, link = players(club, "--invitation"), players(club, "--new-invitation")
    assert link.startswith(f"{club.url}/membership#")
    assert "no longer holds" in Page(Table(club, "", {})).send(
        "/membership", name="A", invitation=old
    )
    return link


@pytest.fixture
def table(club, invitation):
    return open_table(club, invitation)


def open_table(club, invitation):
    member = {"Authorization": f"Bearer {invitation.partition('#')[2]}"}
    opened = http.post(f"{club.url}/api/tables", json=SEATS, headers=member).json()
    return Table(club, opened["id"], dict(enumerate(seat["token"] for seat in opened["seats"])))


def member(table, invitation, name, seat):
    page = Page(table)
    assert name in page.send("/membership", name=name, invitation=invitation)
    page.request("GET", f"/k/{table.tokens[seat]}")
    return page


def addresses(patterns, prefix="/"):
    for one in patterns:
        route = prefix + re.sub("<.*?>", "1", str(one.pattern))
        yield from addresses(one.url_patterns, route) if hasattr(one, "url_patterns") else [route]


def test_a_stranger_gets_no_page_no_socket_and_nothing_from_the_api(club, table):
    stranger = Page(table, 0)  # not even with a seat's link
    for address in {*addresses(get_resolver().url_patterns), stranger.path} - OPEN_TO_ALL:
        if not re.match("/api/|/t/1/do/", address):
            location = stranger.request("GET", address).headers["Location"]
            assert location.startswith("/membership?next="), address
    assert stranger.do("look").json() == {"error": "This server is for members only."}
    with stranger.connect(club.url) as stranger.socket:
        stranger.report()
        assert stranger.receive() == {"gone": True}
    assert table.call("GET").status_code == 401
    assert http.post(f"{club.url}/api/tables", json=SEATS).status_code == 401
    wrong = {"Authorization": f"Bearer {table.tokens[0]}"}
    assert http.post(f"{club.url}/api/tables", json=SEATS, headers=wrong).status_code == 403
    assert table.seen_by(0)["to_act"] == 0


def test_a_removed_member_keeps_no_token_and_watches_no_further_move(club, table, invitation):
    ben = member(table, invitation, "Benedikt", 1)
    watching = Page(other := open_table(club, invitation))
    (line,) = (line for line in players(club).splitlines() if line.endswith("(member)"))
    watching.cookies = ben.cookies
    with watching:
        players(club, "--remove", line[:6])
        other.post("/actions", 0, version=0, action={"type": "pass"}).raise_for_status()
        assert watching.receive()["gone"]
    assert table.call("GET", who=1).status_code == 401
    assert "No player" in error_of(command("players", "--data", club.data, "--remove", line[:6]))


def test_the_imprint_has_no_html_and_its_loss_is_logged(club):
    assert 'href="/privacy"' not in http.get(f"{club.url}/membership").text
    assert http.get(f"{club.url}/privacy").status_code == 404
    assert "<h1>Our club</h1>\n<p>&lt;script&gt;" in http.get(f"{club.url}/imprint").text
    (club.data.parent / "imprint.md").unlink()
    assert "Its log says more" in http.get(f"{club.url}/imprint").text
    assert "imprint.md cannot be read" in club.log.read_text()


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("other.md", b"Hello", "privacy.md cannot be read"),
        ("privacy.md", b"\xef\xbb\xbf\r\n", "privacy.md is empty"),
        ("privacy.md", "Köln".encode("utf-16"), "Save it as UTF-8"),
        ("privacy.de.md", "Köln".encode("cp1252"), "privacy.de.md is in another encoding"),
    ],
)
def test_a_page_that_would_be_garbled_stops_the_start(tmp_path, name, content, reason):
    (tmp_path / "privacy.en.md").write_text("Hello")
    (tmp_path / name).write_bytes(content)
    refusal = command("serve", "--data", tmp_path, SPIELTISCH_PRIVACY=str(tmp_path / "privacy.md"))
    assert reason in error_of(refusal)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="there is no systemd here")
def test_systemd_finds_nothing_wrong_with_the_documented_unit(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
    unit = re.search(r"```ini\n(.*?)```", manual, re.DOTALL)[1]
    file = tmp_path / "spieltisch.service"
    file.write_text(unit.replace("/opt/spieltisch/bin/spieltisch", sys.executable))
    verdict = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert (verdict.returncode, verdict.stdout + verdict.stderr) == (0, "")
