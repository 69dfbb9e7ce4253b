"""18Chesapeake's entry in the catalog."""

from functools import partial
from typing import Any

from spieltisch.chesapeake import interop
from spieltisch.chesapeake.components import BASE_GAME, OFF_THE_RAILS
from spieltisch.chesapeake.game import GAME
from spieltisch.chesapeake.haphazard import Haphazard
from spieltisch.core.encoding import Encoding
from spieltisch.core.judge import AnyJudge
from spieltisch.core.listing import Listing


def _bot(level: str, seed: int | None) -> Any:
    from spieltisch.chesapeake.bots import BOTS  # which need the judge, and so NumPy

    return BOTS[level](seed)


def _judge() -> AnyJudge:
    from spieltisch.chesapeake.judge import JUDGE

    return JUDGE


def _plain() -> Encoding:
    from spieltisch.chesapeake.encoding.plain import ENCODING

    return ENCODING


def _rich() -> Encoding:
    from spieltisch.chesapeake.encoding.rich import ENCODING

    return ENCODING


LISTING = Listing(
    GAME,
    bots={"random": Haphazard} | {each: partial(_bot, each) for each in ("easy", "normal", "hard")},
    judge=_judge,
    screen="spieltisch.web.screens.chesapeake",
    encodings={"plain": _plain, "rich": _rich},
    read_export=interop.read_export,
    export=interop.export,
    export_titles=(BASE_GAME.title, OFF_THE_RAILS.title),
)
