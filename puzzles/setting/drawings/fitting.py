"""Drawings that make the answer first, and then rooms that suit it."""

from collections.abc import Collection, Sequence
from functools import cache, partial
from itertools import chain, product
from typing import Any, Self

from ...board.board import Board
from ...board.floods import NO_ROOM
from ...board.layers import Rooms
from ...board.places import Cell, pieces_of
from ...board.rule import Rule
from .pieces import Piece, Tiling

# Of so many changes, all but one move a cell; and of the rest, one in so many has a fresh answer.
MOVING_ODDS, REDRAWING_ODDS = 4, 2
# Of so many rooms that come out smaller than any of the `sizes`, one is let be.
RUNT_ODDS = 4


def passes(rules: Sequence[Rule], blank: Board, held: Any, room: frozenset[Cell]) -> bool:
    """Whether the rules with no clues find no fault in a room. The rest is taken for one more."""
    board = blank.with_layers(rooms=tuple([0 if cell in room else 1 for cell in blank.cells]))
    faults = (rule.faults(board, held) for rule in rules if not rule.layer)
    return all(room.isdisjoint(places) for some in faults for places in some)


class FittedRoomSketch(Tiling):
    """Any answer that the other rules allow, and then rooms that the rules of rooms pass."""

    size, most_cells, reach, first_tries = (8, 8), 400, 2, 100
    thins, frames_clues, is_in_order = True, False, True
    sizes = {2: 1, 3: 2, 4: 3, 5: 3, 6: 4, 7: 3}
    # Whether each first room grows from one group of shaded cells, where few other tilings suit.
    starts_from_groups = False

    def prepare(self) -> None:
        super().prepare()
        rules = self.family.bound_rules
        self.of_rooms = [rule for rule in rules if any(isinstance(n, Rooms) for n in rule.needs)]
        self.held: Any = None
        self.holes: Collection[Cell] = ()

    def heeds(self, rule: Rule) -> bool:
        return super().heeds(rule) and rule not in self.of_rooms

    def draw(self, cells: Sequence[Cell]) -> bool:
        before, moved = self.true, set(cells)
        if not (before and self.chance.below(REDRAWING_ODDS)):
            if not self.solve(
                sorted({near for cell in cells for near in (cell, *self.beside(cell))})
            ):
                return False
            answer, self.held = self.family.answer, self.values(self.blank)
            self.verdict = cache(partial(passes, self.of_rooms, self.blank, self.held))
            moved.update(at for v in before ^ self.true for at in answer.places(self.blank, v))
        if self.frames_clues:
            moved.update([near for cell in moved for near in self.beside(cell)])
        if self.has_holes:
            frames = (rule.frame(self.blank, self.held) for rule in self.family.bound_rules)
            self.holes = frozenset(cell for frame in frames for cell in frame)
        return self.flood() if self.starts_from_groups and not before else self.lay(sorted(moved))

    def flood(self) -> bool:
        rooms = [sorted(group) for group in pieces_of(sorted(self.held), self.beside)]
        free, growing = set(self.cells).difference(self.held), rooms.copy()
        while growing:
            # The large grow the sooner, so that some stay small, as in print.
            room = max(self.pick(growing), self.pick(growing), key=len)
            edge = sorted(free.intersection(chain.from_iterable(map(self.beside, room))))
            if edge and len(room) < max(self.sizes):
                room.append(cell := self.pick(edge))
                free.remove(cell)
            else:
                growing.remove(room)
        for room in rooms:
            self.put(Piece(room, {}))
        return not free and all(map(self.suits, rooms))

    def change(self, near: Cell) -> bool:
        """Often a cell only moves to the next room, if both then suit the same answer."""
        cell = self.pick(self.window(near))
        own, other = (self.pieces[at].cells for at in (cell, self.pick(self.beside(cell))))
        rooms = [[at for at in own if at != cell], [*other, cell]]
        is_whole = len(pieces_of(rooms[0], self.beside)) == 1 and other[0] not in self.holes
        if own is other or not (is_whole and self.chance.below(MOVING_ODDS)):
            return super().change(near)
        if len(rooms[0]) < min(self.sizes) or not all(map(self.suits, rooms)):
            return False
        self.lift([cell, other[0]])
        pieces = list(filter(None, map(self.with_clues, rooms)))
        for piece in pieces:
            self.put(piece)
        return len(pieces) == len(rooms)

    def repair(self) -> bool:
        return self.is_sound()

    def vetted(self) -> Self | None:
        return self if self.is_sound() else None

    def suits(self, room: Sequence[Cell]) -> bool:
        return self.verdict(frozenset(room))

    def piece(self, cell: Cell, free: Collection[Cell]) -> Piece | None:
        """A room that comes out too small, or unsuited, joins one beside it if it can."""
        if cell in self.holes:
            return Piece([cell], {})
        room = self.grown_to_suit(cell, free)
        if self.suits(room) and len(room) >= min(self.sizes):
            return self.with_clues(room)
        beside = (near for each in room for near in self.beside(each) if near not in self.holes)
        others = [self.pieces[near].cells for near in beside if near in self.pieces]
        for other, own in product(sorted(others, key=len), (room, room[:1])):
            is_beside = not set(other).isdisjoint(chain.from_iterable(map(self.beside, own)))
            if is_beside and len(other) <= max(self.sizes) and self.suits([*other, *own]):
                if piece := self.with_clues([*other, *own]):
                    self.lift(other)
                    return piece
        return (
            self.with_clues(room) if self.suits(room) and not self.chance.below(RUNT_ODDS) else None
        )

    def grown_to_suit(self, cell: Cell, free: Collection[Cell]) -> list[Cell]:
        """It takes a cell that leaves it suited if there is one; or else any, until it is."""
        room, wanted = [cell], self.weighted(self.sizes)
        while len(room) < (wanted if self.suits(room) else max(self.sizes)):
            edge = {near for each in room for near in self.beside(each) if near in free}
            others = self.chance.shuffled(sorted(edge.difference(room, self.holes)))
            other = next((near for near in others if self.suits([*room, near])), None)
            if not other and (self.suits(room) or not others):
                break
            room.append(other or others[0])
        return room

    def with_clues(self, room: list[Cell]) -> Piece | None:
        return Piece(room, {})

    def put(self, piece: Piece) -> None:
        super().put(piece)
        if piece.cells[0] in self.holes:
            self.rooms[piece.cells[0]] = NO_ROOM


class LiarSketch(FittedRoomSketch):
    """Rooms of numbers that count the shaded cells beside them, of which one in each is wrong."""

    thins, frames_clues, share = False, True, 0.5

    def with_clues(self, room: list[Cell]) -> Piece | None:
        if not (clear := self.chance.shuffled([cell for cell in room if cell not in self.held])):
            return None
        told = clear[: max(round(self.share * len(room)) + self.pick((-1, 0, 0, 1)), 1)]
        numbers = {cell: sum(near in self.held for near in self.beside(cell)) for cell in told}
        lies = [n for n in range(len(self.beside(told[0]))) if n != numbers[told[0]]]
        return Piece(room, numbers | {told[0]: self.pick(lies)})
