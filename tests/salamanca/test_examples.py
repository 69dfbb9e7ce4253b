"""The worked examples E1 to E13 of the rules."""

import pytest

import spieltisch
from spieltisch import IllegalAction
from spieltisch.core.standings import standings
from spieltisch.salamanca.actions import Conde, Done, Lay, Plague, PlayCard, Sell, Take
from spieltisch.salamanca.board import names
from spieltisch.salamanca.components import CELL_NUMBERS
from spieltisch.salamanca.estates import counted_land, estate_value, land_value
from spieltisch.salamanca.events import RoundStarted
from tests.salamanca.positions import (
    ANN,
    BEN,
    CLEO,
    DAN,
    EVA,
    NAMES,
    board,
    changed,
    holding,
    targets,
    turn_of,
)


def values(drawn, cell):
    return land_value(drawn, CELL_NUMBERS[cell]), estate_value(drawn, CELL_NUMBERS[cell])


def counted(drawn, cell):
    return set(names(counted_land(drawn, CELL_NUMBERS[cell])))


def sell(match, cell):
    """Returns the cells that the sale empties."""
    before = match.view(None).board
    match.play(Take("A"))
    match.play(Sell(cell))
    return before.keys() - match.view(None).board.keys()


def play_cards(match, *cards):
    for card in cards:
        match.play(PlayCard(card))
    return [card.seat for card in match.view(None).order]


def test_e1_colour_and_adjacency():
    drawn = board("FA f1 p1 .. / l1 .. f1 .. / p1 .. .. f1")
    assert counted(drawn, "a1") == {"b1", "c1", "c2"}
    assert values(drawn, "a1") == (3, 5)


@pytest.mark.parametrize(
    ("plagues", "a1", "d1"),
    [({}, (3, 6), (5, 8)), ({"rat": "c2"}, (1, 4), (2, 5)), ({"rat": "e2"}, (3, 6), (2, 5))],
)
def test_e2_shared_land(plagues, a1, d1):
    drawn = board("CA l1 w1 CA l1 / .. .. w1 .. l1", **plagues)
    assert (values(drawn, "a1"), values(drawn, "d1")) == (a1, d1)


def test_e3_selling_with_a_shared_fertile_tile():
    match = turn_of(ANN, board("MO v3 v1 MO / v1 .. v1"), {"a1": ANN, "d1": BEN})
    assert [(e.land_value, e.value) for e in match.view(None).estates] == [(6, 10), (5, 9)]
    assert sell(match, "a1") == {"a1", "b1"}
    assert match.scores == [10, 0, 0]
    assert match.view(None).free_squires[ANN] == 3
    assert values(match.state.board, "d1") == (2, 6)


def test_e4_poison_cuts_land_off():
    picture = "CA w1 l1 w1 l3 / l1"
    assert values(board(picture), "a1") == (7, 10)
    assert targets(turn_of(ANN, board(picture), card=1), Plague) == {"c1", "e1", "a2"}
    assert targets(turn_of(ANN, board(picture), card=3), Plague) == {"b1", "d1"}
    poisoned = board(picture, poison="c1")
    assert counted(poisoned, "a1") == {"b1", "a2"}
    match = turn_of(ANN, poisoned, {"a1": ANN})
    assert sell(match, "a1") == {"a1"}
    assert match.scores[ANN] == 5
    assert match.view(None).plagues == {"poison": "c1"}


@pytest.mark.parametrize(
    ("plagues", "land", "worth"),
    [
        ({}, "b1 c1 d1 a2 b2 c2", (7, 9)),
        ({"locust": "b1"}, "a2 b2 c2 c1 d1", (6, 8)),
        ({"locust": "c1"}, "b1 a2 b2 c2", (4, 6)),
    ],
)
def test_e5_locust_with_and_without_a_way_round(plagues, land, worth):
    drawn = board("FA f1 p1 f2 / p1 f1 f1", **plagues)
    assert counted(drawn, "a1") == set(land.split())
    assert values(drawn, "a1") == worth


@pytest.mark.parametrize(
    ("plagues", "worth"),
    [
        ({}, (7, 11)),
        ({"rat": "a1"}, (3, 7)),
        ({"rat": "e1"}, (3, 7)),
        ({"poison": "d1", "rat": "f1"}, (2, 6)),
        ({"poison": "d1", "rat": "a1"}, (1, 5)),
    ],
)
def test_e6_rat_and_rounding(plagues, worth):
    assert values(board("v1 MO v1 v1 v3 v1", **plagues), "b1") == worth


def test_e6_the_rat_leaves_with_its_tile():
    match = turn_of(ANN, board("v1 MO v1 v1 v3 v1", rat="e1"), {"b1": ANN})
    assert sell(match, "b1") == {"b1", "e1"}
    assert match.view(None).plagues == {}


@pytest.mark.parametrize(
    ("plagues", "paid", "left"),
    [
        ({}, [7, 4, 0], {}),
        ({"ruin": "a1"}, [4, 4, 0], {}),
        ({"rat": "b1"}, [5, 2, 0], {"rat": "b1"}),
        ({"ruin": "a1", "rat": "b1"}, [2, 2, 0], {"rat": "b1"}),
    ],
)
def test_e7_conde_payout_and_ruin(plagues, paid, left):
    match = turn_of(ANN, board("CA l1 w2 / w1", **plagues), {"a1": ANN}, {"a1": BEN})
    assert sell(match, "a1") == {"a1", "c1"}
    assert match.scores == paid
    assert match.view(None).plagues == left
    assert match.state.condes == (None, None, None)


