"""What the bank pays: for a sale, as income, and at the end (S25, S31, S42)."""

from collections.abc import Iterable

from spieltisch.salamanca.board import Board, each
from spieltisch.salamanca.components import CELLS, CONDE_INCOME, INCOME_THRESHOLD, OWNER_INCOME
from spieltisch.salamanca.estates import building_value, land_value
from spieltisch.salamanca.events import Paid, PaidFor
from spieltisch.salamanca.options import SalamancaOptions
from spieltisch.salamanca.state import State


def earns_income(board: Board, cell: int, options: SalamancaOptions) -> bool:
    land = land_value(board, cell)
    return is_enough(land, building_value(board, cell) + land, options)


def is_enough(land: int, estate: int, options: SalamancaOptions) -> bool:
    """Whether an estate with these values earns income."""
    return (land if options.income_basis == "land" else estate) >= INCOME_THRESHOLD


def income(state: State) -> list[Paid]:
    owners, condes = [], []
    for seat, owned in enumerate(state.squires):
        earning = [cell for cell in each(owned) if earns_income(state.board, cell, state.options)]
        if not earning:
            continue
        times = len(earning) if state.options.income_count == "per_estate" else 1
        cells = tuple(CELLS[cell] for cell in earning)
        owners.append(Paid(seat, OWNER_INCOME * times, PaidFor.INCOME, cells))
        for cell in earning:
            if (conde := state.conde_on(cell)) is not None:
                condes.append(Paid(conde, CONDE_INCOME, PaidFor.CONDE_INCOME, (CELLS[cell],)))
    return owners + condes


def proceeds(state: State, owner: int, cell: int, final: bool = False) -> list[Paid]:
    """The owner's payment, and then the conde's if there is one."""
    land, cells = land_value(state.board, cell), (CELLS[cell],)
    value = building_value(state.board, cell) + land
    paid = [Paid(owner, value, PaidFor.FINAL if final else PaidFor.SALE, cells)]
    if (conde := state.conde_on(cell)) is not None:
        paid.append(Paid(conde, land, PaidFor.CONDE_FINAL if final else PaidFor.CONDE_SALE, cells))
    return paid


def final_scoring(state: State) -> list[Paid]:
    if state.options.final_scoring == "none":
        return []
    return [
        payment
        for seat, owned in enumerate(state.squires)
        for cell in each(owned)
        for payment in proceeds(state, seat, cell, final=True)
    ]


def credited(money: tuple[int, ...], payments: Iterable[Paid]) -> tuple[int, ...]:
    totals = list(money)
    for payment in payments:
        totals[payment.seat] += payment.amount
    return tuple(totals)
