"""The computer players. docs/bots.md says how each level thinks."""

from spieltisch.salamanca.bots.easy import Easy
from spieltisch.salamanca.bots.hard import Hard
from spieltisch.salamanca.bots.normal import Normal

BOTS = {"easy": Easy, "normal": Normal, "hard": Hard}
