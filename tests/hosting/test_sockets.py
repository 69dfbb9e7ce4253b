import json
from contextlib import ExitStack

from spieltisch.chesapeake.orders import RaiseUpTo
from tests.hosting.remote import Page, Table


def test_a_move_reaches_every_page_with_only_the_regions_that_changed(table):
    with Page(table, 0) as ann, Page(table, language="de") as spectator:
        table.move()
        for page in ann, spectator:
            page.reaches(1)
            assert page.shown["newLines"].count("<li") == 1
            assert "prompt" in page.shown["sent"]
            assert not page.shown["sent"] & {"tabs", "board", "log"}
        assert "Spielplan" in spectator.shown["regions"]["tabs"]


def test_a_page_that_was_away_catches_up_and_a_heartbeat_is_answered(table):
    with Page(table) as page:
        pass
    table.move(3)
    with page:
        page.reaches(3)
        page.report()
        assert page.receive() == {}


def test_presence_follows_the_pages_of_each_seat(table):
    def sees(seats):
        spectator.until(lambda shown: shown["present"] == seats)

    with Page(table, 0), Page(table) as spectator:
        sees([0])
        with Page(table, 2):
            with Page(table, 2):
                sees([0, 2])
            table.post("/seats/0", "host", name="Eve")
            sees([2])
        sees([])


def test_the_socket_of_somebody_who_loses_a_seat_gets_a_spectators_page(table):
    with Page(table, 0) as ann, Page(table) as spectator:
        assert ann.shown["regions"]["controls"] != spectator.shown["regions"]["controls"]
        table.post("/seats/0", "host", name="Eve")
        ann.reaches(1)
        spectator.reaches(1)
        assert ann.shown["regions"]["controls"] == spectator.shown["regions"]["controls"]


def test_in_a_crowd_each_page_gets_the_drawing_that_it_would_get_alone(table):
    readers = [(who, language) for who in (0, 1, 2, None, "host") for language in ("en", "de")]
    with ExitStack() as stack:
        crowd = [stack.enter_context(Page(table, *reader)) for reader in readers]
        table.move(4)
        for page in crowd:
            page.reaches(4)
            alone = page.do("look").json()["regions"]
            for region in "controls", "board", "log", "missed":
                assert page.shown["regions"][region] == alone[region]


def test_a_page_is_not_drawn_during_its_own_request_and_catches_up_after_it(table):
    with Page(table, 0) as ann, Page(table, 1) as ben:
        ann.socket.send(json.dumps({"revision": ann.shown["revision"], "busy": True}))
        table.move()
        ben.reaches(1)
        ben.socket.close()
        ann.until(lambda shown: 1 in shown["present"])
        ann.until(lambda shown: 1 not in shown["present"])
        assert ann.shown["version"] == 0
        ann.report()
        ann.reaches(1)


def test_every_page_learns_that_its_table_is_gone(table):
    with Page(table, 0) as ann, Page(table) as spectator:
        table.call("DELETE", who="host").raise_for_status()
        for page in ann, spectator:
            page.until(lambda shown: "gone" in shown)
            assert page.shown["gone"] is True


def test_a_standing_order_shows_on_its_owners_other_device_and_nowhere_else(server):
    table = Table.open(server, "18chesapeake")
    order_on_a_second_device(table, table)


def order_on_a_second_device(here, there):
    with Page(there, 0) as ann, Page(there, 1) as laptop:
        ann.until(lambda shown: shown["present"] == [0, 1])
        phone, raising = Page(here, 1), {"type": "raise", "private": "CV", "ceiling": 250}
        given = phone.do("order", seat=1, order=raising, version=0).json()
        assert "Cancel order" in given["regions"]["extras"]
        laptop.until(lambda shown: "Cancel order" in shown["regions"]["extras"])
        phone.do("withdraw_order", seat=1, slot=RaiseUpTo("CV", 250).slot)
        laptop.until(lambda shown: "Cancel order" not in shown["regions"]["extras"])
        ann.report()
        assert ann.receive() == {}


def test_an_open_plan_follows_its_game(table):
    ann = Page(table, 0)
    ann.path = ann.do("plan").json()["go"]
    with ann:
        played = ann.shown["state"]["played"]
        table.move()
        ann.until(lambda shown: shown["state"]["played"] > played)
