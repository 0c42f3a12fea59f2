"""Shadings that the rules alone would not draw as a setter does."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import inf

from ...basics.options import PICTURE_OPTIONS
from ...board.board import Board
from ...board.floods import NO_ROOM, grouped, rooms_from
from ...board.places import CORNERS, SIDES, Cell, neighbours_on
from .sketch import GENTLE, Sketch

FIRST_SWEEPS, ODDNESS = 6, {1: 4, 2: 3, 3: 2, 4: 2, 5: 2, 6: 2, 7: 2}
# The most islands of each small size, in a hundred cells.
SMALL_IN_100 = {1: 1.6, 2: 2.8}
# The shortest side on which an icon shows, and the share of the cells that may differ from it.
SMALLEST_ICON, MOST_FRAYED = 8, 0.03
# Another icon is soon tried. But none is expert by itself, so one cell in so many is a speck.
TRIES_AN_ICON, SPECKS_IN = 30, 6


class IslandSketch(Sketch):
    """Unshaded islands in a shaded sea, each with its size in one of its cells."""

    thins, options, most_cells, share = False, (), 400, 0.12
    ignores_clues = frames_clues = True
    areas: Sequence[int] = ()

    def draw(self, cells: Sequence[Cell]) -> bool:
        """An island keeps its clue's place, if that is far from the change."""
        sweeps = int(self.haste < 2) if self.true else FIRST_SWEEPS
        if not super().draw(cells):
            return False
        oddness = self.oddness()
        for r, c in self.chance.shuffled([*cells] * sweeps):
            self.true ^= (flipped := {r * self.width + c + 1})
            if (after := self.oddness()) > oddness + (not self.chance.below(4)) or self.is_wrong():
                self.true ^= flipped
            else:
                oddness = after
        islands, places = grouped(self.groups(False), self.cells), self.frame.keys() - cells
        before, self.areas = self.areas, list(map(len, islands))
        if before and self.excess(self.areas) > self.excess(before):
            return False
        self.frame = {self.pick(sorted(places.intersection(i)) or i): len(i) for i in islands}
        return bool(islands)

    def excess(self, sizes: Iterable[int]) -> float:
        """Logic gets on best with the smallest islands, so left alone they would take over."""
        times, scale = Counter(sizes), len(self.cells) * (1 + self.haste / 5) / 100
        return sum(max(times[size] - most * scale, 0) for size, most in SMALL_IN_100.items())

    def groups(self, is_sea: bool) -> Sequence[int]:
        variables = range(1, len(self.cells) + 1)
        return rooms_from(
            [0 if (v in self.true) == is_sea else None for v in variables], self.width
        )

    def oddness(self) -> int:
        """How unlike those in print the islands' sizes are."""
        sizes = Counter(self.groups(False))
        del sizes[NO_ROOM]
        return sum([ODDNESS.get(size, size - 5) for size in sizes.values()])

    def is_wrong(self) -> bool:
        sea, width = self.true, self.width
        corners = (v for v in sea if v % width and v + 1 in sea and v + width in sea)
        return any(v + width + 1 in sea for v in corners) or max(self.groups(True)) != 0


