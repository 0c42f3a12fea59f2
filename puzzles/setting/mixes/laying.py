"""Lays lines, cages and marks along an answer, as a setter would. Seeds rest on all of it.

A rule says only which clue would fit some cells. Which cells are tried goes by its form.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice, pairwise, product

from ...answers.digits import Held
from ...basics.chance import Chance
from ...board.board import Board
from ...board.layers import Clue
from ...board.places import CORNERS, SIDES, Cell, Place, middle, pieces_of
from ...rules.scopes.near import PAIR, SQUARE
from ...rules.variants.forms import Form, margins_of, steps_between
from ...rules.variants.listing import Listing

# The share of the cells that lines, cages and marks in cells may cover, all together.
COVER = 0.8
COVERING = Form.LINE, Form.REGION, Form.TWINS, Form.CELL
# The most clues of a form, as a share of the cells. Its rules split that among them.
PLENTY = {Form.CELL: 0.35, Form.PAIR: 1.2, Form.SQUARE: 0.17, Form.MARGIN: 0.45, Form.SLOPE: 0.25}
# For one line: the walks that are tried, and after how many the longest so far will do.
WALKS, PATIENCE = 1200, 120
# A line goes along an edge so many times as often as through a corner.
STRAIGHTNESS = 3


class Setter:
    """No two clues share a cell, an edge or a corner."""

    def __init__(self, board: Board, digits: Held, chance: Chance) -> None:
        self.board, self.digits, self.chance = board, digits, chance
        # A cell is free until it is covered; other places, until they are taken.
        self.free, self.taken = (
            dict.fromkeys(digits),
            {at for at in board.clues if at not in digits},
        )

    def laid(self, rules: Sequence[Listing]) -> dict[str, tuple[Clue, ...]]:
        """The rules take turns, so that none is left the scraps."""
        found: dict[Listing, list[Clue]] = {rule: [] for rule in rules}
        sources = {rule: self.clues_of(rule, rules) for rule in rules}
        while sources:
            for rule, source in list(sources.items()):
                if clue := next(source, None):
                    found[rule].append(clue)
                else:
                    del sources[rule]
        return {rule.layer.name: tuple(sorted(clues)) for rule, clues in found.items()}

    def clues_of(self, rule: Listing, rules: Sequence[Listing]) -> Iterator[Clue]:
        cells = len(self.digits)
        room = COVER * cells / max(sum(each.form in COVERING for each in rules), 1)
        if rule.form in PLENTY:
            most = PLENTY[rule.form] * cells / sum(each.form == rule.form for each in rules)
            yield from islice(
                self.marks(rule), round(min(most, room) if rule.form in COVERING else most)
            )
            return
        search = {Form.LINE: self.line, Form.REGION: self.region, Form.TWINS: self.twins}.get(
            rule.form
        )
        while search and room > 0 and (clue := search(rule)):
            room -= len(clue.cells)
            for cell in clue.cells:
                del self.free[cell]
            self.taken.update(
                middle(*step) for step in pairwise(clue.cells) if rule.form == Form.LINE
            )
            yield clue

    def fitted(self, rule: Listing, cells: Sequence[Cell]) -> Clue | None:
        return rule.fitted(self.board, tuple(cells), self.digits)

    def pick(self, cells: Sequence[Cell]) -> Cell:
        return cells[self.chance.below(len(cells))]

    # Clues with few places to go

    def sites(self, form: Form) -> list[tuple[Place, Sequence[Cell]]]:
        """The cells of each, and the place that it takes up."""
        board, shuffled = self.board, self.chance.shuffled
        if form == Form.CELL:
            return [(cell, [cell]) for cell in shuffled(list(self.free))]
        if form == Form.MARGIN:
            margins, half = margins_of(board), board.width + board.height
            return [(at, [at]) for at in shuffled(margins[:half]) + shuffled(margins[half:])]
        if form == Form.SLOPE:
            steps = shuffled(list(product(board.cells, CORNERS)))
            ends = (((r + y, c + x), (r, c)) for (r, c), (y, x) in steps)
            return [(end[0], end) for end in ends if not board.has(end[0])]
        groups = shuffled((PAIR if form == Form.PAIR else SQUARE).groups(board))
        return [(middle(g[0], g[-1]), g) for g in groups if self.digits.keys() >= {*g}]

    def marks(self, rule: Listing) -> Iterator[Clue]:
        crowded = set[Cell]()
        for place, cells in self.sites(rule.form):
            is_free = place in self.free if rule.form == Form.CELL else place not in self.taken
            if is_free and crowded.isdisjoint(cells) and (clue := self.fitted(rule, cells)):
                self.free.pop(place, None)
                self.taken.add(place)
                crowded.update(cells if rule.form == Form.SQUARE else ())
                yield clue

    # Lines and regions

    def line(self, rule: Listing) -> Clue | None:
        """Every other walk keeps to cells that suit the rule. For some rules, only an end does."""
        shortest, longest = rule.lengths
        wanted = max(shortest + self.chance.below(longest - shortest + 1) for _ in range(2))
        best, starts = None, list(self.free)
        for turn, is_choosy in enumerate(islice(cycle((True, False)), WALKS if starts else 0)):
            cells = [self.pick(starts)]
            while len(cells) < wanted and (onward := self.onward(cells)):
                fitting = (
                    cell for cell in onward if is_choosy and self.fitted(rule, [*cells, cell])
                )
                cells.append(next(fitting, onward[0]))
                if len(cells) >= (len(best.cells) + 1 if best else shortest):
                    best = self.fitted(rule, cells) or best
            if best and (len(best.cells) == wanted or turn > PATIENCE):
                break
        return best

    def onward(self, cells: Sequence[Cell]) -> list[Cell]:
        """In the order in which to try them. A line never turns sharply, or meets itself."""
        (r, c), found = cells[-1], []
        for down, right in SIDES + CORNERS:
            cell = r + down, c + right
            if cell in self.free and (r + down / 2, c + right / 2) not in self.taken:
                if all(sum(steps_between(cell, each)) > 1 for each in cells[:-1]):
                    odds = STRAIGHTNESS if not (down and right) else 1
                    found.append((self.chance.below(1000) // odds, cell))
        return [cell for _, cell in sorted(found)]

    def region(self, rule: Listing) -> Clue | None:
        fewest, most = (min(n, len(set(self.digits.values()))) for n in rule.lengths)
        wanted = min(fewest + self.chance.below(most - fewest + 1) for _ in range(2))
        for start in self.chance.shuffled(list(self.free)):
            cells = [start]
            while len(cells) < wanted:
                edge = [near for cell in cells for near in self.board.neighbours(cell)]
                edge = [near for near in edge if near in self.free and near not in cells]
                if not (edge := [near for near in edge if self.fitted(rule, [*cells, near])]):
                    break
                cells.append(self.pick(edge))
            if len(cells) >= fewest:
                return self.fitted(rule, sorted(cells))
        return None

    def twins(self, rule: Listing) -> Clue | None:
        """The largest shape that suits the rule together with itself, moved."""
        best, board = list[Cell](), self.board
        moves = product(range(board.height), range(1 - board.width, board.width))
        for down, right in self.chance.shuffled([move for move in moves if move > (0, 0)]):
            moved = {(r, c): (r + down, c + right) for r, c in self.free}
            pairs = (pair for pair in moved.items() if pair[1] in self.free)
            suited = [pair[0] for pair in pairs if self.fitted(rule, pair)]
            for shape in sorted(map(sorted, pieces_of(suited, board.neighbours))):
                both = [*shape, *map(moved.__getitem__, shape)]
                if len(best) < len(set(both)) == len(both) <= 2 * rule.lengths[1]:
                    best = both
        return self.fitted(rule, best) if len(best) >= 2 * rule.lengths[0] else None
