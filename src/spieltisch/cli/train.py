from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.catalog import find_game, find_judge
from spieltisch.cli.common import fail, file_errors
from spieltisch.cli.progress import progress_bar
from spieltisch.core.refusals import SetupError

MOST_GAMES = 1_000_000


def train(
    game: Annotated[str, typer.Argument(metavar="GAME", help="salamanca or 18chesapeake.")],
    path: Annotated[
        Path, typer.Argument(metavar="DIR", help="Keeps the run. One that is there is resumed.")
    ],
    generations: Annotated[
        int, typer.Option(metavar="N", min=1, help="Stop when the run has this many.")
    ] = 10,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_GAMES, help="Games for each generation.")
    ] = 500,
    window: Annotated[
        int, typer.Option(metavar="N", min=1, help="Fit each to this many of the latest games.")
    ] = 2000,
    trials: Annotated[
        int,
        typer.Option(
            metavar="N", min=0, max=MOST_GAMES, help="Deals that decide if it is kept; 0 keeps all."
        ),
    ] = 100,
    seed: Annotated[int, typer.Option(metavar="S", help="Of a new run.")] = 1,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Start a new run without the package's weights.")
    ] = False,
    install: Annotated[
        bool, typer.Option("--install", help="Replace the package's weights with the best so far.")
    ] = False,
    jobs: Annotated[
        int | None, typer.Option(metavar="J", min=1, help="Processes; by default one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
) -> None:
    """Improve a game's judge by self-play."""
    from spieltisch.batches import BatchError, start_workers
    from spieltisch.core.training import read_arrays
    from spieltisch.training.folder import Folder, TrainingError, write_arrays
    from spieltisch.training.trainer import Sizes, Trainer

    try:
        name, training = find_game(game).name, find_judge(game).training()
        if training is None:
            fail(f"The judge of {name} cannot be trained.")
        if find_spec("torch") is None:
            fail("Training needs PyTorch: pip install 'spieltisch[train]'")
        with file_errors(path), start_workers(jobs, scheduler) as workers:
            folder = Folder(
                path, name, seed, None if afresh else read_arrays(training.weights_file)
            )
            with progress_bar() as show:
                trainer = Trainer(training, folder, Sizes(games, window, trials), workers, show)
                while True:
                    if install and (pool := folder.pool()):
                        write_arrays(training.weights_file, pool[-1])
                    if len(folder.run.generations) >= generations:
                        break
                    print(trainer.next_generation(), flush=True)
    except (SetupError, TrainingError, BatchError) as error:
        fail(str(error))
