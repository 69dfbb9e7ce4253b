"""What must hold in every game of the catalog, at every player count, under seeded random play."""

import json
import pickle
from itertools import chain
from random import Random

import pytest
from msgspec import inspect
from msgspec.structs import replace

import spieltisch
from spieltisch.catalog import GAMES
from spieltisch.core.match import Step
from tests.every_game.invariants import CONSERVES, WITH_OTHER_SECRETS

NAMES = ["Ann", "Bén", "王芳", "<b>Dan</b>", "Ева", "فين"]
TABLES = [(name, seats) for name, listing in GAMES.items() for seats in listing.rules.seats]
JUNK = [None, True, -1, 0, 7, 10**30, -(10**30), 1.5, "", "x", "\ud800", "A" * 9999, [], [[]], {}]


def random_options(game, chance):
    choices = {}
    for field in inspect.type_info(GAMES[game].rules.options_type).fields:
        match field.type:
            case inspect.BoolType():
                choices[field.name] = chance.random() < 0.5
            case inspect.LiteralType(values=values):
                choices[field.name] = chance.choice(values)
    return choices


@pytest.fixture(scope="module", params=TABLES, ids=lambda table: f"{table[0]}-{table[1]}")
def match(request):
    """A finished game. A kind of action is drawn first, so that the rare kinds come up."""
    game, seats = request.param
    chance = Random(seats)
    match = spieltisch.new(game, NAMES[:seats], seed=seats, options=random_options(game, chance))
    while not match.is_over:
        legal = match.legal_actions()
        kind = chance.choice(list(dict.fromkeys(map(type, legal))))
        match.play(chance.choice([action for action in legal if type(action) is kind]))
    return match


def moments(match, count):
    """Copies that stand at the start and at that many other decisions."""
    chosen = Random(count).sample(range(1, len(match.actions)), count)
    return [match.at(played) for played in (0, *sorted(chosen))]


def seats_of(match):
    return [None, *range(len(match.players))]


def test_everything_listed_is_accepted_as_itself_and_as_json(match):
    for moment in moments(match, 60):
        legal = moment.legal_actions()
        assert legal and len({str(action) for action in legal}) == len(set(legal)) == len(legal)
        for action in legal:
            events = moment.play(action, seat=moment.to_act)
            moment.undo()
            assert moment.play(json.loads(json.dumps(action.as_dict()))) == events
            assert moment.actions[-1] == action
            moment.undo()


def spoiled(form, chance):
    """With one value somewhere inside it replaced."""
    if not isinstance(form, dict | list) or not form or chance.random() < 0.05:
        return chance.choice(JUNK)
    key = chance.choice(list(form) if isinstance(form, dict) else range(len(form)))
    form = form.copy()
    form[key] = spoiled(form[key], chance)
    return form


def test_a_refusal_has_a_sentence_and_changes_nothing(match):
    chance, actions, refusals = Random(1), match.actions, 0
    for moment in moments(match, 60):
        before = moment.snapshot(), moment.actions, moment.view(moment.to_act)
        legal = chance.choices(moment.legal_actions(), k=12)
        for form in [*chance.sample(actions, 8), *(spoiled(a.as_dict(), chance) for a in legal)]:
            try:
                moment.play(form)
            except spieltisch.IllegalAction as refusal:
                refusals += 1
                assert 10 < len(str(refusal).encode()) < 400
            else:
                moment.undo()
        with pytest.raises(spieltisch.IllegalAction) as refusal:
            moment.play(legal[0], seat=(moment.to_act + 1) % len(match.players))
        assert refusal.value.rule is None
        assert (moment.snapshot(), moment.actions, moment.view(moment.to_act)) == before
    assert refusals > 900


def test_money_and_pieces_are_conserved(match):
    for moment in [*moments(match, 80), match]:
        CONSERVES[match.rules.name](moment, list(chain(*(step.events for step in moment.steps))))


def test_saving_and_loading_give_the_same_position(match, tmp_path):
    for moment in [*moments(match, 1), match]:
        moment.save(path := tmp_path / "game.json")
        loaded = spieltisch.load(path)
        assert loaded.steps == moment.steps
        assert (loaded.players, loaded.options) == (match.players, match.options)
    assert spieltisch.load(path, until=20).state == match.at(20).state


def test_undo_gives_the_position_that_playing_gave(match):
    fresh = spieltisch.new(
        match.rules.name, match.players, options=match.options, setup=match.setup
    )
    snapshots = []
    for action in match.actions:
        snapshots.append(fresh.snapshot())
        fresh.play(action)
    twin = fresh.copy()
    while snapshots:
        twin.undo()
        assert twin.snapshot() == snapshots.pop()
    assert fresh.is_over and fresh.actions == match.actions
    with pytest.raises(IndexError):
        twin.undo()


def test_positions_that_differ_only_in_a_secret_give_the_same_view(match):
    for moment in moments(match, 30):
        for seat in seats_of(match):
            view = moment.view(seat)
            if match.rules.has_secrets:
                other = moment.copy()
                secrets = WITH_OTHER_SECRETS[match.rules.name](moment.state, seat)
                other.steps.append(Step(secrets, ()))
                assert other.state != moment.state and other.view(seat) == view
            else:
                assert replace(view, seat=None, legal_actions=()) == moment.view(None)
            assert bool(view.legal_actions) == (seat == moment.to_act)


def test_a_view_pickles_has_a_json_form_and_agrees_with_its_sample(match):
    for moment in moments(match, 8):
        view = pickle.loads(pickle.dumps(moment.view(moment.to_act)))
        assert view == moment.view(view.seat) == view.sample(1).view(view.seat)
        assert json.loads(json.dumps(view.as_dict()))["to_act"] == view.seat
        view.sample(2).play(view.legal_actions[0])


def test_every_event_has_a_phrase_and_a_json_form(match):
    for event in set(match.view(0).events):
        assert str(event) and event.as_dict()["type"]


def test_stopping_scores_the_game_as_it_stands_and_nothing_follows(match):
    for moment in moments(match, 20):
        scores = moment.scores
        moment.play({"type": "end_game"})
        assert (moment.is_over, moment.scores, list(moment.legal_actions())) == (True, scores, [])
        with pytest.raises(spieltisch.IllegalAction) as refusal:
            moment.play({"type": "end_game"})
        assert refusal.value.rule is None


def test_a_forced_move_is_the_only_legal_one(match):
    for step in match.steps[:-1]:
        if forced := match.rules.forced(step.state):
            assert list(match.rules.legal_actions(step.state)) == [forced]


@pytest.mark.parametrize("game", GAMES)
def test_the_seed_decides_the_deal(game):
    def deals(seeds):
        return [spieltisch.new(game, NAMES[:3], seed=seed).setup for seed in seeds]

    assert deals(range(10)) == deals(range(10)) != deals(range(10, 20))
    assert deals([None] * 20) != deals([None] * 20)
