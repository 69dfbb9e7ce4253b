"""The site's ids for certificates, trains and tile copies, which the engine only counts."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from spieltisch.chesapeake import events
from spieltisch.chesapeake.components import TILES
from spieltisch.chesapeake.interop import site
from spieltisch.chesapeake.state import BANK, DISCARDS, SHARE, State
from spieltisch.core.values import Event

Holder = int | str
"""A seat, "ipo" or "pool"."""


def kind_of(piece: str) -> str:
    """The train "4-0" is a "4", and the tile "X5-0" an "X5"."""
    return piece.partition("-")[0]


def presidency(corporation: str) -> str:
    return f"{corporation}_0"


class Ledger:
    """Follows a game move by move. Every holder's pieces are in order of arrival."""

    def __init__(self, start: State) -> None:
        self.certificates: dict[str, dict[Holder, list[str]]] = {}
        self._sizes = {c.id: c.president_percent // SHARE for c in start.corporations.values()}
        for name, size in self._sizes.items():
            self.certificates[name] = {seat: [] for seat in range(len(start.cash))}
            self.certificates[name] |= {
                "ipo": [f"{name}_{n}" for n in range(11 - size)],
                "pool": [],
            }
        self.trains: dict[str, list[str]] = {owner: [] for owner in (*self._sizes, DISCARDS)}
        self.copies: dict[str, str] = {}
        """By hex."""
        self._issued: Counter[str] = Counter()
        self._box = {t.id: [f"{t.id}-{n}" for n in range(t.count or 1)] for t in TILES.values()}

    def holder(self, certificate: str) -> Holder | None:
        for holder, held in self.certificates.get(certificate.rpartition("_")[0], {}).items():
            if certificate in held:
                return holder
        return None

    def shares_in(self, corporation: str, certificates: list[str]) -> int:
        extra = self._sizes[corporation] - 1 if presidency(corporation) in certificates else 0
        return len(certificates) + extra

    def new_train(self, kind: str) -> str:
        return f"{kind}-{self._issued[kind]}"

    def owner(self, train: str) -> str | None:
        """A corporation, the discards, or the bank for the next new train of its kind."""
        for owner, trains in self.trains.items():
            if train in trains:
                return owner
        return BANK if train == self.new_train(kind_of(train)) else None

    def is_free(self, copy: str) -> bool:
        return copy in self._box.get(kind_of(copy), ()) and copy not in self.copies.values()

    def free_copy(self, tile: str) -> str:
        return next(filter(self.is_free, self._box[tile]))

    def follow(self, move: site.SiteAction, caused: Iterable[Event]) -> None:
        """Take note of a legal move, which names the pieces that its events count."""
        if isinstance(move, site.Bankrupt):
            return  # its sales name nothing, and nothing comes after it
        for event in caused:
            if note := _NOTES.get(type(event)):
                note(self, event, move)

    def _hand(self, corporation: str, certificates: list[str], giver: Holder, to: Holder) -> None:
        holders = self.certificates[corporation]
        holders[giver] = [kept for kept in holders[giver] if kept not in certificates]
        holders[to] += certificates

    def _started(self, event: events.CorporationStarted, move: site.SiteAction) -> None:
        self._hand(event.corporation, [presidency(event.corporation)], "ipo", event.seat)

    def _granted(self, event: events.ShareGranted, move: site.SiteAction) -> None:
        self._hand(event.corporation, [f"{event.corporation}_1"], "ipo", event.seat)

    def _bought(self, event: events.ShareBought, move: site.BuyShares) -> None:
        self._hand(event.corporation, move.shares, event.source, event.seat)

    def _removed(self, event: events.ShareRemoved, move: site.SiteAction) -> None:
        self.certificates[event.corporation]["pool"].pop()

    def _floated(self, event: events.Floated, move: site.SiteAction) -> None:
        if event.pooled:
            name = event.corporation
            self._hand(name, self.certificates[name]["ipo"], "ipo", "pool")

    def _sold(self, event: events.SharesSold, move: site.SellShares) -> None:
        self._hand(event.corporation, move.shares, event.seat, "pool")

    def _president_changed(self, event: events.PresidentChanged, move: site.SiteAction) -> None:
        name, holders = event.corporation, self.certificates[event.corporation]
        giver: Holder = "pool" if presidency(name) in holders["pool"] else event.previous
        self._hand(name, holders[event.seat][: self._sizes[name]], event.seat, giver)
        self._hand(name, [presidency(name)], giver, event.seat)
        if isinstance(move, site.SellShares) and move.percent:
            unsold = self.shares_in(name, move.shares) - move.percent // SHARE
            self._hand(name, holders["pool"][:unsold], "pool", event.previous)

    def _train_bought(self, event: events.TrainBought, move: site.BuyTrain) -> None:
        if move.exchange:
            self._pass_train(move.exchange, event.corporation, DISCARDS)
        self._pass_train(move.train, event.source, event.corporation)

    def _discarded(self, event: events.TrainDiscarded, move: site.DiscardTrain) -> None:
        self._pass_train(move.train, event.corporation, DISCARDS)

    def _pass_train(self, train: str, giver: str, to: str) -> None:
        if giver == BANK:
            self._issued[kind_of(train)] += 1
        else:
            self.trains[giver].remove(train)
        self.trains[to].append(train)

    def _exported(self, event: events.TrainExported, move: site.SiteAction) -> None:
        self._issued[event.train] += 1

    def _rusted(self, event: events.TrainsRusted, move: site.SiteAction) -> None:
        for trains in self.trains.values():
            trains[:] = [train for train in trains if kind_of(train) != event.train]

    def _tile_laid(self, event: events.TileLaid, move: site.LayTile) -> None:
        self.copies[event.hex] = move.tile
        if TILES[event.tile].count is None:  # an unlimited tile gains a copy with each lay
            self._box[event.tile].append(f"{event.tile}-{len(self._box[event.tile])}")


_NOTES: dict[type[Event], Callable[[Ledger, Any, Any], None]] = {
    events.CorporationStarted: Ledger._started,
    events.ShareGranted: Ledger._granted,
    events.ShareBought: Ledger._bought,
    events.ShareRemoved: Ledger._removed,
    events.Floated: Ledger._floated,
    events.SharesSold: Ledger._sold,
    events.PresidentChanged: Ledger._president_changed,
    events.TrainBought: Ledger._train_bought,
    events.TrainDiscarded: Ledger._discarded,
    events.TrainExported: Ledger._exported,
    events.TrainsRusted: Ledger._rusted,
    events.TileLaid: Ledger._tile_laid,
}
