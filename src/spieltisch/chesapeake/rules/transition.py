"""The way from one position to the next."""

from typing import Any

from msgspec.structs import replace

from spieltisch.chesapeake.events import BankBroke, Payment, Purpose
from spieltisch.chesapeake.state import BANK, Party, State
from spieltisch.core.values import Event


class Transition:
    """The position as a checked action unfolds, and the events so far. States never change."""

    __slots__ = ("emit", "events", "state")

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []
        self.emit = self.events.append

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def update_round(self, **changes: Any) -> None:
        self.state = replace(self.state, round=replace(self.state.round, **changes))

    def update_turn(self, **changes: Any) -> None:
        state = self.state
        self.state = replace(state, round=replace(state.round, turn=replace(state.turn, **changes)))

    def update_corporation(self, name: str, **changes: Any) -> None:
        corporations = self.state.corporations.copy()
        corporations[name] = replace(corporations[name], **changes)
        self.state = replace(self.state, corporations=corporations)

    def pay(
        self, payer: Party, payee: Party, amount: int, purpose: Purpose, subject: str | None = None
    ) -> None:
        """The only way that money moves."""
        if amount:
            self.emit(Payment(payer, payee, amount, purpose, subject))
            self._credit(payer, -amount)
            self._credit(payee, amount)

    def _credit(self, party: Party, amount: int) -> None:
        state = self.state
        if isinstance(party, int):
            self.state = replace(state, cash=added(state.cash, party, amount))
        elif party != BANK:
            self.update_corporation(party, treasury=state.corporations[party].treasury + amount)
        else:
            self.state = replace(state, bank=state.bank + amount)
            if self.state.bank < 0 and not state.bank_broken:  # C83
                self.update(bank_broken=True)
                self.emit(BankBroke())


def added(by_seat: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    figures = list(by_seat)
    figures[seat] += amount
    return tuple(figures)


def without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    """Less the first such item."""
    at = items.index(item)
    return items[:at] + items[at + 1 :]
