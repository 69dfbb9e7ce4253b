import json
import sys
import tempfile
from collections import Counter
from itertools import combinations
from math import log10, sqrt

import numpy as np
import pytest
from typer.testing import CliRunner

from spieltisch.arena.lineups import mixed_lineups
from spieltisch.arena.ratings import POINTS, rate
from spieltisch.cli import app

BOTS = "tests.arena.bots:"


@pytest.fixture
def league(monkeypatch, tmp_path, in_process):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return lambda line: CliRunner().invoke(app, ["league", *line.split(), "--jobs", "1"])


@pytest.mark.parametrize(("bots", "seats"), [(2, 2), (7, 2), (7, 4), (3, 5), (12, 3)])
def test_all_play_equally_often_and_meet_each_other(bots, seats):
    lineups = mixed_lineups(bots, seats, 84 * seats, seed=1)
    assert all(lineup == lineups[n - n % seats] for n, lineup in enumerate(lineups))
    assert {len(set(lineup)) for lineup in lineups} == {min(bots, seats)}
    played = Counter(bot for lineup in lineups for bot in lineup)
    assert list(played.values()) == [84 * seats * seats / bots] * bots
    met = Counter(pair for lineup in lineups for pair in combinations(sorted(set(lineup)), 2))
    assert len(met) == bots * (bots - 1) / 2
    assert all(abs(games - met.total() / len(met)) < 2 * seats for games in met.values())


def test_two_bots_get_elos_difference_with_one_draw_added():
    first, second = rate(2, [((0,), (1,))] * 30 + [((1,), (0,))] * 8 + [((0, 1),)] * 2)
    assert first.points == pytest.approx(-second.points)
    assert first.points - second.points == pytest.approx(400 * log10(31.5 / 9.5))
    error = POINTS * sqrt(1 / 31.5 + 1 / 9.5) / 2
    assert first.interval[1] - first.points == pytest.approx(1.96 * error, rel=1e-3)


def test_bots_that_never_lose_or_always_tie_get_finite_ratings():
    points = [rating.points for rating in rate(4, [((2,), (0, 3), (1,))] * 100_000)]
    assert 10_000 > points[2] > points[0] > points[1] > -10_000
    assert points[0] == pytest.approx(points[3])
    assert [rating.points for rating in rate(3, [])] == pytest.approx([0, 0, 0])


def test_the_intervals_hold_the_true_ratings_as_often_as_they_say():
    true, chance, held = np.array([-300, -100, 0, 50, 350]), np.random.default_rng(1), []
    lineups = np.array(mixed_lineups(5, 3, 60, seed=1))
    for _league in range(200):
        form = true[lineups] / POINTS + chance.gumbel(size=lineups.shape)
        orders = np.take_along_axis(lineups, np.argsort(-form), 1).tolist()
        ratings = rate(5, [tuple(zip(order)) for order in orders])
        held += [low < t < high for t, (_points, (low, high)) in zip(true, ratings, strict=True)]
    assert 0.93 < np.mean(held) < 0.97


def test_the_report_lists_the_best_first(league):
    result = league(f"salamanca {BOTS}Raises random {BOTS}Picks(0) --seats 2 --games 6 --seed 1")
    title, headings, *rows = result.stdout.splitlines()[:5]
    assert title == "Salamanca, 6 games of 2 players, seed 1"
    assert headings.split()[:5] == ["Bot", "Rating", "95%", "interval", "Games"]
    assert rows[0].split()[0] == "random"
    assert f"Forfeit: {BOTS}Raises raised ZeroDivisionError" in result.stdout


def test_a_forfeit_is_the_bots_wherever_it_sat_and_comes_last(league):
    line = f"salamanca random random {BOTS}Picks(0) random {BOTS}Raises --games 8 --seed 1 --json"
    report = json.loads(league(line).stdout)
    bots = report["bots"]
    assert (report["seats"], sum(bot["games"] for bot in bots)) == (4, 32)
    assert {incident["bot"] for incident in report["incidents"]} == {4}
    assert bots[4]["forfeits"] == bots[4]["games"] == len(report["incidents"])
    assert min(bots, key=lambda bot: bot["rating"]) is bots[4]
    assert sum(bot["wins"] for bot in bots) == pytest.approx(8)
    assert all(b["rating_interval"][0] < b["rating"] < b["rating_interval"][1] for b in bots)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("salamanca easy", "at least two bots"),
        ("salamanca easy hard --seats 6", "for 2 to 5 players, not 6"),
        ("salamanca easy hard --seats 0", "for 2 to 5 players, not 0"),
        ("salamanca easy hard normal --seats 2 --games 2", "give --games 4"),
        (f"salamanca easy {BOTS}Picks(index=x)", "x is no literal"),
    ],
)
def test_bad_input_gets_one_line(league, line, message):
    result = league(line)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert message in result.stderr
