"""What the net is told, against the rules' own count."""

import numpy as np
import pytest
from msgspec.structs import replace

from spieltisch.salamanca.board import each
from spieltisch.salamanca.components import CELLS, PLAGUE_TILES, PlagueKind
from spieltisch.salamanca.estates import estate_value
from spieltisch.salamanca.judge import JUDGE
from spieltisch.salamanca.judge.encoding import encode
from spieltisch.salamanca.judge.features import inputs
from spieltisch.salamanca.judge.network import WEIGHTS_FILE, shipped
from spieltisch.salamanca.judge.survey import holdings
from spieltisch.salamanca.rules.payments import income
from spieltisch.salamanca.state import PlayedCard, Stage
from tests.salamanca.judge.games import TABLES, game, positions
from tests.salamanca.positions import ANN, BEN, board, turn_of

every_table = pytest.mark.parametrize(("seats", "rules"), TABLES)


@every_table
def test_the_survey_agrees_with_the_rules(seats, rules):
    for match in positions(seats, rules)[::3]:
        surveyed = {CELLS[estate.cell]: estate.figures.value for estate in holdings(match.state)}
        assert surveyed == match.snapshot()["estates"]


@pytest.mark.parametrize("plague", [PlagueKind.POISON, PlagueKind.LOCUST, PlagueKind.RAT])
def test_a_plagues_threat_is_the_most_that_it_could_take(plague):
    threats = set()
    for match in positions(4, "default")[::10]:
        healthy = replace(match.state.board, poison=0, rat=0, locust=0)
        for estate in holdings(replace(match.state, board=healthy)):
            values = [
                estate_value(healthy.with_plague(plague, cell), estate.cell)
                for cell in each(estate.cells)
                if healthy.tiles[cell] in PLAGUE_TILES[plague]
            ]
            threat = getattr(estate.figures, f"open_to_{plague}")
            assert threat == estate.figures.value - min(values, default=estate.figures.value)
            threats.add(threat)
    assert len(threats) > 1


def test_the_income_that_is_assured_is_the_rules():
    drawn = board("FA f1 p1 f1 p1 f1 / .. / MO v3 v2 v1 v1 / .. / CA l3 w3 l1")
    state = turn_of(ANN, drawn, {"a1": BEN, "a3": ANN, "a5": ANN}).state
    for basis in ("land", "estate"):
        for count in ("once", "per_estate"):
            options = replace(state.options, income_basis=basis, income_count=count)
            state = replace(state, options=options, hands=((1, 2),) * 3)
            assured = inputs(np.frombuffer(encode(state), np.uint8)[None], 3).assured[1, :, 0]
            paid = [sum(p.amount for p in income(state) if p.seat == seat) for seat in range(3)]
            assert assured.tolist() == paid


def test_the_seats_can_be_numbered_from_anywhere():
    state = next(m.state for m in positions(4, "default")[90:] if m.state.stage is Stage.ACTION)

    def moved(cards):
        return tuple(PlayedCard((card.seat + 1) % 4, card.value) for card in cards)

    by_seat = ("squires", "condes", "hands", "money")
    turned = replace(
        state,
        **{name: getattr(state, name)[-1:] + getattr(state, name)[:-1] for name in by_seat},
        played=moved(state.played),
        order=moved(state.order),
        leader=(state.leader + 1) % 4,
    )
    before, after = shipped().value([state, turned]).scores
    assert np.roll(before, 1) == pytest.approx(after, abs=1e-3)


@every_table
def test_any_view_has_a_forecast(seats, rules):
    for number, match in enumerate(positions(seats, rules)[::31]):
        chances, scores = JUDGE.forecast(match.view([None, *range(seats)][number % (seats + 1)]))
        assert len(chances) == len(scores) == seats
        assert sum(chances) == pytest.approx(1)
    match = game(seats, rules)
    assert JUDGE.forecast(match.at(len(match.actions) - 1).view(None)).scores == pytest.approx(
        match.scores, abs=6
    )


def test_the_weights_are_small():
    assert WEIGHTS_FILE.stat().st_size < 1_000_000
