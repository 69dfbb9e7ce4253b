"""Play out both moves of a review's gravest findings, and count how often the advice does better.

    python -m tools.check_review GAME_FILE... [--python OTHER/bin/python]

With `--python`, the release that is installed there supplies the bots, so that the judge is not
checked by its own pupils.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

import spieltisch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path, help="saved games or 18xx.games exports")
    parser.add_argument("--gravest", type=int, default=4, help="findings a game")
    parser.add_argument("--playouts", type=int, default=6, help="of each move")
    parser.add_argument("--bot", default="normal")
    parser.add_argument("--python", default=sys.executable)
    given = parser.parse_args()

    gains = []
    for path in given.files:
        match = spieltisch.load(path)
        findings = sorted(spieltisch.review(match).findings, key=lambda each: -each.loss)
        for finding in findings[: given.gravest]:
            better, played = (
                lead_after(match.at(finding.at), action, given)
                for action in (finding.better, finding.played)
            )
            gains.append(better - played)
            print(
                f"{path.name} {finding.at}: {finding.better} for {finding.played} promised"
                f" {finding.money:.0f} and gained {gains[-1]:.0f}",
                flush=True,
            )
    print(f"{sum(gain > 0 for gain in gains)} of {len(gains)} did better.")
    if len(gains) > 1:
        print(f"The mean gain was {fmean(gains):.0f} ± {stdev(gains) / len(gains) ** 0.5:.0f}.")


def lead_after(match: spieltisch.Match, action: object, given: argparse.Namespace) -> float:
    """The mover's final score, less the mean of the others'."""
    seat = match.to_act
    match.play(action)
    with TemporaryDirectory() as folder:
        match.save(path := Path(folder, "game.json"))
        command = [given.python, "-I", __file__, "--play", path, given.bot, str(given.playouts)]
        results = json.loads(subprocess.check_output(command))
    return fmean(scores[seat] - fmean(scores[:seat] + scores[seat + 1 :]) for scores in results)


def play_out(path: str, level: str, playouts: str) -> None:
    """It uses only what every release has."""
    start, results = spieltisch.load(path), []
    for number in range(int(playouts)):
        match = start.view(None).sample(number)
        bots = [spieltisch.bot(level, seed=10 * number + n) for n in range(len(match.players))]
        while not match.is_over:
            match.play(bots[match.to_act].choose(match.view(match.to_act)))
        results.append(match.scores)
    print(json.dumps(results))


if __name__ == "__main__":
    play_out(*sys.argv[2:]) if sys.argv[1:2] == ["--play"] else main()
