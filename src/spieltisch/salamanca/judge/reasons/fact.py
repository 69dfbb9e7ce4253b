from typing import NamedTuple

SLIGHT = 0.05
"""The gain of a fact that holds for both lines, so that it is told only for want of a better."""


class Fact(NamedTuple):
    gain: float
    """Roughly the doubloons by which it speaks for the line, or against it if negative."""
    text: str
