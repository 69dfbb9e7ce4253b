"""The end screen says why the game is over."""

import json
from typing import get_args

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import spieltisch
from spieltisch.chesapeake.state import Ending
from spieltisch.core.values import EndGame
from spieltisch.web.screens.registry import screen_for
from tests.chesapeake.moments import whole
from tests.web.screens.chesapeake_page import words
from tests.web.tables import Browser


def stopped(game):
    match = spieltisch.new(game, ["Ann", "Ben"])
    match.play(EndGame())
    return match


def sentence(match):
    return screen_for(match.rules.name).ending(match.view(None)).sentence


def test_every_ending_of_18chesapeake_is_named():
    games = {
        "The bank ran out of money": whole("ches-4p-52"),
        "went bankrupt": whole("otr-3p-42"),
        "top of the market": whole("otr-3p-6"),
        "stopped early": stopped("18chesapeake"),
    }
    assert {match.state.round.reason for match in games.values()} == set(get_args(Ending))
    for said, match in games.items():
        assert said in sentence(match)


def test_both_endings_of_salamanca_are_named():
    last = screen_for("salamanca").lessons()[-1]
    match = last.start()
    for step in last.steps[1:]:
        match.play(step.move)
    assert sentence(match) == "All tiles are laid."
    assert sentence(stopped("salamanca")) == "The game was stopped early."


@pytest.mark.django_db
def test_the_result_tells_of_a_bankruptcy_and_marks_the_bankrupt():
    match, browser = whole("otr-3p-42"), Browser()
    file = SimpleUploadedFile("game.json", json.dumps(match.record()).encode())
    browser.post("/open", {"file": file})
    name, said = (
        match.players[match.state.round.bankrupt],
        words(browser.page["regions"]["overlay"]),
    )
    assert f"{name} went bankrupt" in said
    assert f"{name} bankrupt $0" in said
    assert said.count("bankrupt") == 2
