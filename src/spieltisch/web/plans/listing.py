"""The strip that leads through the game, and the Variations tab."""

from typing import Any

from spieltisch.core import language
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.html import TEMPLATES as PAGES
from spieltisch.web.pages.occupants import level_names
from spieltisch.web.pages.table.result import rounds_of
from spieltisch.web.plans import boards, tree
from spieltisch.web.plans.position import Position
from spieltisch.web.plans.tree import GAME, Comment, Variation
from spieltisch.web.review.figures import round_at
from spieltisch.web.review.graph import TEMPLATES as REVIEW
from spieltisch.web.review.graph import draw_graph
from spieltisch.web.screens.base import Screen
from spieltisch.web.tables import rated
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.seats import usual_level

TEMPLATES = Templates("spieltisch.web.plans", REVIEW, PAGES)


def draw_banner(here: Position, screen: Screen[Any]) -> Html:
    report, game, players = here.report, here.game, here.match.players
    is_played = game.table.purpose == Table.Purpose.PLAY
    chances = report.story.found.chances.get(here.at) if report and here.line == GAME else None
    return TEMPLATES.part(
        "banner",
        graph=draw_graph(report, here.reader, "board", min(here.root, report.wanted))
        if report
        else "",
        round=round_at(report.story.rounds, here.at) if report and here.line == GAME else "",
        chances=list(zip(players, chances, strict=True)) if chances else [],
        effects=_effects(here, screen) if here.variation else [],
        root=here.root if here.variation else None,
        is_first=not here.at,
        is_last=here.at == here.history.played,
        is_dealt=not here.is_open,
        is_behind=is_played and game.is_running and here.root != game.history.played,
        is_covered=here.is_covered,
        is_mine=here.is_mine,
        game=game.table.id if is_played and here.is_mine else None,
    )


def _effects(here: Position, screen: Screen[Any]) -> list[tuple[str, str, str]]:
    """Changes and not totals, which may be secret."""
    then = screen.plan_figures(here.history.at(here.root).view(None))
    now = screen.plan_figures(here.match.view(None))
    changes = [
        *zip(here.match.players, here.gains(), strict=True),
        *((label, figure - then.get(label, 0)) for label, figure in now.items()),
    ]
    return [(label, "+" if by > 0 else "−", screen.amount(abs(by))) for label, by in changes if by]


def draw_tree(here: Position) -> Html:
    game, rounds = here.game, rounds_of(here.game.match)
    hanging: list[tuple[int, Comment | Variation]] = [
        *((each.at, each) for each in here.tree.comments if each.line == GAME),
        *((each.start, each) for each in here.tree.variations if each.parent == GAME),
    ]
    entries = [
        {
            "at": at,
            "round": round_at(rounds, at),
            "is_cut_off": here.is_cut_off(each),
            "comment": each.text if isinstance(each, Comment) else "",
            "variation": _listed(here, each) if isinstance(each, Variation) else None,
        }
        for at, each in sorted(hanging, key=lambda entry: entry[0])
    ]
    address = here.client.origin + here.board.table.get_absolute_url()
    return TEMPLATES.part(
        "tree",
        entries=entries,
        now=(here.line, here.at),
        players=game.match.players,
        may_change=here.is_mine and not here.is_covered,
        may_copy=not here.is_mine,
        may_share=boards.may_share(game),
        address=f"{address}?tab=lines" if here.tree.is_shared else "",
        is_study=here.board.table.purpose == Table.Purpose.STUDY,
        limits=(tree.MOST_VARIATIONS, tree.MOST_MOVES, tree.MOST_COMMENTS, tree.LONGEST_COMMENT),
        levels=level_names(game.table.game) if may_play_on(here) else {},
        usual_level=usual_level(game.table.game),
        to_act=here.match.to_act,
    )


def may_play_on(here: Position) -> bool:
    is_free = here.is_open and not rated.is_under_way(here.game.table)
    return is_free and here.match.setup is not None and not here.match.is_over


def _listed(here: Position, variation: Variation) -> dict[str, Any]:
    comments = {c.at: c.text for c in here.tree.comments if c.line == variation.id}
    moves = [
        {
            "at": (end := start + len(ply.actions)),
            "seat": ply.seat,
            "words": language.pick(ply.words),
            "comment": comments.get(end, ""),
            "branches": [
                _listed(here, child)
                for child in here.tree.variations
                if child.parent == variation.id
                and (start < child.start <= end or child.start == start == variation.start)
            ],
        }
        for start, ply in variation.placed()
    ]
    return {"id": variation.id, "moves": moves}
