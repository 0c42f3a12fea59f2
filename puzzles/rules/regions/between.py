"""Regions that each hold two numbers, and have an area between them."""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heappop, heappush

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.regions import Partition
from ...board.board import Board
from ...board.emblems import Emblem
from ...board.lattice import Lattice
from ...board.layers import Cells
from ...board.places import Cell, Place, named
from ...board.tokens import Number
from ..clauses import Clause, add_clauses
from ..spreading import add_piece
from .growing import bounded
from .pieces import RegionRule

# The cells that a region could take, from which it pays to ask which partner lets it.
WIDE = 60


def reach_of(puzzle: Board, home: Cell) -> tuple[dict[Cell, int], dict[Cell, int]]:
    """For a region's smaller number: the larger ones that it could hold, and all the cells.

    Each comes with the fewest cells that a region with it would have.
    """
    numbers, least = puzzle.clues, puzzle.clues[home] + 2
    sizes, partners = {home: 1}, {}
    for cell in (queue := [home]):
        for near in (near for near in puzzle.neighbours(cell) if near not in sizes):
            if near not in numbers:
                sizes[near] = sizes[cell] + 1
                queue.append(near)
            elif near not in partners and numbers[near] >= max(least, sizes[cell] + 2):
                partners[near] = sizes[cell] + 1
    most = max(map(numbers.__getitem__, partners), default=0) - 1
    cells = {cell: size for cell, size in sizes.items() if size <= most} | partners
    for partner, size in partners.items():
        beyond = {partner: size}
        for cell in (queue := [partner]):
            for near in puzzle.neighbours(cell) if beyond[cell] < numbers[partner] - 1 else ():
                if near not in numbers and near not in beyond:
                    beyond[near] = beyond[cell] + 1
                    queue.append(near)
        cells |= {cell: min(size, cells.get(cell, size)) for cell, size in beyond.items()}
    return partners, cells


def spread(puzzle: Board, costs: dict[Cell, int], most: int) -> dict[Cell, int]:
    """The least cost of each cell up to `most`, where a step to one with no number adds 1."""
    found, heap = dict[Cell, int](), sorted((cost, cell) for cell, cost in costs.items())
    while heap and heap[0][0] <= most:
        cost, cell = heappop(heap)
        if cell not in found:
            found[cell] = cost
            for near in puzzle.neighbours(cell):
                if near not in found and near not in puzzle.clues:
                    heappush(heap, (cost + 1, near))
    return found


class AreaBetweenTwoNumbers(RegionRule):
    """Each region holds two numbers, and its area is strictly between them."""

    layer, name = Cells(Number(figure=Emblem.CIRCLED)), "clue"
    sentence = (
        "Cut the board into regions. Each holds two numbers, and its area lies strictly between."
    )
    known_as = "a number's region", "a number's region"
    teaches, tacit = {"cover": "only region that reaches"}, ("cover",)

    def constrain(self, puzzle: Board, model: Model, walls: Lattice) -> None:
        """Each number may be the smaller of its region, with a helper for each cell of that."""
        claims: dict[Cell, list[int]] = {cell: [] for cell in puzzle.cells}
        for home in puzzle.clues:
            model.tick()
            partners, cells = reach_of(puzzle, home)
            if partners:
                held = dict(zip(cells, model.helpers(len(cells), relayed=True), strict=True))
                model.notes[self.name, home] = held
                self.add_region(puzzle, model, walls, home, held, cells)
                for cell, helper in held.items():
                    claims[cell].append(helper)
        ones = [1] * len(claims)
        model.many(list(claims.values()), ones, ones, "cover", lambda n: (puzzle.cells[n],))

    def add_region(
        self,
        puzzle: Board,
        model: Model,
        walls: Lattice,
        home: Cell,
        held: dict[Cell, int],
        sizes: dict[Cell, int],
    ) -> None:
        """Spare helpers fill up the two counts of its cells, if it is smaller or is no region."""
        own, least = held[home], puzzle.clues[home] + 1
        mosts = {held[at]: puzzle.clues[at] - 1 for at in held if at in puzzle.clues and at != home}
        model.count([-own, *mosts], 1, 1, self.name, home)
        clauses: list[Clause] = [*bounded(walls, held)]
        clauses += [(-helper, own) for helper in held.values() if helper != own]
        most = min(max(mosts.values()), len(held))
        spares = dict(enumerate(model.helpers(most), 1))
        for size, spare in spares.items():
            enough = [partner for partner, limit in mosts.items() if limit >= size]
            model.count([spare, *enough], 1, 1, self.name, home)
        clauses += [(-held[cell], -spares[size]) for cell, size in sizes.items() if size in spares]
        model.count([*held.values(), *spares.values()], 0, most, self.name, home)
        idle = model.helpers(min(least, len(held) + 1))
        clauses += [(sign * helper, sign * own) for helper in idle for sign in (1, -1)]
        model.count([*held.values(), *idle], len(idle), len(held) + len(idle), self.name, home)
        add_clauses(model, self.name, {(home,): clauses})
        add_piece(model, held, self.name, home)

    def implied(self, puzzle: Board, model: Model, walls: Lattice) -> None:
        """A wide region takes a cell only with a partner that leaves room for the way to both."""
        steps = cache(lambda cell: spread(puzzle, {cell: 0}, len(puzzle.cells)))
        for home in puzzle.clues:
            if len(held := model.notes.get((self.name, home), {})) < WIDE:
                continue
            model.tick()
            options = {cell: [-held[cell]] for cell in held if cell not in puzzle.clues}
            for partner in (at for at in held if at in puzzle.clues and at != home):
                near, far = steps(home), steps(partner)
                forks = {cell: near[cell] + far[cell] + 1 for cell in near if cell in far}
                if partner in puzzle.neighbours(home):
                    forks |= {home: 2, partner: 2}
                way = min(forks.values())
                forks |= {home: way, partner: way}
                for cell in options.keys() & spread(puzzle, forks, puzzle.clues[partner] - 1):
                    options[cell].append(held[partner])
            add_clauses(model, self.name, {(home,): list(options.values())})

    def faults(self, puzzle: Board, partition: Partition) -> Iterator[Sequence[Place]]:
        for region in partition.regions:
            numbers = sorted(puzzle.clues[cell] for cell in region if cell in puzzle.clues)
            if len(numbers) != 2 or not numbers[0] < len(region) < numbers[1]:
                yield region[:1]

    def in_general(self, name: str) -> str:
        return "each cell lies in a region with two numbers"

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "cover" or tag.places[0] not in puzzle.clues:
            return f"{named(tag.places)} lies in one region, with two numbers"
        return f"a region with the number at {named(tag.places)} has an area between its two"
