"""Each legal action has a control, and no control leads to anything else."""

import pytest

import spieltisch
from spieltisch.chesapeake.actions import Run
from spieltisch.web.screens.chesapeake.decisions.run_draft import RunDraft, backwards
from spieltisch.web.screens.chesapeake.pointers import control_id
from spieltisch.web.screens.chesapeake.screen import SCREEN
from tests.chesapeake.moments import before, whole
from tests.chesapeake.positions import new, walkthrough
from tests.chesapeake.recorded import KEPT, name_of
from tests.web.screens.chesapeake_page import Page

GAMES = [name_of(game) for game in KEPT]


def random_game(seats, **options):
    match, bot = new(seats, **options), spieltisch.bot("random", seed=seats)
    while not match.is_over and len(match.steps) < 120:
        match.play(bot.choose(match.view(match.to_act)))
    return match


def varied_moments(game):
    """The first with each mix of legal actions, and one near the end."""
    seen = set()
    last = len(game.steps) - 1
    for played in range(last):
        mix = frozenset(
            (
                type(action),
                bool(getattr(action, "private", None) or getattr(action, "trade_in", None)),
            )
            for action in game.rules.legal_actions(game.steps[played].state)
        )
        if mix not in seen or played == last - 20:
            seen.add(mix)
            yield game.at(played)


def reachable_moves(match):
    drafts, moves = [""], set()
    for draft in drafts:
        page = Page(match, draft)
        ids = [element["id"] for element in page.elements if "id" in element]
        assert len(ids) == len(set(ids))
        for move in page.moves():
            assert control_id(move) in ids
            moves.add(move)
        # Runs by hand are too many to list, and have their own test.
        drafts += {d: 0 for d in page.drafts() if d not in drafts and "routes=" not in d}
    return moves


def comparable(actions):
    return {frozenset(a.routes) if isinstance(a, Run) else a for a in actions}


@pytest.mark.parametrize("name", [*GAMES, "5 at random", "6 at random"])
def test_the_controls_reach_exactly_the_legal_actions(name):
    game = whole(name) if name in GAMES else random_game(int(name[0]))
    for match in varied_moments(game):
        assert comparable(reachable_moves(match)) == comparable(match.legal_actions())


@pytest.mark.parametrize("name", GAMES)
def test_whoever_is_not_to_decide_sees_everything_and_can_move_nothing(name):
    game = whole(name)
    for match in [*varied_moments(game), game]:
        page = Page(match, "hex=F8&corporation=PRR&train=0&item=C-P", deciding=False)
        assert "data-move" not in page.html
        assert not page.drafts()
        assert match.is_over or match.players[match.to_act] in page.drawing.prompt
    for match in (game.at(0), game.at(150), game):
        page = Page(match, deciding=False)
        assert all(page.panel(panel.key) for panel in page.drawing.panels)


@pytest.mark.parametrize("name", ["ches-4p-52", "otr-2p-114"])
def test_recorded_runs_can_be_built_stop_by_stop(name):
    for step, following in zip(whole(name).steps, whole(name).steps[1:], strict=False):
        if not isinstance(following.action, Run):
            continue
        wanted, table = (
            RunDraft.of(step.state, following.action.routes),
            RunDraft.of(step.state, []),
        )
        for index, goal in enumerate(wanted.routes):
            while goal and table.routes[index] not in (goal, backwards(goal)):
                added = (route for _stop, _hexes, route in table.additions(index))
                table = table.with_route(index, next(r for r in added if is_part(r, goal)))
                assert RunDraft.read(step.state, table.code) == table
        assert table.revenues == wanted.revenues


def is_part(route, goal):
    legs = {*goal.legs, *backwards(goal).legs}
    return set(route.stops) <= set(goal.stops) and set(route.legs) <= legs


def test_every_change_to_a_run_leaves_a_legal_one():
    match = before("ches-4p-52", Run, nth=40)
    drafts = Page(match).drafts()
    for draft in drafts:
        page = Page(match, draft)
        [run] = [move for move in page.moves() if isinstance(move, Run)]
        match.copy().play(run)
        drafts += [d for d in page.drafts() if d not in drafts and len(drafts) < 40]
    assert len(drafts) >= 20


@pytest.mark.parametrize(
    "draft",
    [
        "hex=Z99&tile=9&rotation=x&power=CV",
        "corporation=<b>&site=F8.7&item=CV",
        "item=9&seller=B%26O",
        "train=0&routes=F8.0.99",
        "train=0&routes=Z9.x",
        "train=0&routes=H6.0.0.0.0",
        "train=0&routes=L2.0",
        "train=0&routes=_____",
        "train=-1&routes=H6.0",
    ],
)
def test_a_draft_that_makes_no_sense_is_ignored(draft):
    for until in (13, 65, 66, 67, 70):
        match = walkthrough(until)
        assert set(Page(match, draft).moves()) == set(Page(match).moves())


def test_names_stay_text():
    game = whole("ches-2p-19").copy()
    game.players = ("<script>{x}", "<img src=x>")
    for match in [*varied_moments(game), game]:
        page = Page(match, "corporation=PRR&item=C-P")
        assert "<script" not in page.html
        assert "<img" not in page.html


def test_the_payments_in_the_log_add_up_to_everybodys_cash():
    game = whole("ches-4p-52")
    cash = dict.fromkeys(game.players, 0)
    for event in game.view(None).events:
        for payment in SCREEN.payments(event, game.players):
            amount = int(payment.amount.strip("$").replace(",", ""))
            cash[payment.payee] = cash.get(payment.payee, 0) + amount
            cash[payment.payer] = cash.get(payment.payer, 0) - amount
    assert tuple(cash[name] for name in game.players) == game.state.cash


@pytest.mark.parametrize("name", GAMES)
def test_the_parts_of_a_score_add_up(name):
    for match in (whole(name).at(60), whole(name)):
        parts = [amounts for _label, amounts in SCREEN.score_parts(match.view(None))]
        assert list(map(sum, zip(*parts, strict=True))) == match.scores
