from pathlib import Path

import pytest

import spieltisch
from spieltisch import IllegalAction
from spieltisch.core.language import using_language
from spieltisch.core.refusals import SetupError
from spieltisch.salamanca import rules
from spieltisch.salamanca.actions import Conde, Done, Give, Lay, Plague, PlayCard, Sell, Swap, Take
from spieltisch.salamanca.components import CELLS, TILES
from spieltisch.salamanca.reasons import Reason
from tests.salamanca.positions import ANN, BEN, CLEO, NAMES, board, changed, holding, turn_of

GAMES = Path(__file__).parent / "games"


def turn(*actions, owners=("a1",), closing=False, **details):
    """Ann owns a1. Ben owns a3 (7), a5 (Cleo's conde) and a7 (Ann's conde)."""
    match = turn_of(
        ANN,
        board("FA f1 v1 .. FA .. FA / / CA l3 l1 / / MO / / FA", rat="c1"),
        dict.fromkeys(owners, ANN) | dict.fromkeys(["a3", "a5", "a7"], BEN),
        {"a5": CLEO, "a7": ANN},
        stack=["castle", "field1"],
        **details,
    )
    return after(changed(match, closing=closing), *actions)


def after(match, *actions):
    for action in actions:
        match.play(action)
    return match


def swapping():
    return after(changed(turn(card=6), draws=(0,)), Swap(BEN))


A = Take("A")
REFUSALS = [
    (holding([[1], [2]]), A, "S20", Reason.CARD_FIRST),
    (holding([[1], [2]]), PlayCard(2), "S20", Reason.CARD_NOT_HELD),
    (after(holding([[1], [1, 2]]), PlayCard(1)), PlayCard(1), "S20", Reason.VALUE_PLAYED),
    (turn(), PlayCard(1), "S20", Reason.CARDS_ARE_DOWN),
    (turn(), Done(), "S23", Reason.MUST_ACT),
    (turn(A), Take("B"), "S23", Reason.ACTION_USED),
    (turn(A, card=3), Plague("b1"), "S23", Reason.ACTION_USED),
    (turn(card=3, closing=True), Plague("b1"), "S41", Reason.MUST_TAKE),
    (turn(A), Done(), "S27", Reason.LAY_FIRST),
    (turn(), Lay("castle", "i8"), "S27", Reason.TAKE_FIRST),
    (turn(), Take("D"), "S9", Reason.NO_SUCH_SPACE),
    (turn(), Take("C"), "S27", Reason.SPACE_EMPTY),
    (turn(A), Lay("farm", "i8"), "S27", Reason.TILE_NOT_HELD),
    (turn(A), Lay("castle", "j1"), "S1", Reason.NO_SUCH_CELL),
    (turn(A), Lay("castle", "b1"), "S28", Reason.CELL_TAKEN),
    (turn(A), Lay("field1", "i8", True), "S29", Reason.CLAIMS_LANDSCAPE),
    (turn(A, owners=["a1", "e1", "g1"]), Lay("castle", "i8", True), "S29", Reason.NO_SQUIRE),
    (turn(), Sell("a1"), "S30", Reason.SALE_NEEDS_STACK),
    (turn(A), Sell("a3"), "S30", Reason.NOT_OWNER),
    (turn(A, Sell("a1"), owners=["a1", "e1"]), Sell("e1"), "S30", Reason.NO_SALE_LEFT),
    (turn(A, Lay("castle", "i8", True)), Sell("i8"), "S30", Reason.JUST_LAID),
    (turn(), Conde("e1"), "S32", Reason.CONDE_NEEDS_OWNER),
    (turn(), Conde("a1"), "S32", Reason.CONDE_ON_OWN),
    (turn(), Conde("a3"), "S32", Reason.ESTATE_TOO_RICH),
    (turn(), Conde("a5"), "S33", Reason.CONDE_PRESENT),
    (turn(), Conde("a7"), "S34", Reason.CONDE_MUST_MOVE),
    (turn(A, card=3, last_player_bonus=True), Plague("b1"), "S24", Reason.NO_BONUS),
    (turn(A, card=3, last=True, last_player_bonus=True), Plague("b1"), "S24", Reason.LAY_FIRST),
    (turn(card=5), Plague("b1"), "S39", Reason.NO_FUNCTION),
    (turn(card=1), Swap(BEN), "S35", Reason.OTHER_FUNCTION),
    (turn(card=1), Plague("b1"), "S35", Reason.WRONG_TILE),
    (turn(card=1), Plague("c1"), "S36", Reason.PLAGUE_PRESENT),
    (turn(card=6), Swap(ANN), "S38", Reason.NO_SUCH_OPPONENT),
    (turn(card=6), Give(1), "S38", Reason.NOTHING_DRAWN),
    (swapping(), A, "S38", Reason.GIVE_FIRST),
    (swapping(), Give(4), "S38", Reason.GIVES_DRAWN_CARD),
]


