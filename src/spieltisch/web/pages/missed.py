"""What happened since a player's last turn."""

from dataclasses import dataclass
from itertools import islice, takewhile

from spieltisch.web.pages.log import happenings
from spieltisch.web.pages.visit import Visit
from spieltisch.web.tables.progress import By, Move

MOST_LINES = 120


@dataclass(frozen=True)
class Missed:
    moves: int
    rounds: list[str]
    by_player: dict[str, list[str]]
    score_then: str
    score_now: str


def missed(visit: Visit) -> Missed | None:
    """Up to the present, or to the start of the player's present turn."""
    if visit.seat is None or visit.in_history or not visit.is_game or visit.match.is_over:
        return None
    match, seat = visit.match, visit.seat

    moves = visit.sitting.progress.moves[::-1]

    def is_own(move: Move) -> bool:
        return move.seat == seat and move.by != By.ORDER

    this_turn = len([*takewhile(is_own, moves)]) if visit.deciding else 0
    count = len([*takewhile(lambda move: not is_own(move), moves[this_turn:])])
    if count < 2:
        return None
    start, end = moves[this_turn + count - 1].start, moves[this_turn].end

    since = takewhile(lambda line: (line.played or 0) > start, happenings(visit, end))
    rounds: list[str] = []
    by_player: dict[str, list[str]] = {}
    for line in reversed(list(islice(since, MOST_LINES))):
        if line.kind == "heading":
            rounds.append(line.text)
        elif line.seat is not None:
            name = visit.sitting.progress.players_at((line.played or 0) - 1)[line.seat]
            by_player.setdefault(name, []).append(line.text)
    then, now = (match.rules.scores(match.steps[n].state)[seat] for n in (start, end))
    return Missed(count, rounds, by_player, visit.screen.amount(then), visit.screen.amount(now))
