"""18Chesapeake's computer players. docs/chesapeake-bots.md says how they think."""

from spieltisch.chesapeake.bots.appraisal import appraise
from spieltisch.chesapeake.bots.easy import Easy
from spieltisch.chesapeake.bots.haphazard import Haphazard
from spieltisch.chesapeake.bots.hard import Hard
from spieltisch.chesapeake.bots.normal import Normal

__all__ = ["BOTS", "Easy", "Hard", "Normal", "appraise"]

BOTS = {"random": Haphazard, "easy": Easy, "normal": Normal, "hard": Hard}
