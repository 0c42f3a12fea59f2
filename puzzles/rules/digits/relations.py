"""How the numbers of two cells stand to each other."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise, product

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ....solvers.problem import Search
from ....solvers.run import Run
from ...answers.digits import BLANK, DigitVariables, Held
from ...answers.sizes import OTHER, Sizes
from ...board.board import Board
from ...board.glyphs import Glyph
from ...board.layers import InnerWalls
from ...board.places import CORNERS, SIDES, Cell, Place, cells_at, named, neighbours_on
from ..scopes.lines import LINE
from ..scopes.scope import Scope
from .differing import Differ, DigitRule
from .givens import Givens

Relation = Callable[[int, int], bool]


def allowed(fits: Relation, digits: DigitVariables) -> list[tuple[int, ...]]:
    return [pair for pair in product(digits.values, repeat=2) if fits(*pair)]


class Related(DigitRule):
    """The two numbers of each pair of a scope fit: ``Related(PAIR, lambda a, b: abs(a - b) != 1,
    "Touching cells are not consecutive.")``.
    """

    def __init__(self, scope: Scope, fits: Relation, sentence: str, name: str = "") -> None:
        super().__init__(sentence, name or scope.name)
        self.scope, self.fits, self.is_fixed, self.needs = scope, fits, scope.is_fixed, scope.needs

    def pairs(self, puzzle: Board) -> Iterator[tuple[Cell, Cell]]:
        digits = self.digits.variables(puzzle)
        for group in self.scope.groups(puzzle):
            yield from ((a, b) for a, b in pairwise(group) if a in digits and b in digits)

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        rows = allowed(self.fits, digits)
        for pair in self.pairs(puzzle):
            model.table(digits.of(pair), rows, self.name, *pair)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        return ((a, b) for a, b in self.pairs(puzzle) if not self.fits(digits[a], digits[b]))

    def glyphs(self, puzzle: Board) -> Sequence[Glyph]:
        return self.scope.glyphs(puzzle)


class EqualsApart(DigitRule):
    """Two equal numbers in a row or a column have at least ``gap(number)`` cells between them."""

    name, is_fixed = "gap", True
    known_as, is_obvious = ("too close", "too close"), True

    def __init__(self, gap: Callable[[int], int], sentence: str, name: str = "") -> None:
        super().__init__(sentence, name)
        self.gap = gap

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        """A number stands once at most in any stretch that is one cell longer than its gap."""
        for n, line in product(self.digits.numbers(puzzle), LINE.groups(puzzle)):
            span = self.gap(n) + 1
            for first in range(max(len(line) - span, 0) + 1):
                cells = [cell for cell in line[first : first + span] if digits.may_hold(cell, n)]
                if len(cells) > 1:
                    literals = [digits.equals(cell, n) for cell in cells]
                    model.count(literals, 0, 1, f"{self.name} {n}", cells[0], cells[-1])

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        for line in LINE.groups(puzzle):
            latest: dict[int, int] = {}
            for at, n in ((at, digits[cell]) for at, cell in enumerate(line) if cell in digits):
                is_blank = self.digits.blanks and n == BLANK
                if n in latest and not is_blank and at - latest[n] <= self.gap(n):
                    yield line[latest[n]], line[at]
                latest[n] = at

    def words(self, puzzle: Board, tag: Tag) -> str:
        number, (first, last) = tag.rule.partition(" ")[2], tag.places
        if not number:
            return super().words(puzzle, tag)
        return f"one {number} at most stands from {named([first])} to {named([last])}"


class GivenWalls(DigitRule):
    """The numbers on the two sides of a wall differ. Its text is such as ``wall 1 2 right``."""

    name, sentence = "walls", "The numbers on the two sides of a wall differ."
    needs, known_as, is_obvious = (InnerWalls(),), ("given wall", "given wall"), True
    is_proviso = True

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for (a, b), n in product(map(cells_at, puzzle.inner_walls), digits.values):
            unlike = [-digits.equals(a, n), -digits.equals(b, n)]
            if isinstance(self.digits, Sizes) and n == OTHER:
                unlike.append(self.digits.walls(puzzle).between(a, b))
            model.clause(unlike, self.name, a, b)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        return ((a, b) for a, b in map(cells_at, puzzle.inner_walls) if digits[a] == digits[b])

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"a wall parts {named(tag.places)}"


class NextTouches(DigitRule):
    """Each number touches the next, at an edge or a corner. No number may stand twice."""

    name, sentence = "next", "Each number touches the next, at an edge or a corner."
    is_fixed = True
    known_as, is_obvious = ("only neighbour", "out of reach"), True

    def ways(self, puzzle: Board, cell: Cell) -> tuple[list[Cell], list[Cell]]:
        """The cells that may come next after one, and those that may come before it."""
        around = neighbours_on(puzzle.width, puzzle.height, SIDES + CORNERS)[cell]
        return around, around

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        steps = (slice(-1), slice(1, None)), (slice(1, None), slice(-1))
        for cell in digits.cells:
            own = array("i", [-v for v in digits[cell].literals])
            for (these, those), others in zip(steps, self.ways(puzzle, cell), strict=True):
                near = [digits[other].literals for other in others if other in digits]
                literals = own[these] * (size := 1 + len(near))
                for at, other in enumerate([own[these], *(array("i", v[those]) for v in near)]):
                    literals[at::size] = other
                model.each(size, literals, 1, size, self.name, (cell,))

    def search(self, puzzle: Board, run: Run) -> Search | None:
        """Where the only other rules are the givens, and that no number stands twice."""
        family, cells = puzzle.family, puzzle.white_cells
        others = {type(rule) for rule in family.bound_rules if rule is not self}
        if family.is_outside or family.added or others != {Differ, Givens} or not cells:
            return None
        (givens,) = family.rules_of(Givens)
        if any(givens.misprints(puzzle)):
            return None
        from .chains import ChainSearch

        leads = {cell: self.ways(puzzle, cell)[0] for cell in cells}
        laid_out = partial(self.digits.laid_out, puzzle)
        return ChainSearch(leads, givens.told(puzzle), laid_out, run.check, run.seed)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        for (r, c), (y, x) in pairwise(sorted(digits, key=digits.__getitem__)):
            if max(abs(r - y), abs(c - x)) > 1:
                yield ((r, c),)

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"the number at {named(tag.places)} touches the one before it and the one after"
