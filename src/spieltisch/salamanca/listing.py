"""Salamanca's entry in the catalog."""

from spieltisch.core.encoding import Encoding
from spieltisch.core.listing import Listing
from spieltisch.salamanca.bots import BOTS, appraise
from spieltisch.salamanca.game import GAME
from spieltisch.salamanca.judge import JUDGE


def _encoding() -> Encoding:
    from spieltisch.salamanca.encoding import ENCODING

    return ENCODING


LISTING = Listing(GAME, bots=BOTS, judge=JUDGE, appraise=appraise, encoding=_encoding)
