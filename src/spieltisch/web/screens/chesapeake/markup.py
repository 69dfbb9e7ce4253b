"""The screen's templates, and the game's pieces and words that they can call."""

from collections.abc import Container, Iterable, Sequence

from markupsafe import Markup, escape

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.board import Face, face
from spieltisch.chesapeake.components import CHARTERS, PHASES
from spieltisch.chesapeake.rules import privates
from spieltisch.chesapeake.state import Corporation
from spieltisch.chesapeake.wording import names
from spieltisch.core.language import gettext as _
from spieltisch.core.language import number
from spieltisch.web.markup.attributes import term
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.screens.chesapeake.glossary import TERMS, power_of
from spieltisch.web.screens.chesapeake.pointers import slug
from spieltisch.web.screens.chesapeake.recent import Revenue
from spieltisch.web.screens.chesapeake.speech import spoken_tile, stop_name


def explained(word: str, key: str) -> Markup:
    """The word, explaining the term of the glossary that has this key."""
    return term(word, _(TERMS[key].explanation), TERMS[key].rule)


def marker(corporation: str) -> Markup:
    return Markup(f'<b class="ch-marker ch-{slug(corporation)}">{escape(corporation)}</b>')


def trains(owned: Iterable[str]) -> Markup:
    return Markup(" ".join(f'<b class="ch-train ch-train-{kind}">{kind}</b>' for kind in owned))


def engine(train: str) -> Markup:
    """A train's card, as decoration beside its name."""
    return Markup(f'<span class="ch-engine ch-train-{train}" aria-hidden="true"></span>')


def takings(revenue: Revenue | None) -> Markup:
    """What was withheld stands in brackets."""
    if revenue is None:
        return Markup()
    amount = number(revenue.amount)
    if revenue.is_paid:
        return Markup(amount)
    said = escape(_("{revenue}, withheld").format(revenue=amount))
    return Markup(f'<span class="ch-withheld" role="img" aria-label="{said}">({amount})</span>')


def cells(corporation: Corporation, tradable: Container[str | int]) -> Markup:
    """Its shares in a row of the holdings: the IPO's, the pool's and each seat's."""
    holders = ("ipo", corporation.ipo), ("pool", corporation.pool), *enumerate(corporation.holdings)
    written = []
    for holder, percent in holders:
        figure = f"<b><u>★</u>{percent}</b>" if holder == corporation.president else percent
        content = f"{figure}<i>%</i>" if percent else ""
        if percent and holder in tradable:
            content = f'<span class="ch-open">{content}</span>'
        column = holder if isinstance(holder, str) else "seat"
        written.append(f'<td class="ch-{column}">{content}</td>')
    return Markup("".join(written))


def short_names(players: Sequence[str]) -> list[str]:
    """Four letters for a narrow column. Names that begin alike show their end, or their seat."""
    starts = [name[:4] for name in players]
    cut = [
        f"{name[:2]}…{name[-1]}" if starts.count(name[:4]) > 1 and len(name) > 4 else name[:4]
        for name in players
    ]
    return [f"{n[:2]}{seat}" if cut.count(n) > 1 else n for seat, n in enumerate(cut, start=1)]


def tile(face: Face) -> Markup:
    return Markup(drawing.draw_tile(face))


def swatch(index: int) -> Markup:
    return Markup(drawing.swatch(index))


TEMPLATES = Templates(
    "spieltisch.web.screens.chesapeake",
    cells=cells,
    charter_of=CHARTERS.__getitem__,
    engine=engine,
    explained=explained,
    face=face,
    marker=marker,
    money=names.money,
    owned_by=privates.owned_by,
    party_name=names.party_name,
    phase_of=PHASES.__getitem__,
    place_name=names.place_name,
    power_of=power_of,
    route_name=names.route_name,
    short_names=short_names,
    slug=slug,
    spoken_tile=spoken_tile,
    stop_name=stop_name,
    swatch=swatch,
    takings=takings,
    tile=tile,
    train_name=names.train_name,
    trains=trains,
)
