import pytest

import spieltisch
from spieltisch.web.common.errors import Forbidden, Stale
from spieltisch.web.tables import moves
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.models import Row
from spieltisch.web.tables.opening import OPEN, REMOTE
from tests.web.tables import HOST, at, forget_positions, move_on, sit_down

pytestmark = pytest.mark.django_db
PASS = {"type": "pass"}


@pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])
def test_the_rows_rebuild_the_position(game):
    loaded = move_on(sit_down(game), 40)
    forget_positions()
    assert load(loaded.table.id).match.record() == loaded.match.record()
    assert loaded.table.version == 40


def test_of_two_moves_from_one_position_the_second_is_stale():
    loaded = sit_down("18chesapeake")
    moves.play(loaded, at(0), 0, PASS)
    with pytest.raises(Stale):
        moves.play(loaded, at(0), 0, PASS)
    with pytest.raises(Stale):
        moves.play(load(loaded.table.id), at(0, 1), 0, PASS)
    assert Row.objects.count() == 1


@pytest.mark.parametrize("access", [at(), at(1), HOST])
def test_only_the_seat_to_act_moves(access):
    with pytest.raises(Forbidden):
        moves.play(sit_down("18chesapeake"), access, 0, PASS)


def test_an_illegal_move_is_not_stored():
    with pytest.raises(spieltisch.IllegalAction) as refused:
        moves.play(sit_down("18chesapeake"), at(0), 0, {"type": "bid", "private": "CV", "price": 1})
    assert refused.value.rule == "C7"
    assert Row.objects.count() == 0


def test_nobody_moves_while_a_seat_is_open():
    with pytest.raises(Forbidden, match="every seat"):
        moves.play(sit_down("18chesapeake", [REMOTE, OPEN]), at(0), 0, PASS)


def test_only_the_host_stops_the_game():
    loaded = sit_down("18chesapeake")
    with pytest.raises(Forbidden):
        moves.play(loaded, at(0), 0, {"type": "end_game"})
    assert moves.play(loaded, HOST, 0, {"type": "end_game"}).match.is_over


def test_a_table_never_rests_where_there_is_nothing_to_decide():
    loaded = sit_down("18chesapeake")
    while loaded.table.version < 150:
        assert loaded.match.rules.forced(loaded.match.state) is None
        loaded = move_on(loaded)
    assert loaded.history.played > loaded.table.version
