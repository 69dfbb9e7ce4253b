import random

import pytest

import spieltisch
from spieltisch import RecordError
from spieltisch.catalog import replay_of
from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import Accept, Decline, SellShares
from spieltisch.chesapeake.components import CHARTERS
from spieltisch.chesapeake.interop import export
from spieltisch.chesapeake.rules import emergency
from spieltisch.chesapeake.state import OperatingRound
from tests.chesapeake.positions import PASS, buy_private, new, play
from tests.chesapeake.recorded import WALKTHROUGH, kept, opened

BOTH_ON = {"pool_limit_in_emergency": True, "discount_first_private_only": True}


def play_at_random(match, seed, until=lambda match: False):
    chance = random.Random(seed)
    while not match.is_over and not until(match):
        match.play(chance.choice(match.legal_actions()))
    return match


def positions(match):
    """One for each move that the site records."""
    return [
        match.rules.snapshot(step.state, match.players)
        for step in match.steps
        if not step.state.offer and step.action != Decline()
    ]


@pytest.mark.parametrize("off_the_rails", [False, True])
@pytest.mark.parametrize("seats", range(2, 7))
def test_random_play_survives_the_trip_without_its_declined_offers(seats, off_the_rails):
    match = play_at_random(new(seats, off_the_rails=off_the_rails, **BOTH_ON), seed=seats)
    twin = opened(export(match))
    assert positions(twin) == positions(match)
    assert Decline() in match.actions or seats == 2  # where one player came to lead everything
    assert Decline() not in twin.actions
    assert twin.actions.count(Accept()) == match.actions.count(Accept())


@pytest.mark.parametrize("corporation", CHARTERS)
def test_the_seed_draws_the_same_corporation_on_the_site(corporation):
    match = spieltisch.new("18chesapeake", ["Ann", "Ben"], setup={"cv_corporation": corporation})
    seed = export(match)["settings"]["seed"]
    assert list(CHARTERS)[(1103515245 * seed + 12345) % 2**31 % 8] == corporation


def test_an_imported_game_that_is_played_on_saves_loads_and_exports(tmp_path):
    match = play_at_random(spieltisch.load(WALKTHROUGH), 1, lambda match: len(match.steps) > 250)
    match.save(tmp_path / "game.json")
    loaded = spieltisch.load(tmp_path / "game.json")
    assert loaded.record() == match.record()
    assert loaded.record()["imported"] == 83
    assert positions(opened(export(loaded))) == positions(match)


@pytest.mark.parametrize("last", [[], [{"type": "end_game"}]])
def test_an_open_offer_is_left_out(last):
    match = play(spieltisch.load(WALKTHROUGH, until=70), buy_private("C-P", 20), *last)
    assert len(export(match)["actions"]) == 70 + len(last)
    assert opened(export(match)).snapshot() == match.snapshot()


def test_default_rules_are_no_obstacle_until_they_are_used():
    match = play(new(), PASS, PASS, PASS, buy_private("D&R", 15), PASS, PASS)
    assert opened(export(match)).snapshot() == match.snapshot()
    with pytest.raises(
        RecordError, match=r"Action 7 \(pass\).*discount_first_private_only"
    ) as error:
        export(play(match, PASS))
    assert error.value.action == 7


def overfilling_sales(match):
    state = match.state
    if not isinstance(state.round, OperatingRound) or not emergency.must_buy(state):
        return []
    return [
        action
        for action in rules.legal_actions(state)
        if isinstance(action, SellShares)
        and state.corporations[action.corporation].pool + 10 * action.count > 50
    ]


def test_a_forced_sale_past_the_pool_limit_is_named():
    record = opened(kept("ches-2p-19")).record()
    replay = replay_of(record | {"options": record["options"] | {"pool_limit_in_emergency": False}})
    match = next(replay.match for _ in replay.steps() if overfilling_sales(replay.match))
    export(match)
    match.play(overfilling_sales(match)[0])
    with pytest.raises(RecordError, match=r"\(sell \d .*pool_limit_in_emergency") as error:
        export(match)
    assert error.value.action == len(match.actions)


def test_a_sampled_match_has_no_record_to_export():
    with pytest.raises(RecordError, match="sampled"):
        export(new().view(0).sample())
