"""18Chesapeake's entry in the catalog."""

from spieltisch.chesapeake import interop
from spieltisch.chesapeake.bots import BOTS, appraise
from spieltisch.chesapeake.components import BASE_GAME, OFF_THE_RAILS
from spieltisch.chesapeake.game import GAME
from spieltisch.core.encoding import Encoding
from spieltisch.core.listing import Listing


def _encoding() -> Encoding:
    from spieltisch.chesapeake.encoding import ENCODING

    return ENCODING


LISTING = Listing(
    GAME,
    bots=BOTS,
    appraise=appraise,
    encoding=_encoding,
    read_export=interop.read_export,
    export=interop.export,
    export_titles=(BASE_GAME.title, OFF_THE_RAILS.title),
)
