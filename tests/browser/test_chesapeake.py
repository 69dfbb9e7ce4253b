"""Ordinary play, from a new table and through to the end screen."""

from collections import Counter
from functools import partial
from itertools import count

from playwright.sync_api import expect

import spieltisch
from spieltisch.chesapeake.events import OperatingRoundStarted
from spieltisch.chesapeake.wording.names import money
from tests.browser.railroading import by_keys, follow, saved_game
from tests.chesapeake.moments import whole
from tests.chesapeake.recorded import WALKTHROUGH

# By action: S1's cash, and the B&O's price, treasury and trains.
CHECKPOINTS = {
    9: ("500", "", "", ""),
    14: ("310", "95", "", ""),
    23: ("120", "95", "950", ""),
    36: ("120", "95", "950", ""),
    37: ("120", "85", "950", ""),
    38: ("120", "85", "870", "2"),
    46: ("120", "85", "870", "2"),
    48: ("25", "85", "870", "2"),
    61: ("25", "85", "870", "2"),
    66: ("25", "85", "870", "2"),
    69: ("61", "95", "870", "2"),
    70: ("61", "95", "690", "2 3"),
    71: ("261", "95", "490", "2 3"),
    83: ("261", "95", "490", "2 3"),
}


def figures(person):
    cash = person.find("#holdings-cash td").first.inner_text()
    cells = person.find("#holdings-BO :is(.ch-share-price, .ch-treasury, .ch-fleet)")
    return (cash, *(" ".join(text.split()) for text in cells.all_inner_texts() or ["", "", ""]))


def test_the_walkthrough_from_a_new_game_and_its_last_operating_round_by_keyboard_alone(person):
    game = spieltisch.load(WALKTHROUGH)
    deal = next(
        n
        for n in count(1)
        if spieltisch.new("18chesapeake", game.players, seed=n).setup == game.setup
    )
    ann = person()
    ann.new_table("18chesapeake", dict.fromkeys(game.players, "here"), deal=deal)
    expect(ann.find("#holdings-cash td")).to_have_text(["600"] * 4)
    expect(ann.find("#holdings-certificates td")).to_have_text(["0/16"] * 4)

    keys = Counter()
    for action, expected in CHECKPOINTS.items():
        use = partial(by_keys, ann, keys) if action > 61 else None
        follow(ann, game, len(spieltisch.load(WALKTHROUGH, until=action).actions), use)
        assert figures(ann) == expected, action

    assert keys["Tab"] + keys["Shift+Tab"] <= 40
    expect(ann.find("#holdings-worth td")).to_have_text(["831", "606", "646", "610"])
    expect(ann.find("#bank-cash")).to_have_text("Bank $5,072")
    assert saved_game(ann).snapshot() == game.snapshot()


def test_the_last_round_through_to_the_end_screen(person):
    game = whole("ches-2p-19")
    last_round = max(
        played
        for played, step in enumerate(game.steps)
        if any(isinstance(event, OperatingRoundStarted) for event in step.events)
    )
    ann = person()
    ann.open_game(game.at(last_round))
    follow(ann, game, len(game.actions))

    winner = game.players[game.scores.index(max(game.scores))]
    expect(ann.find("#prompt")).to_have_text(f"The game is over: {winner} wins")
    for name, score in zip(game.players, game.scores, strict=True):
        expect(ann.find("#standings tr").filter(has_text=name)).to_contain_text(money(score))
