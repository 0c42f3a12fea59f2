"""Rooms of suns and rooms of moons, which a loop takes by turns."""

from collections.abc import Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.drawn import Drawn
from ...board.board import Board
from ...board.emblems import Emblem
from ...board.lattice import Lattice
from ...board.layers import Cells
from ...board.places import Cell, Place, named, step
from ...board.tokens import Marks
from ..clauses import Clause, add_clauses
from ..scopes.rooms import ROOM
from .loops import LineRule, on_loop

SUN, MOON = "w", "b"
OTHER = {SUN: MOON, MOON: SUN}


def crossings(puzzle: Board, drawn: Drawn) -> list[tuple[Cell, Cell]]:
    """Each step from one room to another, both ways round."""
    steps = ((cell, step(cell, way)) for cell in puzzle.cells for way in drawn[cell])
    return [(a, b) for a, b in steps if puzzle.room_at(a) is not puzzle.room_at(b)]


class SunsAndMoons(LineRule):
    """In each room the loop takes every sun, ``w``, and no moon, ``b``; or the other way round.

    It takes one at least, and the two sorts of room alternate. `OneLoop` is an earlier rule.
    """

    layer, needs = Cells(Marks({SUN: Emblem.SUN, MOON: Emblem.MOON})), ROOM.needs
    name, known_as = "mark", ("a room's sort", "a room's sort")
    teaches = {"sort": "a room's sort", "turns": "sun and moon by turns"}
    sentence = (
        "In each room the loop takes all the suns and no moon, or all the moons and no sun, and "
        "one at least. Along it, sun rooms and moon rooms alternate."
    )

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        """A helper says that a room is one of suns."""
        suns, room_of = model.helpers(len(puzzle.rooms), relayed=True), puzzle.room_of
        marks, sorts = dict[tuple[Place, ...], list[Clause]](), list[Clause]()
        for room, sun in zip(puzzle.rooms, suns, strict=True):
            own = {cell: puzzle.clues[cell] for cell in room if cell in puzzle.clues}
            sorts += [(v,) for v, mark in ((-sun, SUN), (sun, MOON)) if mark not in own.values()]
            for cell, mark in own.items():
                passed, taken = on_loop(model, lines, cell), sun if mark == SUN else -sun
                marks[(cell,)] = [(passed, -taken), (-passed, taken)]
        turns = [
            (-edge, sign * suns[room_of[a]], sign * suns[room_of[b]])
            for edge, a, b in lines.edges()
            for sign in (1, -1)
            if room_of[a] != room_of[b]
        ]
        add_clauses(model, self.name, marks)
        add_clauses(model, "sort", {(): sorts})
        add_clauses(model, "turns", {(): turns})

    def faults(self, puzzle: Board, drawn: Drawn) -> Iterator[Sequence[Place]]:
        sort_of: dict[Place, object] = {}
        for room in puzzle.rooms:
            marks = [
                (puzzle.clues[cell], bool(drawn[cell])) for cell in room if cell in puzzle.clues
            ]
            sorts = {mark if is_passed else OTHER[mark] for mark, is_passed in marks}
            if len(sorts) != 1 or not any(is_passed for _, is_passed in marks):
                yield room[:1]
            else:
                sort_of |= dict.fromkeys(room, *sorts)
        for a, b in crossings(puzzle, drawn):
            if a < b and a in sort_of and sort_of[a] == sort_of.get(b):
                yield a, b

    def clues(self, puzzle: Board, drawn: Drawn) -> dict[Place, str]:
        sort_of = {puzzle.room_at(at): mark for at, mark in puzzle.clues.items() if drawn[at]}
        sort_of = sort_of or {puzzle.rooms[0]: SUN}
        steps = [(puzzle.room_at(a), puzzle.room_at(b)) for a, b in crossings(puzzle, drawn)]
        while fresh := {
            b: OTHER[sort_of[a]] for a, b in steps if a in sort_of and b not in sort_of
        }:
            sort_of |= fresh
        return {
            at: sort if drawn[at] else OTHER[sort] for room, sort in sort_of.items() for at in room
        }

    def spare(self, puzzle: Board) -> dict[Place, None]:
        """That a room has a sort of mark at all tells something, so one of each stays."""
        stay = {(puzzle.room_at(cell), mark): cell for cell, mark in scattered(puzzle.clues)}
        return dict.fromkeys(sorted(puzzle.clues.keys() - stay.values()))

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "sort":
            return "the loop takes a sun or a moon in each room"
        if tag.rule == "turns" or tag.places[1:]:
            return "sun rooms and moon rooms alternate"
        return f"in the room at {named(tag.places)} the loop takes just the suns, or just the moons"


def scattered(marks: dict[Place, str]) -> list[tuple[Place, str]]:
    """In an order that shows no pattern, so that those that stay give nothing away."""
    return sorted(marks.items(), key=lambda mark: (17 * mark[0][0] + 29 * mark[0][1]) % 31)
