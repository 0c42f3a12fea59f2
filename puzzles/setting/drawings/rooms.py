"""Rooms: of any shape, or one for each row."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import product
from typing import Self

from ....solvers.errors import InputError
from ...answers.digits import Digits, Held
from ...basics.chance import Chance
from ...basics.options import Option
from ...basics.plain_text import listed
from ...board.board import Board
from ...board.floods import NO_ROOM, rooms_from
from ...board.places import Cell, boxes
from ...board.tokens import BLACK
from ...family import Family
from ...rules.counts.count import Count
from ...rules.digits.differing import Differ
from ...rules.scopes.lines import ROW
from ...rules.scopes.rooms import ROOM
from .growing import FREE, grow, merge, move_cell
from .marks import MarkSketch
from .sketch import Sketch

SMALLEST_ROOM, BENDS = 3, 4
CUTS_TRIED, SUSPECTS, TURNS_A_CELL, GIVING_ODDS = 4, 20, 8, 20


def room_sketch_for(family: Family) -> type[Sketch]:
    """Where a room holds just what a row does, there must be as many rooms as rows."""
    answer = family.answer
    if isinstance(answer, Digits) and not answer.most and family.is_square:
        if {ROW, ROOM} <= {rule.scope for rule in family.rules_of(Differ)}:
            return BentBoxSketch
    return StarSketch if things_a_room(family, 1) else RoomSketch


def things_a_room(family: Family, told: int) -> int:
    """How many each row and each room has, if that is the same; or else 0."""
    exact = (rule for rule in family.rules_of(Count) if rule.is_told or rule.least == rule.most)
    each = {rule.scope: told if rule.is_told else rule.least for rule in exact}
    return each.get(ROOM, 0) if each.get(ROOM) == each.get(ROW) else 0


class RoomSketch(MarkSketch):
    """Rooms of any shape, and any `marks`. They are cut afresh where the rules allow no answer."""

    sizes = {2: 1, 3: 2, 4: 3, 5: 3, 6: 4, 7: 3}

    def lay_out(self, cells: Collection[Cell]) -> list[Cell]:
        """Cut the rooms of some cells into others, and return their cells. A black one has none."""
        lifted = {self.rooms.get(cell) for cell in cells} - {NO_ROOM}
        freed = [cell for cell in self.cells if self.rooms.get(cell) in lifted or cell in cells]
        super().lay_out(cells)
        cuts = [
            self.cut([at for at in freed if self.frame.get(at) != BLACK]) for _ in range(CUTS_TRIED)
        ]
        rooms = min(cuts, key=lambda cut: sum(len(room) not in self.sizes for room in cut))
        fresh = {cell: -n for n, room in enumerate(rooms, 2) for cell in room}
        self.relabel(self.rooms | dict.fromkeys(freed, NO_ROOM) | fresh)
        return freed

    def mend(self, clash: list[Cell]) -> None:
        """A small room leaves the least choice, so it is the likeliest cause."""
        sizes = Counter(self.labels)
        cell = min(clash[:SUSPECTS], key=lambda each: sizes[self.rooms[each]])
        self.lay_out([cell, *self.beside(cell)])

    def stir(self, cell: Cell) -> Collection[Cell]:
        """A cell moves to the next room, or two rooms are cut afresh."""
        other = self.pick(self.beside(cell))
        rooms, sizes = (self.rooms[cell], self.rooms[other]), Counter(self.labels)
        may_move = sizes[rooms[0]] > min(self.sizes) and sizes[rooms[1]] < max(self.sizes)
        if NO_ROOM in rooms or not may_move or self.chance.below(2):
            return self.lay_out([cell, other])
        self.relabel(self.rooms | {cell: rooms[1]})
        return [each for each in self.cells if self.rooms[each] == self.rooms[cell]]

    def cut(self, cells: list[Cell]) -> list[list[Cell]]:
        """A room begins at the most cramped cell, so that few are left alone."""
        free, rooms = dict.fromkeys(self.chance.shuffled(cells)), []
        while free:
            first = min(free, key=lambda cell: sum(near in free for near in self.beside(cell)))
            rooms.append(self.grown(first, free, self.weighted(self.sizes)))
            for cell in rooms[-1]:
                del free[cell]
        return rooms

    def relabel(self, rooms: dict[Cell, int]) -> None:
        labels = (rooms[cell] for cell in self.cells)
        self.label(list(rooms_from([None if n == NO_ROOM else n for n in labels], self.width)))


class SparseSketch(RoomSketch):
    """Rooms that do most of the work, with a `share` of the cells given where logic is stuck.

    It is for rules so loose that random rooms would need nearly every clue.
    """

    thins = False

    def prepare(self) -> None:
        self.shown: set[Cell] = set()

    def clued(self) -> Board:
        clues = super().clued().clues
        self.shown.intersection_update(clues)
        return self.board({self.grids[0]: {cell: clues[cell] for cell in self.shown}})

    def eased(self, stuck: list[Cell], chance: Chance) -> Self | None:
        fresh = sorted(super().clued().clues.keys() & stuck)
        if (
            not fresh
            or len(self.shown) >= self.share * len(self.cells)
            or chance.below(GIVING_ODDS)
        ):
            return None
        twin = self.copy(chance)
        twin.shown.add(twin.pick(fresh))
        return twin

    def change(self, near: Cell) -> bool:
        self.shown.difference_update(self.window(near))
        return super().change(near)


class StripSketch(RoomSketch):
    """Rooms that are all straight and of one length: the first of `sizes` that the board takes."""

    sizes = {2: 1}

    def prepare(self) -> None:
        lengths = [n for n in self.sizes if not (self.width % n or (n > 2 and self.height % n))]
        if not lengths:
            multiples = listed(list(map(str, self.sizes)), "or")
            raise InputError(f"a generated {self.family.name} has sides that {multiples} divides")
        self.length = lengths[0]

    def lay_out(self, cells: Collection[Cell]) -> list[Cell]:
        if self.rooms:
            return [cell for near in cells for cell in self.stir(near)]
        self.label([at // self.length for at in range(len(self.cells))])
        return self.lay_out(self.chance.shuffled(self.cells * TURNS_A_CELL))

    def stir(self, cell: Cell) -> list[Cell]:
        """A square of strips that lie side by side is turned, if there is one here."""
        top, left = (at - self.chance.below(self.length) for at in cell)
        square = list(product(range(top, top + self.length), range(left, left + self.length)))
        labels = sorted({self.rooms.get(each, NO_ROOM) for each in square})
        if len(labels) != self.length or NO_ROOM in labels:
            return []
        is_across = self.rooms[square[0]] == self.rooms[square[1]]
        rooms = self.rooms | {(r, c): labels[c - left if is_across else r - top] for r, c in square}
        self.label(list(map(rooms.__getitem__, self.cells)))
        return square


class BentBoxSketch(Sketch):
    """A square of digits, with rooms that each hold every digit once."""

    size, most_cells, share, symmetry = (9, 9), 12 * 12, 0.28, "rotate"

    def draw(self, cells: Sequence[Cell]) -> bool:
        """The boxes of a Sudoku are bent. Fresh digits then let them be bent further."""
        self.rooms = {cell: at for at, box in enumerate(boxes(self.width)) for cell in box}
        homes = dict(self.rooms)
        for _ in range(BENDS):
            if not super().draw(cells):
                return False
            self.bend(self.values(self.board()), homes)
        return True

    def bend(self, digits: Held, homes: dict[Cell, int]) -> None:
        """Two rooms swap their cells of one number, if both stay whole. Few cells go back home."""
        room_of = self.rooms
        holder = {(room, digits[cell]): cell for cell, room in room_of.items()}
        for cell in self.chance.shuffled(self.cells * 2):
            one, digit = room_of[cell], digits[cell]
            for other in sorted({room_of[near] for near in self.beside(cell)} - {one}):
                twin = holder[other, digit]
                if one not in map(room_of.get, self.beside(twin)):
                    continue
                if (homes[cell] == other or homes[twin] == one) and self.chance.below(4):
                    continue
                swapped = room_of | {cell: other, twin: one}
                if max(rooms_from(list(map(swapped.get, self.cells)), self.width)) < self.width:
                    room_of |= swapped
                    holder |= {(other, digit): cell, (one, digit): twin}
                    break


class StarSketch(Sketch):
    """Things with the same number in each line, and rooms grown to hold as many."""

    size, most_cells, thins, reach, density = (8, 8), 14 * 14, False, 1, 1.0
    options = (Option("stars", "in each row, column and room (default: 1)", "K", int),)
    hardening_tries = 30

    def draw(self, cells: Sequence[Cell]) -> bool:
        """Rooms grow from the stars. Later, a cell with no star may change its room."""
        labels, images = self.labels.copy() if self.true else [], range(len(self.cells))
        if labels:
            at = cells[0][0] * self.width + cells[0][1]
            is_whole = at + 1 not in self.true and move_cell(
                labels, at, self.width, images, self.chance
            )
        else:
            self.after_kind = (self.request.own.get("stars", 1),)
            each = things_a_room(self.family, *self.after_kind)
            if not 0 < 4 * each <= self.width == self.height or not super().draw(cells):
                raise InputError(
                    "the board must be square, with a side of four cells or more a star"
                )
            labels = [at if at + 1 in self.true else FREE for at in images]
            grow(labels, self.width, images, self.chance)
            is_whole = merge(labels, self.width, each, self.chance)
        self.label(labels)
        return is_whole and min(Counter(labels).values()) >= SMALLEST_ROOM
