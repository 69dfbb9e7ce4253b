"""Salamanca's entry in the catalog."""

from functools import partial
from typing import Any

from spieltisch.core.encoding import Encoding
from spieltisch.core.judge import AnyJudge
from spieltisch.core.listing import Listing
from spieltisch.salamanca.game import GAME


def _judge() -> AnyJudge:
    from spieltisch.salamanca.judge import JUDGE

    return JUDGE


def _bot(level: str, seed: int | None) -> Any:
    from spieltisch.salamanca.bots import BOTS  # which need the judge, and so NumPy

    return BOTS[level](seed)


def _plain() -> Encoding:
    from spieltisch.salamanca.encoding.plain import ENCODING

    return ENCODING


def _rich() -> Encoding:
    from spieltisch.salamanca.encoding.rich import ENCODING

    return ENCODING


LISTING = Listing(
    GAME,
    bots={level: partial(_bot, level) for level in ("easy", "normal", "hard")},
    judge=_judge,
    screen="spieltisch.web.screens.salamanca",
    encodings={"plain": _plain, "rich": _rich},
)