@pytest.mark.parametrize(("match", "action", "rule", "reason"), REFUSALS)
def test_a_refusal_names_its_rule_in_both_languages(match, action, rule, reason):
    before = match.state
    with pytest.raises(IllegalAction) as refused:
        match.play(action)
    assert (refused.value.rule, refused.value.refusal.reason) == (rule, reason)
    assert match.state is before
    english = str(refused.value)
    with using_language("de"):
        assert str(refused.value) != english


def test_every_reason_is_tried():
    assert {reason for *_, reason in REFUSALS} == set(Reason)


CELL_NAMES = [*CELLS, "", "A1", "a9", "{cell}"]
NUMBERS = [*range(-1, 12), 10**5000]
CANDIDATES = [
    Done(),
    *(Take(space) for space in ["", "AB", "a", *"ABCDEF"]),
    *(kind(number) for kind in (PlayCard, Swap, Give) for number in NUMBERS),
    *(kind(cell) for kind in (Sell, Conde, Plague) for cell in CELL_NAMES),
]


@pytest.mark.parametrize("name", ["023.json", "028.json"])
def test_exactly_what_is_listed_is_accepted(name):
    for step in spieltisch.load(GAMES / name).steps:
        tiles = {*step.state.held, "farm", "dragon"} if step.state.held else [next(iter(TILES))]
        lays = [
            Lay(t, cell, claim) for t in tiles for cell in CELL_NAMES for claim in (False, True)
        ]
        accepted = {a for a in CANDIDATES + lays if not rules.refusal(step.state, a)}
        assert accepted == set(rules.legal_actions(step.state))


@pytest.mark.parametrize(
    "action",
    [
        None,
        "take",
        [],
        {},
        {"type": "fly"},
        {"type": "take"},
        {"type": "take", "space": 0},
        {"type": "take", "space": "A", "also": "B"},
        {"type": "lay", "tile": ["farm"], "cell": {}},
        {"type": "sell", "cell": "\ud800"},
        {"type": "conde", "cell": "{0}" * 10_000},
        {"type": "swap", "opponent": True},
        {"type": "swap", "opponent": -1},
        {"type": "play_card", "value": 1.5},
        {"type": "play_card", "value": 10**5000},
        {"type": "give", "value": 10**5000},
    ],
    ids=range(16),
)
def test_an_absurd_action_is_refused_in_a_sentence(action):
    for match in holding([[1], [2]]), turn(card=6), turn(A), swapping():
        with pytest.raises(IllegalAction) as refused:
            match.play(action)
        assert str(refused.value).endswith(".")


def deal(**options):
    return spieltisch.new("salamanca", NAMES[:2], seed=3, options=options).record()["setup"]


START_TILES = list(deal(start_tiles=True)["board"].values())


@pytest.mark.parametrize(
    ("options", "change", "named"),
    [
        ({}, {"board": {"a1": "field1"}}, "S7"),
        ({"start_tiles": True}, {"board": {}}, "S7"),
        *(
            ({"start_tiles": True}, {"board": dict(zip(cells, START_TILES, strict=True))}, "S7")
            for cells in (["a1", "a2", "c4", "e4", "g4"], ["z9", "a2", "c4", "e4", "g4"])
        ),
        ({}, {"pile": []}, "S8"),
        ({}, {"pile": ["dragon"] * 60}, "S8"),
        ({}, {"pile": deal()["pile"][::-1]}, "S8"),
        ({}, {"hands": [[1] * 10] * 2}, "S10"),
        ({}, {"hands": []}, "S10"),
        ({"short_deck": True}, {"hands": [[1, 2, 3, 4], [5, 6, 7, 9]]}, "S10"),
        ({}, {"leader": -1}, "S11"),
        ({}, {"leader": 10**30}, "S11"),
        ({}, {"draws": []}, "S38"),
        ({}, {"draws": [360] * 32}, "S38"),
        ({}, {"pile": None}, "pile"),
        ({}, {"joker": 1}, "joker"),
    ],
)
def test_a_deal_that_the_rules_cannot_produce_is_refused(options, change, named):
    with pytest.raises(SetupError, match=named):
        spieltisch.new("salamanca", NAMES[:2], options=options, setup=deal(**options) | change)
