"""`spieltisch.review`: a suspicion is found in one set of futures, and confirmed in another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from math import hypot
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from spieltisch.analysis.position import check_effort, forecast, standard_error
from spieltisch.catalog import find_judge
from spieltisch.core.judge import AnyJudge, Line, Shortfall
from spieltisch.core.language import LANGUAGES, current, using_language
from spieltisch.core.match import Match
from spieltisch.core.refusals import IllegalAction
from spieltisch.core.values import Action, EndGame, Value
from spieltisch.core.view import View

Grade = Literal["inaccuracy", "mistake", "blunder"]

GRADES: dict[Grade, float] = {"blunder": 0.3, "mistake": 0.2, "inaccuracy": 0.1}
"""The chance given up, as a part of the even share: 15, 10 and 5 points between two players."""
SUSPICIOUS = 0.6 * GRADES["inaccuracy"]
FIRST_LOOK = 0.25
"""Its part of the effort."""
SURE = 2.0
"""The standard errors by which a loss must exceed nothing."""
LIKELY = 1.5
"""The same when it is challenged, which comes on top."""
MOST_BETWEEN = 8
"""A chance counts as missed again if the seat made at most this many moves in between."""


class Finding(Value, frozen=True):
    at: int
    """How many actions stood before it."""
    seat: int
    played: Action
    better: Action
    loss: float
    """In chance, from 0 to 1."""
    money: float
    grade: Grade
    exact: bool
    """Whether `money` was counted, as for a run, and not estimated."""
    translations: dict[str, tuple[str, ...]]
    """The reasons in each language."""
    again: tuple[int, ...] = ()
    """Where the same chance was missed later."""

    @property
    def reasons(self) -> tuple[str, ...]:
        """For the better move, in the reader's language."""
        return self.translations[current()]

    def as_dict(self) -> dict[str, Any]:
        form = super().as_dict()
        del form["translations"]
        return form | {"reasons": list(self.reasons)}


class Review(Value, frozen=True):
    chances: tuple[tuple[float, ...], ...]
    """By seat, after 0, 1, 2... actions, as a spectator would judge them."""
    findings: tuple[Finding, ...]

    def as_dict(self) -> dict[str, Any]:
        return {
            "chances": [list(chances) for chances in self.chances],
            "findings": [finding.as_dict() for finding in self.findings],
        }


class Verdict(NamedTuple):
    """On one position and the action that followed. It needs no other verdict."""

    at: int
    chances: tuple[float, ...]
    finding: Finding | None


def review(
    match: Match, *, effort: float = 1, progress: Callable[[int, int], object] | None = None
) -> Review:
    """Go through a game, each decision from the mover's view.

    `progress` is called with how many positions are done, and out of how many.
    """
    if not isinstance(match, Match):
        raise TypeError("review takes a match, such as spieltisch.load(path).")
    done = []
    for verdict in verdicts(match, effort=effort):
        done.append(verdict)
        if progress:
            progress(len(done), len(match.steps))
    findings = (verdict.finding for verdict in done if verdict.finding)
    return Review(tuple(verdict.chances for verdict in done), without_repeats(match, findings))


def verdicts(match: Match, start: int = 0, *, effort: float = 1) -> Iterator[Verdict]:
    """One for each position from the one after `start` actions on, the last included.

    A review can so be made in pieces, whose findings `without_repeats` then joins.
    """
    check_effort(effort)
    judge, replayed = find_judge(match.rules.name), match.at(start)
    for at in range(start, len(match.steps)):
        chances = tuple(forecast(judge, replayed.view(None)).chances)
        later = match.steps[at + 1 :]
        finding = None
        if later and (played := later[0].action) and not isinstance(played, EndGame):
            turn = takewhile(lambda step: step.seat == replayed.to_act, later[1:])
            rest = [step.action for step in turn if step.action]
            finding = _examine(judge, replayed, played, rest, effort)
        yield Verdict(at, chances, finding)
        replayed.steps += later[:1]  # which keeps the events that its views have gathered


def without_repeats(match: Match, findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """A chance that a seat missed turn after turn is kept where it was first missed."""
    judge = find_judge(match.rules.name)
    kept: list[Finding] = []
    latest: dict[object, int] = {}
    for finding in findings:
        view = match.at(finding.at).view(finding.seat)
        topic = (finding.seat, judge.topic(view, finding.played, finding.better))
        if not finding.exact and topic in latest:
            first = kept[latest[topic]]
            between = match.steps[max((first.at, *first.again)) + 2 : finding.at + 1]
            if sum(step.seat == finding.seat for step in between) <= MOST_BETWEEN:
                kept[latest[topic]] = replace(first, again=(*first.again, finding.at))
                continue
        latest[topic] = len(kept)
        kept.append(finding)
    return tuple(kept)


def _examine(
    judge: AnyJudge, match: Match, played: Action, rest: Sequence[Action], effort: float
) -> Finding | None:
    view, share = match.view(match.to_act), 1 / len(match.players)
    try:
        match.copy().play(played)
    except IllegalAction:  # only an import may make that move, so the judge cannot weigh it
        return None
    if shortfall := judge.shortfall(view, played):
        better, instead = judge.compare(view, [shortfall.better, played], effort)
        return _finding(judge, view, len(match.steps) - 1, better, instead, shortfall)
    if view.legal_actions == (played,):
        return None
    for look in (FIRST_LOOK * effort, effort):
        lines = judge.search(view, [played], look)
        own = next(line for line in lines if line.action == played)
        if lines[0].chance - own.chance < SUSPICIOUS * share:
            return None
    if judge.made_up_for(view, lines[0].action, rest):
        return None
    compared = judge.compare(view, [lines[0].action, played], effort)
    if not _stands(compared, share, SURE):
        return None
    challenged = judge.challenge(view, compared[0], compared[1], effort)
    if not _stands(challenged, share, LIKELY):
        return None
    better, instead = min(compared, challenged, key=lambda pair: pair[0].chance - pair[1].chance)
    return _finding(judge, view, len(match.steps) - 1, better, instead, None)


def _stands(pair: Sequence[Line], share: float, errors: float) -> bool:
    """Whether the first is ahead by a grade, and by that many standard errors."""
    better, instead = pair
    losses = [a - b for a, b in zip(better.chances, instead.chances, strict=True)]
    error = hypot(standard_error(losses), max(better.doubt, instead.doubt))
    return better.chance - instead.chance >= max(GRADES["inaccuracy"] * share, errors * error)


def _finding(
    judge: AnyJudge, view: View, at: int, better: Line, played: Line, shortfall: Shortfall | None
) -> Finding:
    assert view.seat is not None
    loss = max(better.chance - played.chance, 0.0)
    grades = (grade for grade, least in GRADES.items() if loss * len(view.players) >= least)
    translations = {}
    for language in LANGUAGES:
        with using_language(language):
            translations[language] = tuple(judge.reasons(view, better, played))
    return Finding(
        at=at,
        seat=view.seat,
        played=played.action,
        better=better.action,
        loss=loss,
        money=shortfall.money if shortfall else max(better.lead - played.lead, 0.0),
        grade=next(grades, "inaccuracy"),
        exact=shortfall is not None,
        translations=translations,
    )
