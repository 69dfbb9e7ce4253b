"""The net's inputs, worked out for a batch of encoded positions at once.

The last axis of every array runs over the batch, which keeps NumPy's loops long.
"""

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np

from spieltisch.salamanca.components import (
    CARD_VALUES,
    CONDE_INCOME,
    CONDE_LIMIT,
    INCOME_THRESHOLD,
    OWNER_INCOME,
    PLAGUE_OF_CARD,
    SQUIRES,
    STAR_TILES,
    SWAP_CARD,
)
from spieltisch.salamanca.judge.encoding import MOST_TURNS, SeatFigures, TableFigures
from spieltisch.salamanca.judge.survey import BUILDING_VALUE, DistrictFigures, EstateFigures

Array = Any
"""NumPy's when playing, and PyTorch's when fitting."""

BUILDING_SHARE = 0.7
"""A building ties up a squire, so in guessing who takes a stack it counts for less than land."""
_BUILDING_VALUES = np.array([BUILDING_VALUE[colour] for colour in range(3)], np.float32)[:, None]
_FUNCTION_CARDS = np.array([*PLAGUE_OF_CARD, SWAP_CARD], np.float32)
_SEAT_SIZE = len(SeatFigures._fields) + len(CARD_VALUES) + 2


class Inputs(NamedTuple):
    table: Array
    """Features."""
    clock: Array
    """The features of the table that matter to an estate."""
    seats: Array
    """Features by seats."""
    estates: Array
    """Features by seats by squires."""
    prospects: Array
    """Features by colours by seats."""
    colours: Array
    """Whether an estate has the colour: colours by seats by squires."""
    earlier: Array
    """Whether the first seat has a turn before the second: seats by seats."""
    present: Array
    """Seats by squires."""
    condes: Array
    """Whether a seat's conde is on an estate: seats by seats by squires."""
    assured: Array
    """What sales, income and the conde would pay as things stand: 3 by seats."""
    time: Array
    """What the spread of the final scores depends on."""


def inputs(rows: Array, seats: int) -> Inputs:
    """`rows` has one encoded position in each row."""
    batch = _Batch(rows, seats)
    clock = batch.clock()
    return Inputs(
        table=np.concatenate([clock, batch.table_features()]),
        clock=clock,
        seats=batch.seat_features(),
        estates=batch.estate_features(),
        prospects=batch.prospect_features(),
        colours=batch.colours,
        earlier=batch.earlier,
        present=batch.estate.present,
        condes=batch.condes,
        assured=batch.assured,
        time=batch.time(),
    )


