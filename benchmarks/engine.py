"""The speed of both engines, in CPU time, beside python-chess on the same machine."""

import gc
import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from statistics import median

import chess

import spieltisch
from spieltisch import Match
from spieltisch.chesapeake.actions import Pass, Run
from spieltisch.chesapeake.state import OperatingRound
from spieltisch.core.view import View
from spieltisch.salamanca.actions import PlayCard, Swap

GAMES = Path(__file__).resolve().parents[2] / "shared/chesapeake/games"
MANY_SWAPS = Path(__file__).resolve().parents[1] / "tests/salamanca/many-swaps.json"
PASSES = 3

Row = tuple[str, str, str, str, bool]


def rate(work: Callable[[], int]) -> float:
    """Things done a second, in the median pass. Each pass builds its games afresh."""
    rates = []
    for _ in range(PASSES):
        gc.collect()
        start = time.process_time()
        done = work()
        rates.append(done / (time.process_time() - start))
    return sorted(rates)[PASSES // 2]


def chess_playouts() -> int:
    chance, plies = random.Random(1), 0
    for _ in range(100):
        board = chess.Board()
        while board.ply() < 300 and (moves := list(board.legal_moves)):
            board.push(chance.choice(moves))
        plies += board.ply()
    return plies


def salamanca_playouts() -> int:
    chance, played = random.Random(1), 0
    for seed in range(100):
        match = spieltisch.new("salamanca", list("ABCDE"[: 2 + seed % 4]), seed=seed)
        while not match.is_over:
            match.play(chance.choice(match.legal_actions()))
        played += len(match.actions)
    return played


def loading() -> Row:
    paths = sorted(GAMES.glob("real/*.json"))
    # An offer and its acceptance are one action of the file.
    count = sum(not step.state.offer for path in paths for step in spieltisch.load(path).steps[1:])

    def load_all() -> int:
        for path in paths:
            spieltisch.load(path)
        return count

    measured = rate(load_all)
    work = f"`load` of the {len(paths)} real games"
    return work, "18xx.games: 900/s", "9,000/s", f"{measured:,.0f} actions/s", measured >= 9000


def milliseconds_each(work: Callable[[Match], object], matches: list[Match]) -> float:
    start = time.process_time()
    for match in matches:
        work(match)
    return (time.process_time() - start) * 1000 / len(matches)


def undo_and_copy() -> Row:
    longest = max(map(spieltisch.load, GAMES.glob("real/*.json")), key=lambda m: len(m.steps))
    copies = [longest.copy() for _ in range(2000)]
    copy, undo = milliseconds_each(Match.copy, copies), milliseconds_each(Match.undo, copies)
    measured, met = f"undo {undo:.3f} ms, copy {copy:.3f} ms", max(undo, copy) <= 0.1
    return "Undo or copy, late in a game", "18xx.games: 300 ms", "0.1 ms", measured, met


def salamanca(yardstick: float) -> Row:
    measured = rate(salamanca_playouts)
    return (
        "Salamanca, random games",
        f"python-chess: {yardstick:,.0f} plies/s",
        "as many",
        f"{measured:,.0f} actions/s",
        measured >= yardstick,
    )


def at_run(match: Match) -> bool:
    return isinstance(match.state.round, OperatingRound) and match.state.turn.step == "run"


def chesapeake(yardstick: float) -> Row:
    counts, seconds = {True: 0, False: 0}, {True: 0.0, False: 0.0}
    paths = sorted(GAMES.glob("generated/*.json.gz"))
    for path in paths:
        match = spieltisch.load(path, until=0)
        for action in spieltisch.load(path).actions:
            runs, start = at_run(match), time.process_time()
            match.legal_actions()
            match.advance(action, imported=True)  # `play`, with a record's order of discards
            seconds[runs] += time.process_time() - start
            counts[runs] += 1
    others, run_steps = (counts[runs] / seconds[runs] for runs in (False, True))
    return (
        f"18Chesapeake, every step of {len(paths)} games",
        f"python-chess: {yardstick:,.0f} plies/s",
        f"half: {yardstick / 2:,.0f}/s",
        f"{others:,.0f} actions/s; run steps apart: {run_steps:,.0f}/s",
        others >= yardstick / 2,
    )


def endless_game(length: int) -> Match:
    """A real game that goes on for ever from phase 5, since no train runs and no share moves."""
    real = spieltisch.load(GAMES / "real/ches-3p-14377.json")
    match = real.at(next(n for n, step in enumerate(real.steps) if step.state.phase == "5"))
    while len(match.steps) <= length:
        legal = [Run(())] if at_run(match) else match.legal_actions()
        match.play(Pass() if Pass() in legal else legal[0])
    return match.at(length)


def cost_of_loading(match: Match) -> tuple[float, int]:
    """Seconds, and the bytes that the match holds."""
    with tempfile.TemporaryDirectory() as folder:
        match.save(path := Path(folder, "game.json"))
        loads = 12_000 // len(match.actions)  # so that a short and a long pass take as long
        seconds = 1 / rate(lambda: sum(bool(spieltisch.load(path)) for _ in range(loads)))
        tracemalloc.start()
        loaded = spieltisch.load(path)
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
    assert loaded.snapshot() == match.snapshot()
    return seconds, held


def growth(short: int) -> Row:
    match = endless_game(10 * short)
    (seconds, held), (longer, larger) = cost_of_loading(match.at(short)), cost_of_loading(match)
    return (
        f"A record of {10 * short:,} actions",
        f"{short:,} actions: {seconds:.2f} s, {held / 2**20:.1f} MB",
        "in proportion",
        f"{longer / seconds:.1f} times the time, {larger / held:.1f} times the memory",
        longer / seconds <= 10 and larger / held <= 10,
    )


def swapping_game(seats: int, seed: int) -> Match:
    """Everybody swaps whenever the cards allow it."""
    chance, options = random.Random(seed), {"last_player_bonus": True}
    match = spieltisch.new("salamanca", list("ABCDE"[:seats]), seed=seed, options=options)
    while not match.is_over:
        legal = match.legal_actions()
        swaps = [action for action in legal if action == PlayCard(6) or type(action) is Swap]
        match.play(chance.choice(swaps or legal))
    return match


def milliseconds_to_sample(view: View, seed: int) -> float:
    start = time.process_time()
    view.sample(seed)
    return (time.process_time() - start) * 1000


def sampling() -> Row:
    views = [swapping_game(2 + seed % 4, seed).view(None) for seed in range(100)]
    views.append(hardest := spieltisch.load(MANY_SWAPS).view(None))
    hardest.sample(1)  # which imports NumPy
    gc.freeze()  # or collecting all these games would be timed
    cases = list(enumerate(views * 5))
    passes = [[milliseconds_to_sample(view, seed) for seed, view in cases] for _ in range(PASSES)]
    times = list(map(median, zip(*passes, strict=True)))
    measured = f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"
    work = f"`view.sample`, {len(times)} times after many swaps"
    return work, "", "each 50 ms", measured, max(times) <= 50


def rows() -> list[Row]:
    yardstick = rate(chess_playouts)
    playing = [salamanca(yardstick), chesapeake(yardstick)]
    return [loading(), undo_and_copy(), *playing, growth(600), sampling()]
