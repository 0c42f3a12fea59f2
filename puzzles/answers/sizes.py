"""An answer in which each number is the size of its group, so that it has no upper limit.

The numbers up to 9 and those of the clues each have a variable in a cell. One more stands for any
other size. Groups of such sizes may touch, so a variable for each edge says that two do.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from ...solvers.model.model import Model
from ...solvers.problem import Solution
from ..board.board import Board
from ..board.floods import rooms_from
from ..board.glyphs import Figure, Glyph, Ruling, walls_between
from ..board.lattice import Lattice, lattice_of
from ..board.places import Place
from ..board.rule import Rule
from .answer import answer_of
from .digits import Digits, DigitVariables, digit_variables
from .inputs import Inputs

OTHER, ALWAYS_NAMED = -1, 9


class LargeGroupsMeet(Rule):
    name, sentence = "parted", "Only large groups with no clue need parting."
    known_as, is_obvious = ("large groups", "large groups"), True

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        if OTHER in digits.values:
            walls, size = answer_of(puzzle, Sizes).walls(puzzle), len(digits.values)
            pairs = [
                n for v, a, b in walls.edges() for n in (-v, size * a + size, -v, size * b + size)
            ]
            model.each(2, pairs, 1, 2, self.name, lambda n: walls.ends(walls.before + n // 2 + 1))


class Sizes(Digits):
    """A number in each cell that is the size of its group, with no upper limit.

    Rules are handed what they are for `Digits`. In `constrain`, a cell's values are 1 to 9 and
    those of the clues, and -1 stands for any other size. The check sees the true sizes.
    """

    fills_cells = False
    ruling = Ruling.ROOMS
    rules = (*Digits.rules, LargeGroupsMeet())

    def values(self, puzzle: Board) -> Sequence[int]:
        cells = puzzle.width * puzzle.height
        given = {clue for clue in set(puzzle.in_cells) if isinstance(clue, int)}
        sizes = sorted(given.union(range(1, min(ALWAYS_NAMED, cells) + 1)))
        return (*sizes, OTHER) if cells > ALWAYS_NAMED else tuple(sizes)

    def walls(self, puzzle: Board) -> Lattice:
        return lattice_of(puzzle.width, puzzle.height, digit_variables(puzzle).size)

    def is_wall(self, puzzle: Board, variable: int) -> bool:
        return variable > digit_variables(puzzle).size

    def size(self, puzzle: Board) -> int:
        walls = self.walls(puzzle)
        return walls.before + (walls.size if OTHER in digit_variables(puzzle).values else 0)

    def shape(self, puzzle: Board) -> Hashable:
        return puzzle.width, puzzle.height, digit_variables(puzzle).values

    def places(self, puzzle: Board, variable: int) -> tuple[Place, ...]:
        if self.is_wall(puzzle, variable):
            return self.walls(puzzle).ends(variable)
        return super().places(puzzle, variable)

    def solution(self, puzzle: Board, model: Model | None, true: Iterable[int]) -> Solution:
        digits, held = digit_variables(puzzle), sorted(true)
        values, cells = digits.values, len(digits.cells)
        numbers = [values[(v - 1) % len(values)] for v in held[:cells]]
        if OTHER in numbers:
            walls = self.walls(puzzle)
            unlike = [v for v, a, b in walls.edges() if numbers[a] != numbers[b]]
            rooms = walls.rooms(unlike + held[cells:])
            sizes = {rooms[at]: 0 for at in range(cells) if numbers[at] == OTHER}
            sizes = {room: rooms.count(room) for room in sizes}
            numbers = [sizes.get(room, n) for room, n in zip(rooms, numbers, strict=True)]
        return self.laid_out(puzzle, numbers)

    def variables_in(self, puzzle: Board, solution: Solution) -> set[int]:
        digits, numbers = digit_variables(puzzle), [*self.held(puzzle, solution).values()]
        kinds = [n if n in digits.values else OTHER for n in numbers]
        true = set(map(digits.equals, digits.cells, kinds))
        edges = self.walls(puzzle).edges() if OTHER in kinds else ()
        return true | {
            v for v, a, b in edges if kinds[a] == kinds[b] == OTHER and numbers[a] != numbers[b]
        }

    def allows(self, puzzle: Board, numbers: set[int]) -> bool:
        return min(numbers) > 0

    def colours_of(self, puzzle: Board, variable: int) -> tuple[str, str]:
        if self.is_wall(puzzle, variable):
            return "where two large groups meet", "not where two large groups meet"
        if digit_variables(puzzle).meaning(variable)[1] == OTHER:
            return "in a large group with no clue", "not in a large group with no clue"
        return super().colours_of(puzzle, variable)

    def fields(self, puzzle: Board, literals: Sequence[int]) -> dict[str, tuple[object, ...]]:
        """`large` has the cells whose size has no variable. Where such groups meet is not told."""
        digits = digit_variables(puzzle)
        meanings = {v: digits.meaning(abs(v)) for v in literals if abs(v) <= digits.size}
        named = [v for v, (_, size) in meanings.items() if size != OTHER]
        large = [cell for v, (cell, size) in meanings.items() if size == OTHER and v > 0]
        return super().fields(puzzle, named) | {"large": tuple(sorted(large))}

    def legend(self, puzzle: Board) -> list[str]:
        other = (
            f"{OTHER} is any other size; the variables after those part two groups of such sizes"
        )
        return [*super().legend(puzzle), other]

    def inputs(self, puzzle: Board) -> Inputs:
        return super().inputs(puzzle)._replace(sizes=True)

    def turns(self, puzzle: Board) -> dict[int, int]:
        turns = digit_variables(puzzle).turns
        sizes = sorted({*range(1, puzzle.width * puzzle.height + 1), *turns} - {OTHER})
        return {n: turns[n if n in turns else OTHER] for n in sizes}

    def glyphs(self, puzzle: Board, true: Iterable[int]) -> Iterator[Glyph]:
        digits = digit_variables(puzzle)
        held = (digits.meaning(v) for v in true if v <= digits.size)
        return self.written(puzzle, {cell: n for cell, n in held if n != OTHER})

    def drawn(self, puzzle: Board, solution: Solution) -> Iterable[Glyph]:
        rooms = rooms_from([*self.held(puzzle, solution).values()], puzzle.width)
        return [*super().drawn(puzzle, solution), *walls_between(rooms, puzzle.width, Figure.CUT)]
