"""The screen's templates, and the game's pieces and words that they can call."""

from collections.abc import Container, Iterable

from markupsafe import Markup, escape

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.board import Face, face
from spieltisch.chesapeake.components import CHARTERS, PHASES
from spieltisch.chesapeake.rules import phases, privates
from spieltisch.chesapeake.state import Corporation
from spieltisch.chesapeake.wording import names
from spieltisch.core.language import gettext as _
from spieltisch.web.markup.attributes import term
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.screens.chesapeake.glossary import TERMS, power_of
from spieltisch.web.screens.chesapeake.pointers import slug
from spieltisch.web.screens.chesapeake.speech import stop_name, tile_name


def explained(word: str, key: str) -> Markup:
    """The word, explaining the term of the glossary that has this key."""
    return term(word, _(TERMS[key].explanation), TERMS[key].rule)


def marker(corporation: str) -> Markup:
    (fill, letters), name = drawing.colours(corporation), escape(corporation)
    return Markup(
        f'<svg class="ch-marker" viewBox="0 0 38 18" role="img" aria-label="{name}">'
        f'<rect x=".5" y=".5" width="37" height="17" rx="8.5" fill="{fill}"/>'
        f'<text x="19" y="13" fill="{letters}">{name}</text></svg>'
    )


def trains(owned: Iterable[str]) -> Markup:
    return Markup(" ".join(f'<b class="ch-train ch-train-{kind}">{kind}</b>' for kind in owned))


def cells(corporation: Corporation, tradable: Container[str | int]) -> Markup:
    """Its shares in a row of the holdings: the IPO's, the pool's and each seat's."""
    holders = ("ipo", corporation.ipo), ("pool", corporation.pool), *enumerate(corporation.holdings)
    written = []
    for holder, percent in holders:
        figure = f"<b>★{percent}</b>" if holder == corporation.president else percent
        content = f"{figure}<i>%</i>" if percent else ""
        if percent and holder in tradable:
            content = f'<span class="ch-open">{content}</span>'
        written.append(f"<td>{content}</td>")
    return Markup("".join(written))


def tile(face: Face) -> Markup:
    return Markup(drawing.draw_tile(face))


def swatch(index: int) -> Markup:
    return Markup(drawing.swatch(index))


TEMPLATES = Templates(
    "spieltisch.web.screens.chesapeake",
    cells=cells,
    charter_of=CHARTERS.__getitem__,
    explained=explained,
    face=face,
    has_begun=phases.has_begun,
    marker=marker,
    money=names.money,
    owned_by=privates.owned_by,
    party_name=names.party_name,
    phase_of=PHASES.__getitem__,
    place_name=names.place_name,
    power_of=power_of,
    slug=slug,
    stop_name=stop_name,
    swatch=swatch,
    tile=tile,
    tile_name=tile_name,
    train_name=names.train_name,
    trains=trains,
)
