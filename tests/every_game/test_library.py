"""The library as outside programs call it."""

import copy
import pickle

import pytest

import spieltisch
from spieltisch.catalog import GAMES
from spieltisch.core.bots import LEVELS


@pytest.fixture(params=GAMES)
def match(request):
    return spieltisch.new(request.param, ["Ann", "Ben", "Cleo"], seed=3)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_every_kind_of_copy_is_independent(match, clone):
    before, twin = match.view(0), clone(match)
    assert twin.view(0) == before
    twin.play(twin.legal_actions()[0])
    assert twin.view(0) != before
    assert (match.actions, match.view(0)) == ([], before)


def test_numpy_integers_serve_as_seeds_and_seats(match):
    number = pytest.importorskip("numpy").int64
    view = match.view(match.to_act)
    assert spieltisch.new(view.game, view.players, seed=number(3)).record() == match.record()
    assert match.view(number(1)).as_dict() == match.view(1).as_dict()
    assert view.sample(number(3)).view(1) == view.sample(3).view(1)
    one, other = (spieltisch.bot("random", seed=seed) for seed in (3, number(3)))
    assert all(one.choose(view) == other.choose(view) for _ in range(10))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_says_when_the_decision_is_not_its_own(match, level):
    with pytest.raises(ValueError, match="not with this view's seat"):
        spieltisch.bot(level).choose(match.view(None))