class _Batch:
    def __init__(self, rows: Array, seats: int) -> None:
        self.seats, self.size = seats, len(rows)
        self._unread = np.ascontiguousarray(rows.T).astype(np.float32)
        self.table: Any = TableFigures(*self._read(len(TableFigures._fields)))
        self.pile, self.display = self._read(3, 3), self._read(MOST_TURNS, 3, 3)
        movers, cards = self._read(2, MOST_TURNS)
        by_seat = self._read(seats, _SEAT_SIZE).swapaxes(0, 1)
        self.seat: Any = SeatFigures(*by_seat[: len(SeatFigures._fields)])
        self.hands, self.best_cards = by_seat[len(SeatFigures._fields) : -2], by_seat[-2:]
        self.money = -self._read(seats)
        self.districts = self._read(3, len(DistrictFigures._fields)).swapaxes(0, 1)
        self.district: Any = DistrictFigures(*self.districts)
        estates = self._read(seats, SQUIRES, len(EstateFigures._fields))
        self.estates = np.ascontiguousarray(estates.transpose(2, 0, 1, 3))
        self.estate: Any = EstateFigures(*self.estates)
        self.losses, self.risks = self.estates[-8:-4], self.estates[-4:]

        self.colours = _one_hot(self.estate.colour, range(3)) * self.estate.present
        self.condes = _one_hot(self.estate.conde, range(1, seats + 1))
        self.movers = _one_hot(movers, range(1, seats + 1))  # seats by turns
        self._read_time()
        self._read_income()
        self._read_cards(cards)
        self._share_out_stacks()
        self.assured = self._assured()
        self._read_standing()
        self.by_colour = self._colour_features()

    def _read(self, *shape: int) -> Array:
        part, self._unread = self._unread[: prod(shape)], self._unread[prod(shape) :]
        return part.reshape(*shape, self.size)

    def _read_time(self) -> None:
        table = self.table
        self.turns = table.tiles / self.seats + self.seat.turns
        self.due = self.seat.turns.sum(0)
        self.spare = np.maximum(table.stacks - self.due, 0) * (table.closing == 0)
        self.future = table.tiles / (table.tiles + 4 * self.seats)
        self.slack = self.turns[:, None] - np.arange(SQUIRES, dtype=np.float32)[:, None]
        self.will_sell = np.maximum(self.slack > 0, table.final_scoring) * self.estate.present
        self.to_come = self.pile + self.display.sum(0)

    def _read_income(self) -> None:
        estate = self.estate
        self.surplus = estate.land + self.table.estate_basis * estate.building - INCOME_THRESHOLD
        self.earns = (self.surplus >= 0) * estate.present
        self.pays = self.earns * np.maximum(self.earns.cumsum(1) == 1, self.table.per_estate)

    def _read_cards(self, cards: Array) -> None:
        uses = _one_hot(cards, _FUNCTION_CARDS)  # functions by turns
        self.functions = np.einsum("ftb,stb->fsb", uses, self.movers)
        self.plagues_due = np.minimum(uses.sum(1)[:4, None] - self.functions[:4], 1)
        before_own = self.movers.cumsum(1) == 0
        self.plagues_first = np.minimum((uses[:4, None] * before_own).sum(2), 1)

    def _share_out_stacks(self) -> None:
        """Guess who will take what, if each in turn takes the stack that suits it best."""
        estate = self.estate
        growing = self.colours * (estate.room > 0)  # colours by seats by squires
        self.takers = growing.sum(2) + np.einsum("coeb,soeb->csb", growing, self.condes)
        resale = (self.colours * (estate.land - estate.fertile)).max(2)
        self.worths = _BUILDING_VALUES[:, None] + np.maximum(self.district.site[:, None], resale)
        self.free = SQUIRES - estate.present.sum(1)
        usable = np.maximum(self.turns - 1, SQUIRES * self.table.final_scoring)
        squires = np.minimum(self.free + 1, np.maximum(usable, 0))[:, None]
        buildings, land = self.display[:, 0], self.display[:, 1]
        share = np.minimum(squires / np.maximum(buildings.sum(1), 1), 1)
        from_buildings = np.einsum("kcb,csb->skb", buildings, self.worths) * share
        from_land = np.einsum("kcb,csb->skb", land, self.takers)
        self.gains = BUILDING_SHARE * from_buildings + from_land

        self.left = (self.display.sum((1, 2)) > 0).astype(np.float32)
        self.gets = np.zeros_like(self.gains)
        wishes = np.einsum("stb,skb->tkb", self.movers, self.gains) + 0.1
        for turn in range(int(self.due.max())):
            mover = self.movers[:, turn]
            wish = (wishes[turn] * self.left).argmax(0)
            taken = _one_hot(wish, range(MOST_TURNS)) * self.left * mover.sum(0)
            self.gets += mover[:, None] * taken
            self.left -= taken
        self.got = np.stack([(self.gets * gain).sum(1) for gain in (from_buildings, from_land)])
        self.got_tiles = np.einsum("skb,kfcb->fcsb", self.gets, self.display[:, :2])
        place = self.seat.place
        self.earlier = ((place[:, None] > 0) & (place[:, None] < place)).astype(np.float32)
        self.gone_first = np.einsum("fcob,osb->fcsb", self.got_tiles, self.earlier)

    def _read_standing(self) -> None:
        """Who seems to lead, and so whose estates the plagues and the condes will go for."""
        wealth = self.money + self.assured[0] + self.assured[2] + self.got.sum(0) / 2
        wealth /= 1.5 + 0.8 * self.turns.mean(0)
        self.menace = self.seats * _shares(wealth, 1, 0)
        self.margin = np.clip(wealth - _best_of_others(wealth), -3, 3)
        estate = self.estate
        stakes = self.risks * (1 + self.menace[:, None]) / 2
        self.losses_in_store = self.risks * _shares(stakes, self.risks > 0, (1, 2))
        self.inviting = (estate.value <= CONDE_LIMIT) * (estate.conde == 0) * estate.present
        self.appeal = (estate.land + estate.healthy) / 2

    def _for_condes(self, amounts: Array) -> Array:
        return (self.condes * amounts).sum((1, 2))

    def _assured(self) -> Array:
        estate = self.estate
        conde = estate.land * self.will_sell + CONDE_INCOME * self.earns
        sales = (estate.value * self.will_sell).sum(1)
        return np.stack([sales, OWNER_INCOME * self.pays.sum(1), self._for_condes(conde)])

    def time(self) -> Array:
        turns = self.turns.mean(0)
        return _stack([np.ones_like(turns), np.log1p(turns), self.future, self.table.final_scoring])

    def clock(self) -> Array:
        table = self.table
        near_end = self.spare * (table.rounds == 0)
        return _stack(
            [
                table.rounds / 15, table.tiles / 40, self.future, table.closing,
                np.minimum(near_end, 1), near_end / 2, self.due / 3, self.spare / 2,
                self.seat.cards_due.sum(0) / 3, self.seat.cards_due.max(0) > 0, table.spaces / 4,
                table.estate_basis, table.per_estate, table.bonus, table.final_scoring,
                table.five_first, table.short_deck,
            ],
            _one_hot(table.rounds, range(3)),
            _one_hot(np.full(self.size, self.seats), range(2, 6)),
        )  # fmt: skip

    def _colour_features(self) -> Array:
        """Features by colours."""
        district = self.district
        upper = np.maximum(self.table.tiles - len(STAR_TILES), 1)  # no building lies below (S8)
        left = np.einsum("kb,kfcb->fcb", self.left, self.display[:, :2])
        shown = self.display.sum(0)
        return _stack(
            [
                district.site / 6, district.next_site / 6, district.good_sites / 4,
                district.healthy_site / 6, district.land / 10, district.patches / 4,
                district.estates / 3, self.to_come[0] / 4, np.minimum(self.to_come[0], 2) / 2,
                self.to_come[1] / 10, self.to_come[2] / 3, 4 * self.pile[0] / upper,
                shown[0], shown[1] / 2, left[0], left[1] / 2,
            ]
        )  # fmt: skip

    def table_features(self) -> Array:
        return self.by_colour.reshape(-1, self.size)

    def seat_features(self) -> Array:
        seat, estate, rounds = self.seat, self.estate, self.table.rounds / 15
        best = self.best_cards[0]
        target = _best_of_others((self.inviting * (2 + self.appeal)).max(1))
        harm = _best_of_others(self.risks.max(2).swapaxes(0, 1)).swapaxes(0, 1)
        relief = self.losses.sum(2)
        holds, plays = np.minimum(self.hands[:4], 1), self.functions[:4]
        conde_out = self.condes.sum((1, 2))
        worth_to_come = (self.worths * self.to_come[0][:, None]).sum(0)
        return _stack(
            [
                seat.turns, seat.behind / 2, seat.cards_due, np.minimum(self.turns, 6) / 4,
                (best[:, None] < best).sum(1) / 2, (best[:, None] <= best).sum(1) / 2 - 0.5,
                conde_out, target / 5, target * (1 - conde_out) * seat.turns / 5,
                (harm * plays).sum(0) / 4, (relief * plays).sum(0) / 4,
                (harm * holds).max(0) / 4, (relief * holds).max(0) / 4,
                self.pays.sum(1), self.pays.sum(1) * rounds, self._for_condes(self.earns) * rounds,
                estate.value[:, 0] / 8, estate.value.sum(1) / 15, worth_to_come / 80,
                worth_to_come / np.maximum(self.to_come[0].sum(0), 1) / 8,
                (self.takers * self.to_come[1][:, None]).sum(0) / 30,
                np.clip(self.turns - SQUIRES + self.free, -2, 4) / 3,
            ],
            self.hands * np.sqrt(self.future), self.best_cards / 5 - 1.5, self.functions,
            _one_hot(seat.place, range(1, 6)), _one_hot(seat.card_place, range(1, 5)),
            _one_hot(seat.next_card_place, range(1, 6)), _one_hot(self.free, range(4)),
            _one_hot(self.turns, range(3)), self.got / 5, self.got_tiles[0].sum(0)[None],
            np.sort(self.gains, 1)[:, :1:-1].swapaxes(0, 1) / 5,
            np.array([self.menace - 1, self.margin / 2, (self.menace - 1) * self.future]),
            self.losses_in_store.sum(2) * self.plagues_due / 3, harm * plays / 4, harm * holds / 4,
        )  # fmt: skip

    def prospect_features(self) -> Array:
        estate, seat = self.estate, self.seat
        growing = estate.room > 0

        def most(amounts: Array) -> Array:
            return (self.colours * amounts).max(2)

        own = [
            most(growing * estate.bridge) / 4, most(estate.own_room > 0), most(estate.value) / 8,
            most(growing * (1 - self.earns) * (self.surplus + 4)) / 3, most(estate.fertile) / 4,
            self.takers, self.takers.sum(1)[:, None] - self.takers, self.worths / 8,
            self.got_tiles[0] * self.worths / 6, self.got_tiles[1] * self.takers / 2,
        ]  # fmt: skip
        shape = self.takers.shape
        of_seat = [
            self.free / 2, self.free == 0, seat.turns, seat.cards_due, self.earlier.sum(0) / 2,
            np.minimum(self.turns, 6) / 4, self.turns < 2, self.best_cards[0] / 5 - 1.5,
            estate.value[:, 0] / 8, self.future * np.ones_like(self.free),
        ]  # fmt: skip
        all_got = self.got_tiles.sum(2)[:, :, None]
        groups = (
            np.array(of_seat)[:, None], self.by_colour[:, :, None],
            (_BUILDING_VALUES / 2 - 1.5)[None, :, None], self.got_tiles / 2, self.gone_first / 2,
            (all_got - self.got_tiles - self.gone_first) / 2,
        )  # fmt: skip
        return _stack(own, *(np.broadcast_to(group, (len(group), *shape)) for group in groups))

    def estate_features(self) -> Array:
        estate, future, rounds = self.estate, self.future, self.table.rounds / 15
        of_colour = np.einsum("fcb,cseb->fseb", self.by_colour[:14], self.colours)
        buildings, land_to_come = of_colour[7], of_colour[9]
        got = (self.got_tiles[:, :, :, None] * self.colours).sum(1)
        all_got = (self.got_tiles.sum(2)[:, :, None, None] * self.colours).sum(1)
        threat = (self.risks * self.plagues_due[:, :, None]).max(0)
        with_rivals = self.hands[:4].sum(1)[:, None] > self.hands[:4]
        ones, in_store = estate.present, self.losses_in_store
        first = (self.gone_first[:, :, :, None] * self.colours).sum(1)
        visit = _shares(self.appeal, self.inviting, (0, 1))
        idle = self.seat.turns * (1 - self.condes.sum((1, 2)))
        targeted = [
            (in_store * self.plagues_due[:, :, None]).sum(0) / 3,
            (in_store * self.plagues_first[:, :, None]).sum(0) / 3,
            (in_store * with_rivals[:, :, None]).sum(0) / 5,
            visit, visit * (idle.sum(0) - idle)[:, None] / 2, ones * (self.menace[:, None] - 1),
            ones * self.earlier.sum(0)[:, None] / 2, ones * (self.best_cards[0, :, None] / 5 - 1.5),
        ]  # fmt: skip
        return _stack(
            [
                estate.value / 8, estate.building / 4, estate.land / 6, estate.healthy / 6,
                estate.fertile / 4, estate.contested / 4, estate.contacts / 2, estate.rivals / 2,
                estate.twins, estate.room / 4, estate.room == 0, estate.own_room / 3,
                estate.access / 4, estate.access == 0, estate.sides / 3, estate.bridge / 4,
                estate.conde > 0, (estate.value <= CONDE_LIMIT) & (estate.conde == 0),
                self.earns, self.pays, self.pays * rounds, np.clip(self.surplus, -5, 4) / 4,
                self.surplus == -1, self.surplus + estate.healthy >= estate.land,
                self.earns * (threat > self.surplus), ones * self.earns.sum(1)[:, None],
                threat / 4, (self.risks * self.plagues_first[:, :, None]).max(0) / 4,
                (self.losses * self.functions[:4, :, None]).sum(0) / 4,
                (self.losses * self.plagues_due[:, :, None]).sum(0) / 4,
                (self.losses * (self.hands[:4, :, None] > 0)).sum(0) / 4,
                (self.risks * with_rivals[:, :, None]).max(0) / 4,
                self.will_sell, self.will_sell * estate.value / 8, estate.land * future / 6,
                (estate.room > 0) * land_to_come * future,
                (estate.healthy - estate.fertile) * buildings / 6,
                ones * self.seat.turns[:, None], ones * self.free[:, None] / 2,
                ones * self.got[0][:, None] / 6,
            ],
            self.losses / 4, self.risks[:3] / 4, self.colours, of_colour, got / 2,
            (all_got - got) / 2, _one_hot(np.maximum(self.slack, 0), range(3)),
            first / 2, np.array(targeted),
        )  # fmt: skip


def _one_hot(values: Array, kinds: Sequence[int] | Array) -> Array:
    kinds = np.asarray(kinds, values.dtype).reshape(-1, *[1] * values.ndim)
    return (kinds == values).astype(np.float32)


def _stack(singles: list[Array], *groups: Array) -> Array:
    return np.concatenate([np.array(singles, np.float32), *groups], dtype=np.float32)


def _shares(merits: Array, allowed: Array, axes: int | tuple[int, ...]) -> Array:
    """A softmax over those that are allowed."""
    merits = merits * allowed
    odds = np.exp(merits - merits.max(axes, keepdims=True)) * allowed
    return odds / (odds.sum(axes, keepdims=True) + 1e-30)


def _best_of_others(by_seat: Array) -> Array:
    ranked = np.sort(by_seat, 0)
    return np.where(by_seat == ranked[-1], ranked[-2], ranked[-1])
