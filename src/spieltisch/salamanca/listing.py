"""Salamanca's entry in the catalog."""

from spieltisch.core.encoding import Encoding
from spieltisch.core.judge import AnyJudge
from spieltisch.core.listing import Listing
from spieltisch.salamanca.bots import BOTS
from spieltisch.salamanca.game import GAME


def _judge() -> AnyJudge:
    from spieltisch.salamanca.judge import JUDGE

    return JUDGE


def _encoding() -> Encoding:
    from spieltisch.salamanca.encoding import ENCODING

    return ENCODING


LISTING = Listing(
    GAME,
    bots=BOTS,
    judge=_judge,
    screen="spieltisch.web.screens.salamanca",
    encoding=_encoding,
)
