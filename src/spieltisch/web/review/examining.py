"""A slice of `spieltisch.review`. This runs in a process of its own, without Django."""

import time
from collections.abc import Iterable
from typing import Any

from msgspec import Struct, structs

from spieltisch.analysis.luck import luck
from spieltisch.analysis.position import forecast
from spieltisch.analysis.review import Finding, Grade, verdicts, without_repeats
from spieltisch.catalog import find_judge, replay_of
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


class Found(Struct):
    chances: dict[int, list[float]] = {}
    """By seat, after so many actions."""
    luck: dict[int, list[float]] = {}
    """By seat, of the action after so many."""
    findings: list[StoredFinding] = []


def outline(record: dict[str, Any], moments: Iterable[int], found: Found) -> Found:
    """With the chances at these moments, which take a small part of a review's time."""
    match = replay_of(record).run()
    judge, replayed = find_judge(match.rules.name), match.at(0)
    for at in sorted(set(moments) - found.chances.keys()):
        replayed.steps += match.steps[len(replayed.steps) : at + 1]
        found.chances[at] = _short(forecast(judge, replayed.view(None)).chances)
    return found


def examine_from(
    record: dict[str, Any], start: int, found: Found, seconds: float
) -> tuple[int, Found]:
    """Go on after the first `start` actions for about that long. Gives how far, and all found."""
    match = replay_of(record).run()
    findings = [stored.in_game(match) for stored in found.findings]
    done, last, until = start, len(match.steps) - 1, time.monotonic() + seconds
    for verdict in verdicts(match, start):
        done = min(verdict.at + 1, last)
        found.chances[verdict.at] = _short(verdict.chances)
        if verdict.at < last and (drawn := luck(match, verdict.at)):
            found.luck[verdict.at] = _short(drawn)
        findings += filter(None, [verdict.finding])
        if time.monotonic() >= until:
            break
    found.findings = [StoredFinding.of(finding) for finding in without_repeats(match, findings)]
    return done, found


def _short(chances: Iterable[float]) -> list[float]:
    return [round(chance, 5) for chance in chances]
