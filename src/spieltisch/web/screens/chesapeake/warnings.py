"""The legal moves that beginners regret, and what to tell them first."""

from collections.abc import Iterable, Iterator, Sequence

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import DeclareBankruptcy, Pass, Run, SellShares
from spieltisch.chesapeake.events import PresidentChanged
from spieltisch.chesapeake.routing import revenue
from spieltisch.chesapeake.runs import best_run_of
from spieltisch.chesapeake.state import OperatingRound, State
from spieltisch.chesapeake.wording.names import money, train_name
from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing
from spieltisch.core.values import Action
from spieltisch.web.screens.chesapeake import previews


def warning(state: State, action: Action, players: Sequence[str]) -> str | None:
    match action:
        case Run():
            return _below_the_best(state, action)
        case Pass() if isinstance(state.round, OperatingRound):
            return _no_train(state)
        case SellShares():
            said = [*_presidency(state, action, players), *_ways_closed(state, action)]
            return " ".join(said) or None
        case DeclareBankruptcy():
            return " ".join(_bankruptcy(state))
    return None


def _below_the_best(state: State, run: Run) -> str | None:
    earned = sum(revenue(state.board, state.phase, route) for route in run.routes)
    best = best_run_of(state, state.turn.corporation).revenue
    if earned >= best:
        return None
    message = _("This run earns {earned}, but {best} is possible.")
    return message.format(earned=money(earned), best=money(best))


def _no_train(state: State) -> str | None:
    if state.turn.step != "trains" or state.operating.trains:
        return None
    message = _(
        "The {corporation} has no train. Next time it will earn nothing and its price will fall."
    )
    return message.format(corporation=state.turn.corporation)


def _presidency(state: State, sale: SellShares, players: Sequence[str]) -> Iterator[str]:
    for event in previews.own_events(state, sale):
        if isinstance(event, PresidentChanged):
            message = _(
                "This sale makes {player} president of the {corporation}, with its treasury and "
                "its trains."
            )
            yield message.format(player=players[event.seat], corporation=event.corporation)


def _ways_closed(state: State, sale: SellShares) -> Iterator[str]:
    """Of a forced sale. Rivals' trains count only where the bank's is out of reach."""
    if not isinstance(state.round, OperatingRound):
        return
    after = rules.apply_unchecked(state, sale)[0]
    if previews.can_raise_the_money(after):
        ways = previews.own_trains_in_reach(state)
    else:
        ways = previews.trains_in_reach(state)
        yield _("After this sale, your shares cannot bring enough for the bank’s train.")
    if closed := ways - previews.trains_in_reach(after):
        message = _("The sale rules out buying {trains}.")
        yield message.format(trains=_named(closed))


def _bankruptcy(state: State) -> Iterator[str]:
    yield _("Bankruptcy costs you all your cash and ends the game for everyone.")
    if own := previews.own_trains_in_reach(state):
        yield _("You could buy {trains} instead, and need nobody’s consent.").format(
            trains=_named(own)
        )


def _named(trains: Iterable[tuple[str, str]]) -> str:
    name = _("the {seller}’s {train}")
    return listing([name.format(seller=s, train=train_name(t)) for s, t in sorted(trains)])
