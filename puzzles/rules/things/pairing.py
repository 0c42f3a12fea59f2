"""Things that each stand beside a mark of their own, as tents do beside trees."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import compress, count

from ....solvers.model.constraints import Network, Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...board.board import Board
from ...board.glyphs import Figure
from ...board.grids import grid
from ...board.layers import Cells
from ...board.places import Place, named
from ...board.shading import Shaded
from ...board.tokens import Marks
from ..counts.subjects import SHADED
from ..shading.fitting import ShadingRule
from .ties import Ties


def freed_for(tree: int, near: Network, tents: bytearray, tree_of: dict[int, int]) -> bool:
    """Give a tree a tent that is taken, if that one's tree can take another, and so on."""

    def beside(cell: int) -> Iterable[int]:
        return filter(tents.__getitem__, near.target[near.first[cell] : near.first[cell + 1]])

    swaps = {tent: {tent: tree} for tent in beside(tree)}
    for tent in (queue := list(swaps)):
        if tent not in tree_of:
            tree_of.update(swaps[tent])
            return True
        for other in beside(tree_of[tent]):
            if other not in swaps:
                swaps[other] = swaps[tent] | {other: tree_of[tent]}
                queue.append(other)
    return False


def place_of(puzzle: Board, cells: list[int], number: int) -> tuple[Place]:
    return (puzzle.cells[cells[number]],)


class EachHasItsOwn(ShadingRule):
    """Each clue has a thing of its own beside it, and there is no other thing:
    ``EachHasItsOwn("T", Figure.TREE)``. Two pairings of the same things are one answer.
    """

    name, tacit = "pair", ("tie",)
    tactics = ("pairing",)

    def __init__(self, mark: str, figure: Figure, sentence: str = "", name: str = "") -> None:
        super().__init__(sentence, name)
        self.layer, self.owner = Cells(Marks({mark: figure})), figure.word
        self.known_as = f"{self.owner}'s last place", f"no free {self.owner}"
        self.teaches = {"tie": f"no free {self.owner}"}

    def join(self, answer: Answer) -> None:
        super().join(answer)
        self.thing = SHADED.nouns(answer)[0]
        usual = (
            f"Give each {self.owner} a {self.thing} of its own, above, below, left or right of it."
        )
        self.sentence = self.sentence or usual

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        """A helper ties a tree to a cell. Each tree has one tie, and so has each tent."""
        ties = model.notes[self.name] = Ties(
            model, grid(puzzle.width, puzzle.height), puzzle.in_cells
        )
        model.extend(ties.of_marks(), self.name, partial(place_of, puzzle, ties.marks))
        model.extend(ties.of_pitches(), "tie", partial(place_of, puzzle, ties.pitches))
        model.extend(ties.elsewhere(), "tie")

    def faults(self, puzzle: Board, tents: Shaded) -> Iterator[Sequence[Place]]:
        trees, flags = list(compress(count(), puzzle.in_cells)), bytearray(tents.flags())
        first, target = near = grid(puzzle.width, puzzle.height)
        tree_of: dict[int, int] = {}
        for tree in trees:
            flags[tree] = 0
        for tree in trees:
            for tent in target[first[tree] : first[tree + 1]]:
                if flags[tent] and tent not in tree_of:
                    tree_of[tent] = tree
                    break
            else:
                if not freed_for(tree, near, flags, tree_of):
                    yield (puzzle.cells[tree],)
        if len(tree_of) < len(tents):
            yield from ((cell,) for cell in tents if puzzle.variable(cell) - 1 not in tree_of)

    def in_general(self, name: str) -> str:
        return f"a {self.thing} needs a {self.owner} of its own"

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.places[0] in puzzle.clues:
            return f"the {self.owner} at {named(tag.places)} has a {self.thing} of its own"
        return f"a {self.thing} at {named(tag.places)} needs a {self.owner} of its own"
