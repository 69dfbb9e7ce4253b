import json
import secrets
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from spieltisch.arena.entrants import ArenaError, find_bot
from spieltisch.arena.fixtures import PATIENCE, Fixture
from spieltisch.arena.lineups import mixed_lineups
from spieltisch.catalog import GAMES, find_game
from spieltisch.cli.common import fail, file_errors
from spieltisch.core.refusals import SetupError
from spieltisch.core.setup import check_seats, read_options

MOST_GAMES = 1_000_000
USUAL_SEATS = 4
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_BOTS = 'random, easy, normal, hard, expert, module:Class or "module:Class(n=60)".'

Game = Annotated[str, typer.Argument(metavar="GAME", help=f"{' or '.join(GAMES)}.")]
Games = Annotated[
    int, typer.Option(metavar="N", min=1, max=MOST_GAMES, help="How many games to play.")
]
Seed = Annotated[int | None, typer.Option(metavar="S", help="The same seed gives the same games.")]
Jobs = Annotated[
    int | None, typer.Option(metavar="J", min=1, help="Processes; by default one a core.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
]
Options = Annotated[
    list[str] | None, typer.Option(metavar="NAME=VALUE", help="A game option; repeatable.")
]
Save = Annotated[Path | None, typer.Option(metavar="DIR", help="Write each game into this folder.")]
Patience = Annotated[
    float, typer.Option(metavar="SECONDS", min=0.1, help="A bot that thinks for longer forfeits.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the results as JSON.")]


def arena(
    game: Game,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=f"One a seat: {_BOTS}")],
    games: Games = 60,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    option: Options = None,
    save: Save = None,
    patience: Patience = PATIENCE,
    as_json: Json = False,
) -> None:
    """Play bots against each other, rotating the seats over the same deals."""
    _hold(game, bots, None, games, seed, jobs, scheduler, option, save, patience, as_json)


def league(
    game: Game,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=f"Two or more: {_BOTS}")],
    seats: Annotated[
        int | None,
        typer.Option(
            metavar="N", help=f"At each table; by default one a bot, up to {USUAL_SEATS}."
        ),
    ] = None,
    games: Games = 60,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    option: Options = None,
    save: Save = None,
    patience: Patience = PATIENCE,
    as_json: Json = False,
) -> None:
    """Rate any number of bots, by playing them at mixed tables."""
    if len(bots) < 2:
        fail("A league needs at least two bots.")
    seats = min(len(bots), USUAL_SEATS) if seats is None else seats
    _hold(game, bots, seats, games, seed, jobs, scheduler, option, save, patience, as_json)


def _hold(
    game: str,
    bots: list[str],
    seats: int | None,
    games: int,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
    option: list[str] | None,
    save: Path | None,
    patience: float,
    as_json: bool,
) -> None:
    """With `seats` it is a league, and without them all the bots sit at one table."""
    from spieltisch.arena.archive import Archive
    from spieltisch.arena.league import with_ratings
    from spieltisch.arena.report import collect, show, with_progress
    from spieltisch.arena.supervisor import play_all
    from spieltisch.batches import BatchError

    given = dict(map(_read_option, option or ()))
    seed = secrets.randbelow(10**9) if seed is None else seed
    sys.path.append(str(Path.cwd()))  # last, so that no file here can hide a library
    try:
        with redirect_stdout(sys.stderr), file_errors(save or Path.cwd()):  # bots may print
            rules = find_game(game)
            check_seats(rules, len(bots) if seats is None else seats)
            options = read_options(rules, given).as_dict()
            if seats is None:
                lineups = [tuple(range(len(bots)))] * games
            else:
                lineups = mixed_lineups(len(bots), seats, games, seed)
            for name in bots:
                find_bot(name)
            archive = Archive(save)
            first = Fixture(
                rules.name, (), options, seed, 0, patience=patience, keep_record=bool(save)
            )
            fixtures = [
                first._replace(bots=tuple(bots[n] for n in lineup), number=number)
                for number, lineup in enumerate(lineups)
            ]
            played = with_progress(play_all(fixtures, jobs, scheduler), games, rules.title)
            report, outcomes = collect(bots, lineups, fixtures, played, archive)
    except (SetupError, ArenaError, BatchError) as error:
        fail(str(error))
    if seats is not None:
        report = with_ratings(report, lineups, outcomes)
    if as_json:
        print(json.dumps(msgspec.to_builtins(report), indent=2))
    else:
        show(report, rules.title)


def _read_option(text: str) -> tuple[str, Any]:
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise typer.BadParameter(f"{text!r} is not NAME=VALUE.", param_hint="--option")
    return name.replace("-", "_"), int(value) if value.isdecimal() else _SWITCHES.get(value, value)
