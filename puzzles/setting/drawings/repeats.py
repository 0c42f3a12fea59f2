"""Numbers that repeat only where they are shaded.

The unshaded cells take their numbers from a Latin square, and each shaded cell copies one from its
row or column. The shading leaves no room for one more cell, so no answer has a cell to spare.
"""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache, partial
from itertools import filterfalse, product
from typing import Self

from ...basics.chance import Chance
from ...board.board import Board
from ...board.grids import fences
from ...board.places import Cell, Place, neighbour_lists, pieces_of
from .sketch import Sketch

# A shaded cell takes the least telling of so many numbers.
CUNNING = {"easy": 1, "medium": 2, "hard": 6, "expert": 12}


@lru_cache(16)
def corner_lists(width: int, height: int) -> list[list[int]]:
    return fences(width, height).lists()


@lru_cache(2**12)
def line_of(cell: int, width: int, height: int) -> Sequence[int]:
    """Its row, then its column."""
    first = cell - cell % width
    return (*range(first, first + width), *range(cell - first, width * height, width))


def full_shading(width: int, height: int, chance: Chance) -> set[int]:
    """Cells in a random order, each shaded unless it would touch another or close a loop."""
    sides, corners = neighbour_lists(width, height), corner_lists(width, height)
    leader, shaded = list(range(width * height + 1)), {width * height}
    for cell in chance.shuffled(range(width * height)):
        if not shaded.isdisjoint(sides[cell]):
            continue
        joined = []
        for post in shaded.intersection(corners[cell]):
            while leader[post] != post:
                leader[post] = post = leader[leader[post]]
            joined.append(post)
        if len(set(joined)) == len(joined):
            shaded.add(cell)
            for post in joined:
                leader[post] = cell
    return shaded - {width * height}


def crux_in(shaded: set[int], width: int, height: int, chance: Chance) -> tuple[int, ...] | None:
    """A shaded cell, and a cell in its row and one in its column, that only a supposition parts.

    Either of the two could be shaded in its place, but both together would close a loop.
    """
    sides, corners = neighbour_lists(width, height), corner_lists(width, height)
    for cell in chance.shuffled(sorted(shaded)):
        others, line = shaded - {cell}, line_of(cell, width, height)
        free = [at for at in line if at not in shaded and others.isdisjoint(sides[at])]
        pairs = list(product(set(free).intersection(line[:width]), set(free) - set(line[:width])))
        if not pairs:
            continue
        posts = others | {width * height}
        chains = pieces_of(posts, lambda at: posts.intersection(corners[at]))  # noqa: B023
        chain_of = {post: number for number, chain in enumerate(chains) for post in chain}
        for across, down in chance.shuffled(sorted(pairs)):
            one, other = (
                [chain_of[at] for at in corners[own] if at in posts] for own in (across, down)
            )
            is_free = len(set(one)) == len(one) and len(set(other)) == len(other)
            if is_free and len(set(one) & set(other)) + (down in corners[across]) > 1:
                return cell, across, down
    return None


def latin_square(width: int, height: int, chance: Chance) -> list[int]:
    """A cyclic one, shuffled, with some two-row cycles switched so that no pattern shows."""
    side = max(width, height)
    symbols, across = chance.shuffled(range(1, side + 1)), chance.shuffled(range(side))
    rows = [
        [symbols[(down + step) % side] for step in across] for down in chance.shuffled(range(side))
    ]
    for turn in range(side):
        one, other, column = rows[turn], rows[chance.below(side)], chance.below(side)
        first = one[column]
        while one is not other:
            following = one.index(other[column]) if other[column] != first else -1
            one[column], other[column] = other[column], one[column]
            if (column := following) < 0:
                break
    return [number for row in rows[:height] for number in row[:width]]


