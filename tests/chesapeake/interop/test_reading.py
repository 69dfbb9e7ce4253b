import random
from copy import deepcopy

import pytest

import spieltisch
from spieltisch import RecordError
from spieltisch.catalog import replay_of
from spieltisch.chesapeake.actions import Accept
from spieltisch.chesapeake.interop import export, history
from spieltisch.core.files import read_document
from tests.chesapeake.moments import whole
from tests.chesapeake.positions import bid, refused
from tests.chesapeake.recorded import WALKTHROUGH, kept, opened, standing_until, with_actions

OPENING = read_document(WALKTHROUGH)
EMPTY = {**OPENING, "actions": []}


def by(player, kind, **fields):
    return {"type": kind, "entity": player, "entity_type": "player", **fields}


def site_bid(player, company, price):
    return by(player, "bid", company=company, price=price)


def refusal(document):
    with pytest.raises(RecordError) as error:
        opened(document)
    assert "\n" not in str(error.value)
    return error.value


def standing(*kinds):
    forms = [{"type": "undo", "action_id": k} if isinstance(k, int) else {"type": k} for k in kinds]
    return [action.id for action in history.standing(history.recorded(forms))]


@pytest.mark.parametrize(
    ("kinds", "ids"),
    [
        (["pass", "pass", "undo"], [1]),
        (["pass", "pass", "undo", "undo", "redo"], [1]),
        (["pass", "pass", "pass", 1, "redo"], [1, 2, 3]),
        (["pass", "pass", 0, "pass"], [4]),
        (["pass", "message", "undo", "message", "redo"], [1, 2, 4]),
        (["pass", "log", "undo"], [1]),
        (["pass", "program_share_pass", "undo"], [1]),
    ],
)
def test_undo_and_redo(kinds, ids):
    assert standing(*kinds) == ids


@pytest.mark.parametrize("kinds", [["undo"], ["pass", "undo", "pass", "redo"], ["pass", 7]])
def test_an_undo_or_redo_of_nothing_is_damage(kinds):
    with pytest.raises(RecordError, match="nothing to"):
        standing(*kinds)


def test_a_file_of_nothing_but_undo_and_redo_opens():
    assert standing(*["pass"] * 10_000, *[0, "redo"] * 5_000) == list(range(1, 10_001))


def test_automatic_actions_follow_their_carrier_and_are_undone_with_it():
    automatic = [by(2, "program_disable", auto_actions=[by(2, "pass")]), site_bid(3, "D&R", 20)]
    document = with_actions(EMPTY, by(1, "pass", auto_actions=automatic))
    assert opened(document).view(None).privates == {"D&R": 2}
    assert opened(with_actions(document, by(1, "undo"))).actions == []


def test_automatic_actions_count_towards_the_limit():
    document = with_actions(EMPTY, by(1, "pass", auto_actions=[by(1, "log")] * 20_000))
    assert "more than 20,000 actions" in str(refusal(document))


def test_the_acceptances_that_a_record_implies_count_towards_the_limit(monkeypatch):
    match = whole("ches-2p-19")
    document = export(match.at(match.actions.index(Accept()) + 1))
    monkeypatch.setattr("spieltisch.core.files.MOST_ACTIONS", len(document["actions"]))
    assert "has more than" in str(refusal(document))


def test_a_cancelled_action_need_not_be_legal():
    assert opened(with_actions(EMPTY, by(9, "merge"), by(1, "undo"))).actions == []


@pytest.mark.parametrize(
    ("changes", "corporation"),
    [
        ({"settings": {"seed": 1277}}, "SRR"),
        ({"settings": {"seed": "1277"}}, "SRR"),
        ({"settings": {"seed": 10**37 + 1277}}, "SRR"),
        ({"settings": {"seed": ""}, "id": "hs_abc_1277_9"}, "SRR"),
        ({"settings": None, "id": 1277}, "SRR"),
        ({"settings": {"seed": 0}, "id": 1277}, "PLE"),
        ({"settings": {}, "id": "none"}, "PLE"),
    ],
)
def test_the_seed_gives_the_corporation_of_the_cv(changes, corporation):
    assert opened(EMPTY | changes).view(None).cv_corporation == corporation


