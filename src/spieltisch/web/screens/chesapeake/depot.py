"""The trains: what is left, who has them, what each phase brings, and the next export."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from spieltisch.chesapeake.components import PHASES, Edition, Phase
from spieltisch.chesapeake.rules import phases
from spieltisch.chesapeake.rules.sequence import edition_of
from spieltisch.chesapeake.state import Options, State
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.web.markup.parts import Part
from spieltisch.web.screens.chesapeake.markup import TEMPLATES
from spieltisch.web.screens.chesapeake.previews import rusting


def draw_depot(state: State) -> Part:
    fleets = {c.id: c.trains for c in state.corporations.values()}
    supply = state.options, state.phase, state.new_trains, state.discards
    return Part(_depot, *supply, fleets, _export(state))


def _depot(
    options: Options,
    phase: str,
    new_trains: Sequence[str],
    discards: Sequence[str],
    fleets: Mapping[str, Sequence[str]],
    export: tuple[str, str],
) -> str:
    edition = edition_of(options)
    return TEMPLATES.render(
        "panels/trains",
        edition=edition,
        now=phase,
        begun=list(PHASES)[: list(PHASES).index(phase) + 1],
        new_trains=new_trains,
        discards=discards,
        fleets=fleets,
        news={new.id: list(_news(edition, old, new)) for old, new in pairwise(PHASES.values())},
        export=export,
    )


def _news(edition: Edition, before: Phase, phase: Phase) -> Iterator[str]:
    """What a phase brings."""
    if phase.tile_colors != before.tile_colors:
        colours = {"green": _("green tiles"), "brown": _("brown tiles"), "gray": _("gray tiles")}
        yield colours[phase.tile_colors[-1]]
    if phase.corporations_buy_privates and not before.corporations_buy_privates:
        yield _("corporations may buy privates")
    if phase.closes_privates:
        yield _("privates close")
    for train in edition.trains:
        if train.rusts_in_phase == phase.id:
            yield rusting(train.id, ())
        if train.on_sale_from_phase == phase.id and train.trade_in:
            message = _("{train}-trains on sale, for {price} with a trade-in")
            yield message.format(train=train.id, price=money(train.trade_in.price))


def _export(state: State) -> tuple[str, str]:
    """The train that goes next, if one does, and a sentence on it."""
    if not state.edition.exported_trains:
        return "", _("No train is exported in this game.")
    if not (train := phases.next_export(state)):
        return "", _("No more trains will be exported.")
    if not (phase := phases.started_by(state, train)):
        left = state.new_trains.count(train) - 1
        message = _("As things stand, a {train}-train goes after this set, which leaves {left}.")
        return train, message.format(train=train, left=left)
    rusted = [kind.id for kind in state.edition.trains if kind.rusts_in_phase == phase.id]
    effects = [_("starts phase {phase}").format(phase=phase.id)]
    effects += [rusting(kind, _owners(state, kind)) for kind in rusted]
    message = _("As things stand, the first {train}-train goes after this set: {effects}.")
    return train, message.format(train=train, effects=", ".join(effects))


def _owners(state: State, train: str) -> list[str]:
    return [c.id for c in state.corporations.values() for owned in c.trains if owned == train]