class RepeatSketch(Sketch):
    """A number in every cell, where each shaded one repeats an unshaded one in its line."""

    most_cells, tiny, fewest_starts, options = 2500, 0, 200, ()
    thins, is_local, frames_clues, asks_each = False, False, True, True

    def draw(self, cells: Sequence[Cell]) -> bool:
        self.cunning = CUNNING[str(self.request.difficulty)]
        self.sides = neighbour_lists(self.width, self.height)
        self.shaded = full_shading(self.width, self.height, self.chance)
        self.numbers = latin_square(self.width, self.height, self.chance)
        self.true = {cell + 1 for cell in self.shaded}
        is_medium = self.request.difficulty == "medium"
        crux = crux_in(self.shaded, self.width, self.height, self.chance) if is_medium else None
        if crux and self.plant(*crux):
            self.hardening_tries = 0
            self.renumber(sorted(self.shaded - {crux[0]}))
        else:
            self.renumber(sorted(self.shaded))
        return True

    def plant(self, cell: int, across: int, down: int) -> bool:
        """Give all three one number, by swapping two columns. A narrow board may not have it."""
        numbers, width = self.numbers, self.width
        row = numbers[down - down % width :][:width]
        if numbers[across] not in row:
            return False
        one, other = (
            slice(down % width, None, width),
            slice(row.index(numbers[across]), None, width),
        )
        numbers[one], numbers[other] = numbers[other], numbers[one]
        numbers[cell] = numbers[across]
        return True

    def renumber(self, cells: list[int], avoiding: Container[int] = ()) -> None:
        """A cell copies an unshaded one that is not to be avoided, or else one two cells away."""
        numbers = self.numbers = self.numbers.copy()
        for cell in cells:
            line = line_of(cell, self.width, self.height)
            twins = list(filterfalse(self.shaded.__contains__, line))
            if avoiding:
                close = [other for other in twins if abs(other - cell) in (2, 2 * self.width)]
                twins = [other for other in twins if other not in avoiding] or close or twins
            drawn = [numbers[self.pick(twins)] for _ in range(1 if avoiding else self.cunning)]
            if len(drawn) > 1:
                drawn.sort(key=partial(self.telling, cell, line))
            numbers[cell] = drawn[0]

    def telling(self, cell: int, line: Sequence[int], number: int) -> int:
        """A twin tells more the more shaded cells show it to be unshaded, and most when close."""
        numbers, shaded, total = self.numbers, self.shaded, 0
        for twin in line:
            if numbers[twin] == number and twin != cell:
                total += 0 if twin in shaded else 1 + len(shaded.intersection(self.sides[twin]))
                total += 4 if abs(twin - cell) in (1, 2, self.width, 2 * self.width) else 0
        return total

    def eased(self, stuck: list[Cell], chance: Chance) -> Self | None:
        if chance.below(self.cunning) > 1:
            return None
        unsettled, twin = {r * self.width + c for r, c in stuck}, self.copy(chance)
        cells = chance.shuffled(sorted(unsettled & self.shaded))
        twin.renumber(cells[: 1 + len(cells) // 8 // self.cunning], unsettled)
        return twin.vetted()

    def change(self, near: Cell) -> bool:
        """An unshaded cell takes a number that its lines lack, or shaded cells take other twins."""
        (r, c), numbers, width = near, self.numbers, self.width
        if (cell := r * width + c) not in self.shaded and self.chance.below(2):
            line = line_of(cell, self.width, self.height)
            taken = {numbers[other] for other in line if other not in self.shaded}
            if unused := [n for n in range(1, max(width, self.height) + 1) if n not in taken]:
                self.numbers = [*numbers[:cell], self.pick(unused), *numbers[cell + 1 :]]
                self.renumber([n for n in line if n in self.shaded and numbers[n] == numbers[cell]])
                return True
        cells = sorted(self.shaded, key=lambda at: (abs(at // width - r) + abs(at % width - c), at))
        self.renumber(cells[: 1 + self.chance.below(2)])
        return True

    def board(self, clues: Mapping[str, Mapping[Place, object]] = {}) -> Board:
        layers = {**self.blank.layers, str(self.frame_grid): tuple(self.numbers)}
        return type(self.blank)(self.family, self.width, self.height, layers)
