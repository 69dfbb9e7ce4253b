import unicodedata

import pytest

import spieltisch
from spieltisch.catalog import replay_of
from spieltisch.core.refusals import SetupError
from spieltisch.core.setup import LONGEST_NAME, check_new_name, clean_name

BLANK = ["\u3164", "\u2800", "\uffa0\u115f \u1160", "\u034f", "\ufe0f", "\u0301", "\U000e0100"]
LIKE_PLAYER_1 = ["player 1", "Player\u31641", "Pla\u200byer 1\u2800", "Ｐlayer １", "PLAYER  1"]


@pytest.mark.parametrize("name", [*BLANK, "", " \u200b", "\u202e"], ids=ascii)
def test_a_new_name_must_be_visible(name):
    with pytest.raises(SetupError, match="needs a name"):
        check_new_name(name, [])


@pytest.mark.parametrize("name", LIKE_PLAYER_1, ids=ascii)
def test_a_new_name_must_look_different(name):
    with pytest.raises(SetupError, match="Two players"):
        check_new_name(name, ["Ann", "Player 1"])


@pytest.mark.parametrize(
    "name", ["Zoë", "王芳", "فين", "👩\u200d🌾", "❤\ufe0f", "⠁⠝⠝", "민수", "?"]
)
def test_a_real_name_is_kept(name):
    assert check_new_name(f" \u202a{unicodedata.normalize('NFD', name)}\u202c", ["Zoe"]) == name


@pytest.mark.parametrize("name", [BLANK[0], BLANK[1], LIKE_PLAYER_1[0]], ids=ascii)
def test_the_library_and_saved_games_keep_such_names(name):
    record = spieltisch.new("salamanca", ["Player 1", name]).record()
    assert replay_of(record).run().players == ("Player 1", name)


def test_a_long_name_is_refused_before_it_is_normalised(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SetupError, match="at most 60"):
        patch.delattr(unicodedata, "normalize")
        check_new_name("a" + "\u0301" * 65_000 + "\u0316" * 65_000, [])


def test_the_length_is_that_of_the_composed_name():
    name = "ᾂ" * LONGEST_NAME
    assert clean_name(" " * 999 + unicodedata.normalize("NFD", name) + " " * 999) == name
    with pytest.raises(SetupError, match="at most 60"):
        clean_name(name + "a")
