"""Games with `expert` in every seat, from which the puzzles and the guides are made."""

from pathlib import Path

import spieltisch

GAMES = ("salamanca", "18chesapeake")
NAMES = ("Ann", "Ben", "Cleo", "Dan")


def game_of(game: str, number: int, work: Path) -> spieltisch.Match:
    """The number decides the deal. A game is played once, and then read from the folder."""
    file = work / game / "games" / f"{number}.json"
    if file.exists():
        return spieltisch.load(file)
    match = spieltisch.new(game, NAMES, seed=number)
    bots = [spieltisch.bot("expert", seed=len(NAMES) * number + n) for n in range(len(NAMES))]
    while (seat := match.to_act) is not None:
        match.play(bots[seat].choose(match.view(seat)))
    file.parent.mkdir(parents=True, exist_ok=True)
    match.save(file)
    return match
