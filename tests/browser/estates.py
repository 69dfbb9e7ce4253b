"""Making Salamanca's moves as a person does."""

from itertools import pairwise
from pathlib import Path

import spieltisch
from spieltisch.salamanca.actions import Conde, Done, Give, Lay, Plague, PlayCard, Sell, Swap, Take
from spieltisch.salamanca.events import RoundStarted

RECORDED = spieltisch.load(Path(__file__).parent.parent / "salamanca" / "games" / "041.json")
ROUND_STARTS = [
    played
    for played, step in enumerate(RECORDED.steps)
    if any(isinstance(event, RoundStarted) for event in step.events)
]


def a_round_with(*kinds):
    """The start of the shortest recorded round in which all these are played, and its actions."""
    rounds = [(start, RECORDED.actions[start:end]) for start, end in pairwise(ROUND_STARTS)]
    fitting = [each for each in rounds if set(kinds) <= set(map(type, each[1]))]
    start, actions = min(fitting, key=lambda each: len(each[1]))
    return RECORDED.at(start), actions


def controls_for(person, action):
    """What to press, one after the other. Each is decided once the one before has been pressed."""
    match action:
        case PlayCard(value) | Give(value):
            yield f"#sal-card-{value}"
        case Take(space):
            yield f"#sal-take-{space}"
        case Lay(tile, cell, claim):
            for wrong in (
                f'#sal-hold-{tile}[aria-pressed="false"]',
                f'#sal-claim[aria-checked="{"false" if claim else "true"}"]',
            ):
                if person.first_of(wrong):
                    yield wrong
            yield from on_cell(person, cell)
        case Sell(cell):
            yield from (f"#sal-sell-{cell}", "#sal-confirm-sale")
        case Conde(cell):
            yield "#sal-use-conde"
            yield from on_cell(person, cell)
        case Plague(cell):
            yield "#sal-use-plague"
            yield from on_cell(person, cell)
        case Swap(seat):
            yield from ("#sal-use-swap", f"#sal-swap-{seat}")
        case Done():
            yield "#sal-done"


def on_cell(person, cell):
    """A finger aims first. No countdown runs, which a slow machine would let run out."""
    if person.phone:
        person.page.evaluate("localStorage.setItem('confirm-tiles', true)")
    yield f"#sal-{cell}"
    if person.phone:
        yield person.first_of("#sal-confirm-only", "#sal-confirm")


def play(person, match, actions, use):
    """Make each move on the page with `use(selector)`, and in `match`. Returns the warnings."""
    warnings = []
    for action in actions:
        if match.rules.forced(match.state) != action:
            if person.first_of("#hand-over"):
                assert not person.first_of("#sal-controls")
                use("#hand-over")
            for control in controls_for(person, action):
                use(control)
            if person.first_of("#question[open]"):
                warnings.append(person.confirm())
        match.play(action)
    person.wait_for_played(len(match.actions))
    return warnings


def sit_down(person, match):
    person.open_game(match)
    if person.find("#hand-over").count():
        person.click("#hand-over")
