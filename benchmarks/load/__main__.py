import asyncio
import logging
import shutil
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import httpx
import psutil
import typer
from django.db import connection

from benchmarks.load.crowd import Crowd
from spieltisch.web.server.startup import prepare
from tests.server import Server

if TYPE_CHECKING:
    from benchmarks.load.stock import Stocked

RATE, WITHIN, MOST_MEGABYTES = 10, 0.25, 500
MOST_GROWTH = 2
IDLE_PERCENT = 5
NOISE = 1.15
"""Two medians of the same work differ by less than this."""


def main(
    tables: int = 200,
    seconds: Annotated[int, typer.Option(help="Of play at 10 moves a second.")] = 60,
    saturate: bool = True,
    finished: Annotated[int, typer.Option(help="0 leaves that part out.")] = 10_000,
    players: Annotated[int, typer.Option(help="Of the finished games.")] = 1_000,
) -> None:
    """Exits with 1 if a target is missed."""
    with TemporaryDirectory() as folder:
        data = Path(folder, "data")
        prepare(data)
        logging.disable(logging.INFO)
        from benchmarks.load import stock  # models need Django set up

        (reader,) = stock.players(1)
        connection.close()  # which puts everything into the one file
        empty = shutil.copytree(data, Path(folder, "empty"))
        games = stock.scripts(each=10)
        stocked = stock.in_mid_game(games, tables)
        with Server(data) as server:
            met = asyncio.run(play(server, stocked, seconds, saturate))
        if finished:
            without = shutil.copytree(data, Path(folder, "without"))
            moves = stock.finished(games, finished, [reader, *stock.players(players - 1)])
            print(f"With {finished:,} finished games of {moves:,} moves, and without them:")
            met &= compare(data, without, stocked[0].browsers[0])
            print(f"For one of their {players:,} players, and for the same on an empty server:")
            met &= compare_pages(data, empty, reader.session_key, reader.player_id)
        print(server.log.read_text(), end="")
    raise typer.Exit(0 if met else 1)


async def play(server: Server, tables: list["Stocked"], seconds: int, saturate: bool) -> bool:
    process = psutil.Process(server.process.pid)
    async with Crowd(server.url, tables) as crowd:
        print(f"{len(tables)} tables in mid-game, with {len(crowd.pages)} sockets:")
        met = judge(*await at_rate(crowd, process, RATE, seconds))
        megabytes = sum(p.memory_info().rss for p in [process, *process.children(True)]) / 1e6
        met &= judge(f"memory: {megabytes:.0f} MB", megabytes < MOST_MEGABYTES)
        rate, keeps_up = RATE, saturate
        while keeps_up:
            rate += 10
            figures, keeps_up = await at_rate(crowd, process, rate, 15)
            print(f"  {figures}")
        if saturate:
            start = time.perf_counter()
            most = len(await crowd.play(300, 1)) / (time.perf_counter() - start)
            print(f"  saturates at {most:.0f} moves a second")
    return met


async def at_rate(
    crowd: Crowd, server: psutil.Process, rate: int, seconds: int
) -> tuple[str, bool]:
    used = sum(server.cpu_times()[:2])
    delays = await crowd.play(rate, seconds)
    cost = (sum(server.cpu_times()[:2]) - used) / len(delays)
    most = quantiles(delays, n=20)[-1]
    figures = (
        f"{rate} moves a second: median {median(delays) * 1000:.0f} ms, "
        f"95% within {most * 1000:.0f} ms; {cost * 1000:.1f} ms of processor time a move"
    )
    return figures, most <= WITHIN


def compare(full: Path, without: Path, browser: str) -> bool:
    """In turns, so that whatever else the machine does falls on both."""
    runs = [[start_and_home(data, browser) for data in (full, without)] for _run in range(7)]
    met = True
    for part, work in enumerate(("start-up", "home page")):
        now, then = (median(run[side][part] for run in runs) for side in (0, 1))
        figures = f"{work}: {now * 1000:.1f} ms against {then * 1000:.1f} ms"
        met &= judge(figures, now <= then * NOISE)
    return met


def compare_pages(full: Path, empty: Path, browser: str, player: str) -> bool:
    """By the server's processor time, in turns."""
    pages, met = {"home": "/", "club": "/club/", "player": f"/club/players/{player}"}, True
    http = httpx.Client(cookies={"spieltisch_browser": browser}, trust_env=False)
    with http, Server(full) as one, Server(empty) as other:
        while psutil.Process(one.process.pid).cpu_percent(1) > IDLE_PERCENT:
            pass  # after a start, a large file is checked in the background
        for name, path in pages.items():
            runs = [[cost(http, server, path) for server in (one, other)] for _run in range(7)]
            now, then = map(median, zip(*runs, strict=True))
            figures = f"{name} page: {now * 1000:.1f} ms against {then * 1000:.1f} ms"
            met &= judge(figures, now <= then * MOST_GROWTH)
    return met


def cost(http: httpx.Client, server: Server, path: str, visits: int = 60) -> float:
    process = psutil.Process(server.process.pid)
    used = sum(process.cpu_times()[:2])
    for _visit in range(visits):
        http.get(server.url + path).raise_for_status()
    return (sum(process.cpu_times()[:2]) - used) / visits


def start_and_home(data: Path, browser: str) -> tuple[float, float]:
    """The seconds until a new server answers, and the median for a player's home page."""
    with httpx.Client(cookies={"spieltisch_browser": browser}, trust_env=False) as http:
        start = time.perf_counter()
        with Server(data) as server:
            http.get(f"{server.url}/health").raise_for_status()
            started = time.perf_counter() - start
            pages = [http.get(server.url).raise_for_status() for _visit in range(40)]
    return started, median(page.elapsed.total_seconds() for page in pages)


def judge(figures: str, met: bool) -> bool:
    print(f"  {figures} ({'meets' if met else 'MISSES'} the target)", flush=True)
    return met


if __name__ == "__main__":
    typer.run(main)