def test_a_player_may_have_the_id_0_or_go_by_name():
    players = [{"id": 0, "name": "Ann"}, {"name": "Ben"}]
    document = with_actions(
        {**EMPTY, "players": players}, by(0, "pass"), site_bid("Ben", "D&R", 20)
    )
    assert opened(document).view(None).privates == {"D&R": 1}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"title": "1830"}, "a game of '1830'"),
        ({"title": ["18Chesapeake"]}, "only 18Chesapeake"),
        ({"settings": {"optional_rules": ["short"]}}, "unknown option, 'short'"),
        ({"players": [{"name": "Ann"}]}, "for 2 to 6 players, not 1"),
        ({"players": [{"id": 1, "name": "A"}, {"id": 2, "name": "A"}]}, "Two players are called A"),
        ({"players": [{"id": 1, "name": "A"}, {"id": 1, "name": "B"}]}, "same id"),
        ({"players": None}, "damaged"),
        ({"actions": [by(1, "pass", id=2), by(2, "pass", id=2)]}, "after 2 is not a higher"),
        ({"actions": [{"id": 1}]}, "action 1 has no type"),
        ({"actions": [by(7, "pass")]}, "no player with the id 7"),
        ({"actions": [by(2, "pass")]}, "The decision is with S1"),
        ({"actions": [by(1, "buy_company", company="D&R", price=20)]}, "not one for 1 to make"),
        ({"actions": [by(1, "buy_share", share="PRR_1")]}, "buy_share"),
    ],
)
def test_a_wrong_export_gets_one_sentence(changes, words):
    assert words in str(refusal(OPENING | changes))


@pytest.mark.parametrize(
    ("action", "changes", "rule"),
    [
        (2, {"price": 15}, "C6"),
        (14, {"share_price": "95,3,5"}, "C22"),
        (18, {"shares": ["B&O_2", "B&O_3"]}, "C23"),
        (18, {"share_price": 70}, "C23"),
        (18, {"shares": ["PRR_1"]}, "C22"),
        (37, {"tile": "9-5"}, "C48"),
        (38, {"price": 1}, "C71"),
        (38, {"train": "2-3"}, "C71"),
        (66, {"tile": "X2-0"}, "C47"),
        (68, {"extra_revenue": 10}, "C67"),
        (
            68,
            {"routes": [{"train": "2-0", "connections": [["H6", "G7", "F8"]], "revenue": 90}]},
            "C67",
        ),
        (70, {"exchange": "2-0"}, "C74"),
    ],
)
def test_what_only_the_screens_of_the_site_prevent_is_refused(action, changes, rule):
    document = deepcopy(OPENING)
    document["actions"][action - 1] |= changes
    error = refusal(document)
    assert (error.action, error.rule) == (action, rule)
    assert error.match.snapshot() == spieltisch.load(WALKTHROUGH, until=action - 1).snapshot()


def test_a_president_who_stays_cannot_sell_that_certificate():
    sale = by(3, "sell_shares", shares=["C&O_1", "C&O_0"], percent=10)
    assert refusal(with_actions(OPENING, sale)).rule == "C36"


def test_only_a_record_may_add_an_outbid_bid_to_the_limit(tmp_path):
    bids = [site_bid(1, "CV", 300), site_bid(2, "CV", 305), by(3, "pass"), by(4, "pass")]
    document = with_actions(EMPTY, *bids)
    assert refused(opened(document), bid("CV", 900)) == "C8"
    assert refusal(with_actions(document, site_bid(1, "CV", 905))).rule == "C8"
    match = opened(with_actions(document, site_bid(1, "CV", 900)))
    match.save(tmp_path / "saved.json")
    assert spieltisch.load(tmp_path / "saved.json").state == match.state
    assert refusal(match.record() | {"imported": 4}).rule == "C8"


def test_only_a_record_may_sell_a_bare_presidency_without_need():
    document = standing_until(kept("otr-3p-42"), 62)
    match = opened(document)
    assert refused(match, {"type": "sell_shares", "corporation": "B&O", "count": 2}) == "C81"
    seller = document["players"][match.to_act]["id"]
    sale = by(seller, "sell_shares", shares=["B&O_0"], percent=20)
    assert (
        opened(with_actions(document, sale)).view(None).corporations["B&O"].holdings[match.to_act]
        == 0
    )


JUNK = [None, True, -1, 0, 10**30, 1.5, "", "x", "\ud800", "2-0", "B&O", [], [[]], [""], {}, [{}]]


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


def test_damage_anywhere_gives_a_record_error_or_a_game():
    chance, errors = random.Random(1), 0
    document = deepcopy(OPENING)
    for node, key in chance.sample(list(places(document)), 300):
        sound, node[key] = node[key], chance.choice(JUNK)
        try:
            replay_of(document).run()
        except RecordError as error:
            errors += bool(str(error).encode())
        node[key] = sound
    assert errors > 250
