"""Lines that are no plain loop. Each is stated as a loop in a graph that has a little more."""

from array import array
from collections.abc import Iterator, Sequence

from ....solvers.model.constraints import Network, Tag
from ....solvers.model.model import Model, add_loop
from ...answers.drawn import Drawn
from ...board.board import Board
from ...board.lattice import Lattice
from ...board.places import OPPOSITE, Cell, Place, named, pieces_of, step
from ..clauses import add_clauses, between, other_than
from .loops import LineRule, OneLoop


class CrossingLoop(LineRule):
    """One closed line through every cell. It may cross itself, going straight on both times."""

    name, is_fixed, known_as = "loop", True, OneLoop.known_as
    sentence = (
        "Draw one closed line through every cell. It may cross itself, but never turns there."
    )
    technique, is_trivial = OneLoop.technique, OneLoop.is_trivial

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        """A cell has a vertex for across and one for down. A turn is an edge between the two."""
        cells, size = puzzle.cells, len(puzzle.cells)
        held, turns = model.helpers(2 * size), model.helpers(size)
        edges = [(at, size + at, turn) for at, turn in enumerate(turns)]
        for edge, a, b in lines.edges():
            edges.append((a, b, edge) if edge <= lines.across else (size + a, size + b, edge))
        network, variables = Network.joining(range(2 * size), edges)
        add_loop(
            model, network, array("i", held), variables, self.name, lambda at: cells[at % size]
        )
        clauses = {(cell,): [(held[at], held[size + at])] for at, cell in enumerate(cells)}
        add_clauses(model, self.name, clauses)

    def techniques(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        """A cell has two ways out, or four."""
        clauses = {
            (cell,): between(edges := lines.at(cell), 2, 4) + other_than(edges, 3)
            for cell in puzzle.cells
        }
        add_clauses(model, self.name, clauses)

    def faults(self, puzzle: Board, drawn: Drawn) -> Iterator[Sequence[Place]]:
        def onward(end: tuple[Cell, str]) -> list[tuple[Cell, str]]:
            cell, way = end
            other = OPPOSITE[way] if len(drawn[cell]) == 4 else drawn[cell].replace(way, "")
            return [(step(cell, way), OPPOSITE[way]), (cell, other)]

        if loose := drawn.with_ways(0, 1, 3):
            yield from zip(loose)
        elif (
            len(pieces_of([(cell, way) for cell in puzzle.cells for way in drawn[cell]], onward))
            > 1
        ):
            yield ()

    def in_general(self, name: str) -> str:
        return "the line passes each cell, and never ends or branches"

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.places:
            return f"the line passes {named(tag.places)}, and neither ends nor branches there"
        return "there is just one loop"


def given_ends(puzzle: Board) -> list[Cell]:
    clues = zip(puzzle.cells, puzzle.in_cells, strict=True)
    return [cell for cell, ways in clues if ways and not ways[1:]]


class OneLine(LineRule):
    """One line joins the two ends that `GivenWays` has, and never meets itself."""

    name, sentence = "line", "Draw one line from one end to the other, which never meets itself."
    known_as = "no loop", "no loop"
    is_trivial = OneLoop.is_trivial

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        if len(ends := given_ends(puzzle)) != 2:
            yield (0, 0), f"the line needs two ends, each given as one way, and has {len(ends)}"

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        """One more vertex, which is always in, closes it."""
        ends, size = given_ends(puzzle), len(puzzle.cells)
        held, ties = model.helpers(size + 1), model.helpers(len(ends))
        edges = [(a, b, edge) for edge, a, b in lines.edges()]
        edges += [(lines.index(end), size, tie) for end, tie in zip(ends, ties, strict=True)]
        network, variables = Network.joining(range(size + 1), edges)
        places = [*puzzle.cells, *ends[:1], (0, 0)]
        add_loop(model, network, array("i", held), variables, self.name, places.__getitem__)
        add_clauses(
            model, self.name, {(end,): [(tie,)] for end, tie in zip(ends, ties, strict=True)}
        )

    def faults(self, puzzle: Board, drawn: Drawn) -> Iterator[Sequence[Place]]:
        if loose := {*drawn.with_ways(1, 3, 4)} ^ {*given_ends(puzzle)} | {*drawn.with_ways(3, 4)}:
            yield from zip(sorted(loose))
        elif len(drawn.strands()) != 1:
            yield ()

    def technique(self, puzzle: Board, tag: Tag, literal: int) -> str:
        return OneLoop().technique(puzzle, tag, literal) if tag.places else "no loop"

    def in_general(self, name: str) -> str:
        return "the line never branches, and stops only at its ends"

    def words(self, puzzle: Board, tag: Tag) -> str:
        if not tag.places:
            return "there is just one line, and no loop"
        is_end = tag.places[0] in given_ends(puzzle)
        return (
            f"the line {'ends' if is_end else 'neither ends nor branches'} at {named(tag.places)}"
        )