@pytest.mark.parametrize(
    ("plagues", "condes", "legal"),
    [
        ({}, {}, {"a1"}),
        ({}, {"a1": CLEO}, set()),
        ({"ruin": "a3"}, {}, {"a1", "a3"}),
        ({"rat": "b3"}, {}, {"a1", "a3"}),
    ],
)
def test_e8_conde_limit(plagues, condes, legal):
    drawn = board("MO v1 v1 / / CA l1 w1 l1 w1 / / FA f1", **plagues)
    assert targets(turn_of(BEN, drawn, {"a1": ANN, "a3": ANN}, condes), Conde) == legal


@pytest.mark.parametrize(
    ("basis", "count", "income"),
    [
        ("land", "once", [2, 1, 0]),
        ("land", "per_estate", [4, 1, 0]),
        ("estate", "once", [2, 3, 1]),
        ("estate", "per_estate", [4, 3, 1]),
    ],
)
def test_e9_round_income(basis, count, income):
    match = turn_of(
        CLEO,
        board("FA f1 p1 f1 p1 f1 / / MO v3 v2 v1 v1 / / CA l3 w3 l1"),
        {"a1": BEN, "a3": ANN, "a5": ANN},
        {"a1": CLEO, "a3": BEN},
        last=True,
        income_basis=basis,
        income_count=count,
    )
    match.play(Take("A"))
    match.play(Lay("field1", "i8"))
    assert match.scores == income


@pytest.mark.parametrize(
    ("cards", "always", "if_lowest"),
    [
        ((2, 10, 8, 4), [BEN, CLEO, DAN, ANN], [BEN, CLEO, DAN, ANN]),
        ((9, 5, 3, 7), [BEN, ANN, DAN, CLEO], [ANN, DAN, BEN, CLEO]),
        ((9, 5, 6, 7), [BEN, ANN, DAN, CLEO], [BEN, ANN, DAN, CLEO]),
    ],
)
def test_e10_turn_order(cards, always, if_lowest):
    hands = [[card] for card in cards]
    assert play_cards(holding(hands, five_first="always"), *cards) == always
    assert play_cards(holding(hands, five_first="if_lowest"), *cards) == if_lowest


def test_e10_the_last_player_has_the_bonus_and_leads():
    match = holding([[9], [5], [3], [7]], last_player_bonus=True)
    match = changed(match, display=(("field1",),) * 4)
    play_cards(match, 9, 5, 3, 7)
    for space, cell in zip("ABCD", ["a1", "b1", "c1", "d1"], strict=True):
        match.play(Take(space))
        match.play(Lay("field1", cell))
    assert match.to_act == CLEO
    assert Done() in match.legal_actions()
    match.play(Plague("a1"))
    assert match.view(None).plagues == {"locust": "a1"}
    assert match.to_act == match.view(None).leader == CLEO
    assert [match.view(seat).hand for seat in range(4)] == [(7,), (9,), (5,), (3,)]


@pytest.mark.parametrize(
    ("card", "order"),
    [
        (8, [BEN, ANN, EVA, DAN, CLEO]),
        (5, [BEN, ANN, DAN, EVA, CLEO]),
        (2, [BEN, ANN, DAN, CLEO, EVA]),
    ],
)
def test_e11_no_legal_card(card, order):
    assert play_cards(holding([[8], [5], [2], [7], [2, 5, 7, 8]]), 8, 5, 2, 7, card) == order


def test_e12_lay_sell_claim():
    drawn = board("MO v1 / / .. l1 w1 / / / FA .. FA")
    match = turn_of(
        ANN, drawn, dict.fromkeys(["a1", "a6", "c6"], ANN), stack=["vineyard1", "castle"]
    )
    match.play(Take("A"))
    assert Lay("castle", "a3", claim=True) not in match.legal_actions()
    match.play(Lay("vineyard1", "c1"))
    match.play(Sell("a1"))
    assert match.scores[ANN] == 6
    assert not targets(match, Sell)
    match.play(Lay("castle", "a3", claim=True))
    assert match.snapshot()["estates"]["a3"] == 5


def test_e13_the_end():
    match = changed(
        spieltisch.new("salamanca", NAMES[:3], seed=1),
        round=20,
        pile=(),
        display=(("field1",), ("lake1",), ("forest1",)),
        board=board("MO v3 v2 v1 v1 / / FA"),
        squires=(1 << CELL_NUMBERS["a1"], 1 << CELL_NUMBERS["a3"], 0),
        hands=((9, 10), (1, 8), (2, 7)),
        money=(37, 39, 38),
        leader=ANN,
        to_act=ANN,
    )
    play_cards(match, 10, 8, 7)
    for action in Take("A"), Lay("field1", "i8"), Done(), Take("B"), Lay("lake1", "i6"), Done():
        match.play(action)
    assert match.play(Conde("a3"))[-1] == RoundStarted(21, CLEO, ())
    assert match.scores == [39, 39, 38]
    assert play_cards(match, 2, 9, 10)[0] == BEN
    assert match.legal_actions() == [Take("C")]
    with pytest.raises(IllegalAction) as refused:
        match.play(Conde("a1"))
    assert refused.value.rule == "S41"
    match.play(Take("C"))
    match.play(Lay("forest1", "i4"))
    match.play(Sell("a3"))
    assert match.is_over
    assert match.scores == [41, 41, 38]
    assert [standing.place for standing in standings(match.scores)] == [1, 1, 3]
