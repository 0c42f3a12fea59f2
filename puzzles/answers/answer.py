"""What every type of answer offers. Its variables are the first of the model, from 1."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Sized
from itertools import starmap
from typing import Any, Generic

from ...solvers.model.model import Model
from ...solvers.problem import NO_SOLUTION, Solution
from ..basics.generics import TypeVar
from ..basics.plain_text import listed
from ..board.board import Board, Puzzle
from ..board.glyphs import Figure, Glyph, Ruling
from ..board.places import Place, cell_name, middle, named
from ..board.rule import Rule
from ..drawing.text import in_text
from .inputs import OFF, ON, Inputs, MarkSite, Pen, Tool, evident_literals, two_way_pen

P = TypeVar("P", bound=Puzzle, default=Board)
A = TypeVar("A")
S = TypeVar("S", bound=Solution, default=Any)
# A solution that has an item for each cell or point.
Texts = tuple[tuple[str, ...], ...]
Numbers = tuple[tuple[int, ...], ...]


class Malformed(Exception):
    """What was given is not an answer of this type at all."""


class Answer(Generic[P, S]):
    """`P` is the class of its puzzles, and `S` that of its solutions."""

    # What one variable stands for, what the whole is called, and a variable's two states.
    unit, noun = "cell", "answer"
    colours = ("shaded", "unshaded")
    ruling: Ruling | None = None
    # What to say when there is no answer, in place of a set of rules that clash.
    stuck = ""
    # What holds of any answer of this type. `read` is their check.
    rules: tuple[Rule[P], ...] = ()

    # Variables

    def size(self, puzzle: P) -> int:
        raise NotImplementedError

    def shape(self, puzzle: P) -> Hashable:
        """What its variables depend on, so that a model can be reused; None for the clues too."""
        return None

    def places(self, puzzle: P, variable: int) -> tuple[Place, ...]:
        """The cell that a variable speaks of, or the two places that it links or parts."""
        raise NotImplementedError

    def variables(self, puzzle: P) -> Any:
        """What a rule's `constrain` is handed."""
        return None

    def seams(self, puzzle: Board) -> Sequence[tuple[int, int, int]]:
        """Each variable that speaks of two touching cells, with those cells, from 0."""
        return ()

    # Solutions, in the form that JSON has

    def solution(self, puzzle: P, model: Model | None, true: Iterable[int]) -> S:
        """The one in which these variables hold. Only a route needs the model."""
        raise NotImplementedError

    def variables_in(self, puzzle: P, solution: S) -> set[int]:
        raise NotImplementedError

    def read(self, puzzle: P, found: object) -> tuple[S, Any]:
        """The plain solution, and what a rule's `faults` is handed. Raises Malformed."""
        raise NotImplementedError

    def as_written(self, puzzle: P, solution: S) -> Solution:
        """A solution as it is for the puzzle that this one's text reads as."""
        return solution

    # Words

    def task(self, puzzle: Board | None) -> str:
        """What a solver is to do, which opens the rules unless one of them begins alike."""
        return ""

    def called(self, puzzle: P, variable: int) -> str:
        return "-".join(named([place]) for place in self.places(puzzle, variable))

    def mark_name(self, puzzle: P, variable: int) -> str:
        first, *other = self.places(puzzle, variable)
        return self.called(puzzle, variable) if other else cell_name(first)

    def colours_of(self, puzzle: P, variable: int) -> tuple[str, str]:
        return self.colours

    @property
    def counted(self) -> str:
        """What a clue counts, in the plural."""
        return f"{self.colours[0]} cells"

    def either_way(self, puzzle: P, variable: int) -> str:
        colours = " or ".join(self.colours_of(puzzle, variable))
        return f"{self.mark_name(puzzle, variable)} can be either {colours}"

    def facts(self, puzzle: P, literals: Sequence[int]) -> str:
        """What some literals say, as a clause."""
        names: dict[str, list[str]] = {}
        for literal in sorted(literals, key=lambda literal: (literal < 0, abs(literal))):
            colour = self.colours_of(puzzle, abs(literal))[literal < 0]
            names.setdefault(colour, []).append(self.called(puzzle, abs(literal)))
        return ", and ".join(starmap(all_are, names.items()))

    def aftermath(self, puzzle: P, literals: Sequence[int]) -> str:
        """The same for what follows at once from a step, which may be said in brief."""
        return self.facts(puzzle, literals)

    def fields(self, puzzle: P, literals: Sequence[int]) -> dict[str, tuple[object, ...]]:
        """What a step settles, as JSON: cells that are black or white, and pairs of places."""
        settled: dict[str, list[object]] = {name: [] for name in self.field_names}
        for literal in sorted(literals, key=abs):
            name, value = self.field(puzzle, literal)
            settled[name].append(value)
        return {name: tuple(values) for name, values in settled.items()}

    field_names: tuple[str, ...] = ("taken", "dropped")

    def field(self, puzzle: P, literal: int) -> tuple[str, object]:
        return self.field_names[literal < 0], self.places(puzzle, abs(literal))

    def legend(self, puzzle: P) -> list[str]:
        """What the variables of an exported formula mean."""
        variables = range(1, self.size(puzzle) + 1)
        return [f"variable {v} is true if {self.facts(puzzle, [v])}" for v in variables]

    # Play

    def inputs(self, puzzle: P) -> Inputs:
        """What a player can mark. By default each variable is a site, of a cell or of a link."""
        pens, sites, closed = self.pens(), [], self.closed(puzzle)
        given = {abs(v): ON if v > 0 else OFF for v in evident_literals(puzzle)}
        for variable in range(1, self.size(puzzle) + 1):
            places = self.places(puzzle, variable)
            mark = given.get(variable, "") if closed.isdisjoint(places) else OFF
            if places[1:]:
                sites.append(MarkSite(len(pens) - 1, variable - 1, middle(*places), places, mark))
            else:
                sites.append(MarkSite(0, variable - 1, places[0], (), mark))
        return Inputs(pens, tuple(sites))

    def pens(self) -> tuple[Pen, ...]:
        """The first is for cells, and the last for links."""
        return (
            two_way_pen(Tool.SHADE, Figure.SHADE, self.colours),
            two_way_pen(Tool.LINE, Figure.LINE, self.colours),
        )

    def closed(self, puzzle: P) -> set[Place]:
        """The cells that take no mark, and that no line enters."""
        return set(puzzle.family.drawing(puzzle).blocked)

    # Pictures

    def glyphs(self, puzzle: P, true: Iterable[int]) -> Iterator[Glyph]:
        """For variables that hold, which need not make a whole answer."""
        raise NotImplementedError

    def drawn(self, puzzle: P, solution: S) -> Iterable[Glyph]:
        return self.glyphs(puzzle, sorted(self.variables_in(puzzle, solution)))

    def shown(self, puzzle: P, solution: S, starred: frozenset[Place] = frozenset()) -> list[str]:
        """A solution as lines of text, with a star at some places."""
        return in_text(puzzle.family.drawing(puzzle, solution), starred)

    def difference(self, puzzle: P, first: S, second: S) -> tuple[dict[str, list[str]], str]:
        """Panels that set two solutions side by side, and their legend."""
        differing = self.variables_in(puzzle, first) ^ self.variables_in(puzzle, second)
        places = frozenset(place for v in differing for place in self.places(puzzle, v))
        panels = {"first": first, "second": second}
        drawn = {name: self.shown(puzzle, answer, places) for name, answer in panels.items()}
        return drawn, "* marks where they differ"


def all_are(colour: str, names: list[str], is_plural: bool = False) -> str:
    if len(names) == 1 and not is_plural:
        return f"{names[0]} is {colour}"
    return f"{listed(names)} are {colour[2:] + 's' if colour.startswith('a ') else colour}"


def answer_of(puzzle: Puzzle, sort: type[A]) -> A:
    """Its family's type of answer, for code that serves only one sort."""
    assert isinstance(answer := puzzle.family.answer, sort)
    return answer


def rows_of(
    found: Any, width: int, height: int, row: Callable[..., Sized] = tuple
) -> tuple[Any, ...]:
    try:
        rows = tuple(map(row, found))
    except TypeError:
        raise Malformed(NO_SOLUTION) from None
    if len(rows) != height or set(map(len, rows)) != {width}:
        raise Malformed("the picture is not the size of the board")
    return rows


def picture_of(found: object, width: int, height: int, marks: str) -> tuple[str, ...]:
    rows = rows_of(found, width, height, str.__str__)
    if "".join(rows).strip(marks):
        raise Malformed(f"the picture holds a mark other than {' and '.join(marks)}")
    return rows