class PictureSketch(Sketch):
    """A picture, or else an icon, that is changed only where logic is stuck."""

    size, most_cells, thins, reach, options = (15, 15), 2500, False, 1, PICTURE_OPTIONS
    # The variables of the icon as it was drawn, and of the cells on either side of its outline.
    icon = outline = frozenset[int]()

    def draw(self, cells: Sequence[Cell]) -> bool:
        if len(cells) == 1:
            return self.flip(cells[0])
        if rows := self.request.picture:
            self.true = self.family.answer.variables_in(None, rows)
        elif self.request.is_for_print and min(self.width, self.height) >= SMALLEST_ICON:
            self.draw_icon()
        else:
            self.draw_blots()
        return True

    def flip(self, cell: Cell) -> bool:
        """An icon is only frayed a little. For an expert, specks may fall around it too."""
        variable = self.blank.variable
        self.true ^= {variable(cell)}
        if not self.icon or (variable(cell) in self.true) == (variable(cell) in self.icon):
            return True
        if variable(cell) not in self.outline:
            return self.request.difficulty == "expert" and variable(cell) not in self.icon
        return len((self.true ^ self.icon) & self.outline) <= MOST_FRAYED * len(self.cells)

    def draw_icon(self) -> None:
        from .icons import SUBJECTS, coverage

        grade, variable = self.request.difficulty, self.blank.variable
        margin = min(self.width, self.height) / 3 if grade == "expert" else self.chance.below(4) / 2
        shares = coverage(self.pick(SUBJECTS), self.width, self.height, margin)
        least = self.pick((0.4, 0.5, 0.6))
        self.true = {v for v, share in enumerate(shares, 1) if share > least}
        self.icon = icon = frozenset(self.true)
        around = ((variable(at), [*map(variable, self.beside(at))]) for at in self.cells)
        self.outline = frozenset(
            v for v, near in around if any((v in icon) != (n in icon) for n in near)
        )
        if grade == "expert":
            specks = (v for v in range(1, len(shares) + 1) if not self.chance.below(SPECKS_IN))
            self.true.update(v for v in specks if v not in self.outline)
        else:
            self.hardening_tries = TRIES_AN_ICON

    def draw_blots(self) -> None:
        greys = dict(zip(self.cells, self.chance.octets(len(self.cells)), strict=True))
        blurred = [
            sum(map(greys.__getitem__, (c, c, *self.beside(c)))) / (2 + len(self.beside(c)))
            for c in self.cells
        ]
        self.true = {at for at, grey in enumerate(blurred, 1) if grey < 130}


class LampSketch(Sketch):
    """As many things as fit, among black cells that count them."""

    density, share, black_share = 1.0, 0.12, 0.23
    # Whether the cells beside black ones are filled first. Elsewhere no number holds a thing down.
    hugs_black = False
    graded = {grade: {"hugs_black": True} for grade in GENTLE}

    def wishes(self, board: Board, variables: list[int]) -> list[int]:
        wishes, black = super().wishes(board, variables), board.clues if self.hugs_black else ()
        beside = {r * self.width + c + 1 for cell in black for r, c in self.neighbours[cell]}
        return sorted(wishes, key=beside.__contains__, reverse=True)


class PairSketch(Sketch):
    """Things that never touch, each beside a mark of its own."""

    thins, options, share = False, (), 1.0
    tree_of: Mapping[Cell, Cell] = {}
    frames_clues = True
    # From so many cells, marks keep together, which leaves fewer places for things. A smaller
    # board would then be too easy.
    huddles_from = inf
    graded = {grade: {"huddles_from": 200} for grade in GENTLE}

    def prepare(self) -> None:
        """Few of those that huddle are too easy, so another is drawn sooner than one is mended."""
        self.huddles = len(self.cells) >= self.huddles_from
        if self.huddles:
            self.hardening_tries = 0
        # How many cells beside each have no tree.
        self.spaces = dict(zip(self.neighbours, map(len, self.neighbours.values()), strict=True))

    def spot(self, spots: list[Cell]) -> Cell:
        if not self.huddles:
            return self.pick(spots)
        first = self.chance.below(len(spots))
        return min(spots[first:] + spots[:first], key=self.spaces.__getitem__)

    def draw(self, cells: Sequence[Cell]) -> bool:
        """As many tents as fit, each with a tree."""
        tree_of, near, frame = dict(self.tree_of), set(cells), self.frame
        for tent in [tent for tent, tree in tree_of.items() if tent in near or tree in near]:
            del frame[tree := tree_of.pop(tent)]
            for beside in self.neighbours[tree]:
                self.spaces[beside] += 1
        around = neighbours_on(self.width, self.height, SIDES + CORNERS)
        barred = set(tree_of).union(*map(around.__getitem__, tree_of))
        for cell in self.chance.shuffled(cells):
            if cell not in barred and cell not in frame and self.spaces[cell]:
                tree = self.spot([at for at in self.neighbours[cell] if at not in frame])
                tree_of[cell], frame[tree] = tree, "T"
                barred.update(around[cell])
                for beside in self.neighbours[tree]:
                    self.spaces[beside] -= 1
        self.true = {r * self.width + c + 1 for r, c in tree_of}
        self.frame |= self.line_counts(tree_of)
        self.tree_of = tree_of
        return True
