"""A slice of `spieltisch.review`. This runs in a process of its own, without Django."""

import time
from typing import Any

from msgspec import Struct, structs

from spieltisch.analysis.review import Finding, Grade, verdicts, without_repeats
from spieltisch.catalog import replay_of
from spieltisch.core.match import Match, read_action


class StoredFinding(Struct, frozen=True):
    """A `Finding`, less what its game can tell."""

    at: int
    seat: int
    better: dict[str, Any]
    loss: float
    money: float
    grade: Grade
    exact: bool
    translations: dict[str, tuple[str, ...]]
    again: tuple[int, ...]

    @classmethod
    def of(cls, finding: Finding) -> "StoredFinding":
        fields: dict[str, Any] = structs.asdict(finding) | {"better": finding.better.as_dict()}
        del fields["played"]
        return cls(**fields)

    def in_game(self, match: Match) -> Finding:
        better, played = read_action(match.rules, self.better), match.steps[self.at + 1].action
        fields: dict[str, Any] = structs.asdict(self) | {"better": better, "played": played}
        return Finding(**fields)


def examine_from(
    record: dict[str, Any], start: int, earlier: list[StoredFinding], seconds: float
) -> tuple[int, list[StoredFinding]]:
    """Go on after the first `start` actions for about that long. Gives how far, and all found."""
    match = replay_of(record).run()
    findings, until = [stored.in_game(match) for stored in earlier], time.monotonic() + seconds
    done = start
    for verdict in verdicts(match, start):
        done = min(verdict.at + 1, len(match.steps) - 1)
        findings += filter(None, [verdict.finding])
        if time.monotonic() >= until:
            break
    return done, [StoredFinding.of(finding) for finding in without_repeats(match, findings)]
