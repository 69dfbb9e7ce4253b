"""Files as 18xx.games wrote them in earlier years."""

from pathlib import Path

import pytest

import spieltisch
from spieltisch import RecordError
from spieltisch.chesapeake.interop import export
from spieltisch.core.files import read_document
from tests.chesapeake.recorded import opened, with_actions

OLD = Path(__file__).parent / "old"
BY_ID = read_document(OLD / "cv-drawn-by-id.json")
*AUCTION, PAR = BY_ID["actions"]


def complaint(document):
    with pytest.raises(RecordError) as error:
        opened(document)
    return str(error.value)


def test_the_cv_may_have_been_drawn_by_the_id():
    match = opened(BY_ID)
    lv = match.view(None).corporations["LV"]
    assert (lv.par, lv.president, match.to_act, match.scores) == (95, 2, 0, [800, 800, 990])
    assert spieltisch.load(OLD / "cv-drawn-by-id.json", until=0).setup == match.setup
    assert opened(export(match)).state == match.state


def test_the_par_that_stands_tells_which_draw_it_was():
    by_seed = {**PAR, "id": 9, "corporation": "PLE"}
    seeded = BY_ID | {"settings": {"seed": 0}}
    assert opened(seeded | {"actions": AUCTION}).setup.cv_corporation == "PLE"
    assert opened(with_actions(seeded, {"type": "undo"}, by_seed)).setup.cv_corporation == "PLE"
    carried = {"type": "log", "auto_actions": [PAR]}
    assert opened(seeded | {"actions": [*AUCTION, carried]}).setup.cv_corporation == "LV"
    neither = seeded | {"actions": [*AUCTION, {**PAR, "corporation": "PRR"}]}
    assert "Action 7 is illegal" in complaint(neither)


@pytest.mark.parametrize(
    ("name", "sign"),
    [("huge-seed", "seed is 1.5e+38"), ("last-action-twice", "twice"), ("player-by-name", "name")],
)
def test_a_file_of_2020_is_refused_as_one(name, sign):
    message = complaint(read_document(OLD / f"2020-{name}.json"))
    assert "format of 2020" in message and sign in message


@pytest.mark.parametrize(
    "changes",
    [
        {"type": "buy_share", "share": "PRR_1"},
        {"company": "Delaware and Raritan Canal"},
        {"type": "lay_tile", "entity": "Chesapeake and Ohio Canal", "entity_type": "company"},
    ],
)
def test_so_is_one_with_any_other_spelling_of_2020(changes):
    assert "format of 2020" in complaint(BY_ID | {"actions": [AUCTION[0] | changes]})


def test_a_short_seed_with_a_point_is_damage():
    assert "damaged" in complaint(BY_ID | {"settings": {"seed": 4.0}})


@pytest.mark.parametrize(
    ("created", "is_early"),
    [(1611027114, True), ("2020-05-25", True), (1650000000, False), ("2022-01-01", False)],
)
def test_a_refusal_says_when_the_site_still_left_out_passes(created, is_early):
    document = BY_ID | {"created_at": created}
    assert len(opened(document).actions) == 7
    assert ("left out passes" in complaint(document | {"actions": AUCTION[1:]})) == is_early


def test_an_archived_game_is_no_new_game():
    archived = read_document(OLD / "archived.json")
    without_field = {key: value for key, value in archived.items() if key != "actions"}
    for document in archived, archived | {"actions": None}, without_field:
        assert "archived this game and deleted its moves" in complaint(document)
