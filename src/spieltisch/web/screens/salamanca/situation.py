"""A scene as Salamanca reads it: the known position, and how far the decision has come."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from spieltisch.core.refusals import Refusal
from spieltisch.core.values import Action
from spieltisch.salamanca import components, rules
from spieltisch.salamanca.actions import Conde, Lay, Plague, Sell, Swap
from spieltisch.salamanca.board import Cells
from spieltisch.salamanca.components import BUILDINGS, CELL_NUMBERS, PLAGUE_OF_CARD, PlagueKind
from spieltisch.salamanca.drawing.pieces import initials
from spieltisch.salamanca.sampling import known_state
from spieltisch.salamanca.state import Stage, State
from spieltisch.salamanca.view import Estate, SalamancaView
from spieltisch.web.screens.base import Scene


@dataclass(frozen=True)
class Situation:
    """Whatever the draft says that is not possible now is ignored.

    The draft has `piece` (conde, plague or swap), `tile`, `claim` (no), `sell` (a cell), and
    `aim`: a cell that was tapped once, to see what the move would do.
    """

    scene: Scene[SalamancaView]

    @property
    def view(self) -> SalamancaView:
        return self.scene.view

    @cached_property
    def state(self) -> State:
        return known_state(self.view)

    @cached_property
    def initials(self) -> list[str]:
        return initials(self.view.players)

    @cached_property
    def extents(self) -> list[tuple[Estate, Cells]]:
        """Each estate, with the cells of its building and its land."""
        return [
            (estate, sum(1 << CELL_NUMBERS[cell] for cell in (estate.cell, *estate.land)))
            for estate in self.view.estates
        ]

    @property
    def stage(self) -> Stage | None:
        """What this browser is deciding, if anything."""
        return self.view.stage if self.scene.deciding and self.view.legal_actions else None

    def refusal(self, action: Action) -> Refusal | None:
        return rules.refusal(self.state, action)

    def may(self, kind: type[Action]) -> bool:
        return self.stage is not None and kind in map(type, self.view.legal_actions)

    @cached_property
    def sale(self) -> str | None:
        """The estate whose sale is being looked at."""
        cell = self.scene.draft.get("sell")
        return cell if self.stage and cell in self.view.sellable else None

    @cached_property
    def tile(self) -> str | None:
        """The tile in hand."""
        if self.stage is not Stage.LAY or self.sale:
            return None
        chosen = self.scene.draft.get("tile")
        return chosen if chosen in self.view.held else self.view.held[0]

    @cached_property
    def claim(self) -> bool:
        return (
            self.tile in BUILDINGS
            and self.state.free_squires(self.state.seat) > 0
            and self.scene.draft.get("claim") != "no"
        )

    @cached_property
    def holds_conde(self) -> bool:
        return self.scene.draft.get("piece") == "conde" and self.may(Conde)

    @cached_property
    def swaps(self) -> bool:
        return self.scene.draft.get("piece") == "swap" and self.may(Swap) and not self.sale

    @cached_property
    def plague(self) -> PlagueKind | None:
        """The plague in hand."""
        if self.scene.draft.get("piece") == "plague" and self.may(Plague) and not self.sale:
            return PLAGUE_OF_CARD[self.state.card]
        return None

    @property
    def has_piece(self) -> bool:
        """Whether something is in hand that goes on a cell."""
        return bool(self.tile or self.holds_conde or self.plague)

    def move_on(self, cell: str) -> Action | None:
        """What a click on the cell would try, legal or not."""
        if self.tile:
            return Lay(self.tile, cell, self.claim)
        if self.holds_conde:
            return Conde(cell)
        return Plague(cell) if self.plague else None

    @cached_property
    def aim(self) -> str | None:
        cell = self.scene.draft.get("aim", "")
        move = self.move_on(cell) if cell in CELL_NUMBERS else None
        return cell if move and not self.refusal(move) else None

    @property
    def pending(self) -> Action | None:
        """The move that waits to be confirmed."""
        if self.sale:
            return Sell(self.sale)
        return self.move_on(self.aim) if self.aim else None

    @property
    def decision(self) -> str:
        """Changes whenever the player has something else to decide."""
        in_hand = self.tile or self.sale or self.scene.draft.get("piece")
        return f"{len(self.view.events)} {self.stage} {in_hand}"

    def draft(self, **changes: str | None) -> str:
        """The draft for what is in hand, with these changes."""
        kept: dict[str, str | None]
        if self.tile:
            kept = {"tile": self.tile, "claim": self.scene.draft.get("claim", "")}
        else:
            kept = {"piece": "conde" if self.holds_conde else "plague"}
        return urlencode({key: value for key, value in (kept | changes).items() if value})


def last_round(view: SalamancaView) -> int:
    """The round of the last refill. A closing round may follow."""
    return components.PILE_SIZE // len(view.display)
