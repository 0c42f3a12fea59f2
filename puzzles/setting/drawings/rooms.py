"""Rooms: of any shape, or one for each row."""

from collections import Counter
from collections.abc import Collection, Sequence

from ....solvers.engine.questions import Questions
from ....solvers.errors import InputError
from ...answers.digits import Digits, Held
from ...basics.options import Option
from ...board.floods import rooms_from
from ...board.places import Cell, boxes, cells_at
from ...family import Family
from ...rules.counts.count import Count
from ...rules.digits.differing import Differ
from ...rules.scopes.lines import ROW
from ...rules.scopes.rooms import ROOM
from .growing import FREE, grow, merge, move_cell
from .sketch import DRAW_CONFLICTS, Sketch

SMALLEST_ROOM, BENDS = 3, 4
SETBACKS_A_CELL, CUTS_TRIED, SUSPECTS = 4, 4, 20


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


class RoomSketch(Sketch):
    """Rooms of any shape. They are cut afresh wherever the rules then allow no answer."""

    size, most_cells, options, first_tries, reach = (8, 8), 400, (), 20, 2
    sizes = {2: 1, 3: 2, 4: 3, 5: 3, 6: 4, 7: 3}

    def begin(self) -> bool:
        self.label([0] * len(self.cells))
        self.recut(self.cells)
        for _ in range(SETBACKS_A_CELL * len(self.cells)):
            if not (clash := self.clash()):
                return super().begin()
            # A small room leaves the least choice, so it is the likeliest cause.
            sizes = Counter(self.labels)
            cell = min(self.chance.shuffled(clash)[:SUSPECTS], key=lambda c: sizes[self.rooms[c]])
            self.recut([cell, *self.beside(cell)])
        return False

    def clash(self) -> list[Cell]:
        """The cells of some rules that cannot all be met."""
        questions = Questions(self.model(self.board()), self.run.check)
        tags = questions.clash(questions.guards, (), DRAW_CONFLICTS) or []
        places = (place for tag in tags for place in tag.places)
        return [cell for place in places for cell in cells_at(place) if cell in self.rooms]

    def recut(self, cells: Collection[Cell]) -> list[Cell]:
        """Cut the rooms of some cells into others, and return their cells."""
        lifted = {self.rooms[cell] for cell in cells}
        freed = [cell for cell in self.cells if self.rooms[cell] in lifted]
        cuts = [self.cut(freed) for _ in range(CUTS_TRIED)]
        rooms = min(cuts, key=lambda cut: sum(len(room) not in self.sizes for room in cut))
        fresh = {cell: -n for n, room in enumerate(rooms, 1) for cell in room}
        self.relabel(self.rooms | fresh)
        return freed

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
        self.label(list(rooms_from([rooms[cell] for cell in self.cells], self.width)))

    def change(self, near: Cell) -> bool:
        """A cell moves to the next room, or two rooms are cut afresh; and the answer follows."""
        size, before = self.family.answer.size, (self.labels, self.true)
        variables, window = size(self.board()), self.window(near)
        cell = self.pick(window)
        other = self.pick(self.beside(cell))
        if self.chance.below(2):
            window += self.recut([cell, other])
        else:
            self.relabel(self.rooms | {cell: self.rooms[other]})
        if size(self.board()) != variables:
            return False
        cells = sorted({near for cell in window for near in (cell, *self.beside(cell))})
        liked = self.true if self.chance.below(2) else None
        return self.solve(cells, liked) and before != (self.labels, self.true)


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
            self.number = self.request.own.get("stars", 1)
            each = things_a_room(self.family, self.number)
            if not 0 < 4 * each <= self.width == self.height or not super().draw(cells):
                raise InputError(
                    "the board must be square, with a side of four cells or more a star"
                )
            labels = [at if at + 1 in self.true else FREE for at in images]
            grow(labels, self.width, images, self.chance)
            is_whole = merge(labels, self.width, each, self.chance)
        self.label(labels)
        return is_whole and min(Counter(labels).values()) >= SMALLEST_ROOM
