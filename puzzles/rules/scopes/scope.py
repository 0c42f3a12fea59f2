"""A scope: the groups of cells, or of edges, over which a rule holds."""

from collections.abc import Iterator, Sequence

from ....solvers.model.constraints import Network
from ...board.board import Board, kept
from ...board.glyphs import Glyph
from ...board.layers import Cells, Layer
from ...board.places import Cell, Place, named
from ...board.tokens import Token


class Word:
    """A word of the vocabulary. It equals its copy in another process."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(type(self))


class Scope(Word):
    """Groups of cells. For one of your own, set `name` and write ``groups(puzzle)``.

    Set `is_fixed` if they depend only on the board's size, and `needs` to the layers that they do
    depend on.
    """

    # One word, which names the rules over it; and the words for one group, if others.
    name = noun = ""
    is_fixed = False
    needs: Sequence[Layer] = ()
    # Whether its groups are of edges. Those are numbered as the answer's variables, from 0.
    is_of_edges = False

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        cells = puzzle.cells
        return [[cells[at] for at in group] for group in self.flat(puzzle).lists()]

    def flat(self, puzzle: Board) -> Network:
        """The groups in flat arrays. A scope writes either this or `groups`."""
        return flattened(self.groups(puzzle), puzzle.width)

    def laid(self, puzzle: Board) -> Network:
        """`flat`, worked out once for a puzzle."""
        if self.is_fixed:
            return self.flat(puzzle)
        known = laid_scopes(puzzle)
        return known.get(self) or known.setdefault(self, self.flat(puzzle))

    def places(self, puzzle: Board, groups: Network, number: int) -> tuple[Place, ...]:
        """Those that stand for one of its groups, in a tag or a fault."""
        cells = groups.target[groups.first[number] : groups.first[number + 1]]
        return tuple([puzzle.cells[at] for at in cells])

    def glyphs(self, puzzle: Board) -> Sequence[Glyph]:
        """How it shows on the board, if no layer draws it."""
        return ()

    def each_has(self, something: str) -> str:
        return f"Each {self.noun or self.name} has {something}."

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        return f"the {self.noun or self.name} at {named(places[:1])}"


class Anchored(Scope):
    """A group for each place where a clue may stand: write ``at(puzzle, place)``, its cells."""

    # What a clue's number counts, and what is then true: "A number counts the lamps in its row".
    where = "near it"
    says = "{place} has {amount} near it"

    def at(self, puzzle: Board, place: Place) -> Sequence[Cell]:
        return [puzzle.cells[at] for at in self.flat_at(puzzle, [place]).target]

    def flat_at(self, puzzle: Board, places: Sequence[Place]) -> Network:
        """The groups of some places in flat arrays. A scope writes either this or `at`."""
        return flattened([self.at(puzzle, place) for place in places], puzzle.width)

    def layer(self, token: Token) -> Layer:
        """The layer of its clues."""
        return Cells(token)

    def sites(self, puzzle: Board, layer: Layer) -> Sequence[Place]:
        """Where a clue could stand."""
        return puzzle.family.layout.places(puzzle.width, puzzle.height)[layer.name]

    def misprints(self, puzzle: Board, layer: Layer) -> Iterator[tuple[Place, str]]:
        return iter(())

    def flat(self, puzzle: Board) -> Network:
        return self.flat_at(puzzle, puzzle.cells)

    def said(self, puzzle: Board, place: Place, amount: str) -> str:
        return self.says.format(place=named([place]), amount=amount)


@kept
def laid_scopes(puzzle: Board) -> dict[Scope, Network]:
    return {}


def flattened(groups: Sequence[Sequence[Cell]], width: int) -> Network:
    return Network.of([[r * width + c for r, c in group] for group in groups])
