import json
import secrets
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from spieltisch.arena.entrants import ArenaError, find_bot
from spieltisch.arena.fixtures import PATIENCE, schedule
from spieltisch.catalog import GAMES, find_game
from spieltisch.cli.common import fail, file_errors
from spieltisch.core.refusals import SetupError
from spieltisch.core.setup import check_seats, read_options

MOST_GAMES = 1_000_000
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME", help=f"{' or '.join(GAMES)}.")],
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT...", help="One a seat: random, easy, normal, hard, expert or module:Class."
        ),
    ],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_GAMES, help="How many games to play.")
    ] = 60,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed gives the same games.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="J", min=1, help="Processes; by default one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A game option; repeatable.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game into this folder.")
    ] = None,
    patience: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=0.1, help="A bot that thinks for longer forfeits."),
    ] = PATIENCE,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Play bots against each other, rotating the seats over the same deals."""
    from spieltisch.arena.archive import Archive
    from spieltisch.arena.report import collect, show, with_progress
    from spieltisch.arena.supervisor import play_all
    from spieltisch.batches import BatchError

    given = dict(map(_read_option, option or ()))
    seed = secrets.randbelow(10**9) if seed is None else seed
    sys.path.append(str(Path.cwd()))  # last, so that no file here can hide a library
    try:
        with redirect_stdout(sys.stderr), file_errors(save or Path.cwd()):  # bots may print
            rules = find_game(game)
            check_seats(rules, len(bots))
            options = read_options(rules, given).as_dict()
            for name in bots:
                find_bot(name)
            archive = Archive(save)
            fixtures = schedule(
                rules.name, bots, games, seed, options, patience=patience, keep_record=bool(save)
            )
            outcomes = with_progress(play_all(fixtures, jobs, scheduler), games, rules.title)
            report = collect(fixtures, outcomes, archive)
    except (SetupError, ArenaError, BatchError) as error:
        fail(str(error))
    if as_json:
        print(json.dumps(msgspec.to_builtins(report), indent=2))
    else:
        show(report, rules.title)


def _read_option(text: str) -> tuple[str, Any]:
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise typer.BadParameter(f"{text!r} is not NAME=VALUE.", param_hint="--option")
    return name.replace("-", "_"), int(value) if value.isdecimal() else _SWITCHES.get(value, value)
