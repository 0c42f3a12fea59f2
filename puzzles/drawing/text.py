"""Drawings as plain text."""

from itertools import zip_longest
from textwrap import wrap

from ...solvers.problem import Problem, Solution
from ..board.board import Puzzle
from ..board.glyphs import Drawing, Figure, Glyph, Role, Ruling
from ..board.places import SIDES, Place, cells_at, is_cell, middle

LINE_WIDTH = 100
ALONG = (Role.CAGE, Role.WALL)
# By the ways that lines leave a point: up, left, right and down.
STRAIGHT: dict[tuple[bool, ...], str] = {
    (True, False, False, True): "|",
    (False, True, True, False): "-",
}


def sign_of(glyph: Glyph) -> str:
    return glyph.text or glyph.figure.sign


class Signs:
    """What stands at each cell, edge and corner."""

    def __init__(self, drawing: Drawing, starred: frozenset[Place]) -> None:
        self.drawing, self.starred, self.ends = drawing, starred, dict[Place, str]()
        self.links: dict[Place, Figure] = {}
        for glyph in drawing.glyphs:
            if glyph.figure.role == Role.LINK and (sign := glyph.figure.sign):
                self.ends |= dict.fromkeys(glyph.places, sign[2:] or "+")
                for place, way in glyph.passing():
                    self.links[place], self.ends[place] = glyph.figure, (sign[:2] + "\\/")[way]
        # A line that goes straight on has no joint, so that its turns stand out.
        for r, c in [place for place, sign in self.ends.items() if sign == "+"]:
            ways = [(r + y / 2, c + x / 2) in self.links for y, x in SIDES]
            self.ends[r, c] = STRAIGHT.get(tuple(ways), "+")
        is_between_cells = self.links or not all(map(is_cell, drawing.at))
        self.is_ruled = is_between_cells or drawing.ruling != Ruling.CELLS

    def cell(self, cell: Place) -> str:
        drawing = self.drawing
        glyphs = drawing.at.get(cell, [])
        figures = {glyph.figure for glyph in glyphs}
        badges = "".join(glyph.text for glyph in glyphs if glyph.figure.role == Role.BADGE)
        aside = (Role.BADGE, Role.CORNER) if Figure.DIGIT in figures else (Role.BADGE,)
        glyphs = [glyph for glyph in glyphs if glyph.figure.role not in aside]
        glyphs = [glyph for glyph in glyphs if glyph.figure.covers] or glyphs
        if Figure.SHADE in figures:
            sign = "#" + "".join(glyph.text for glyph in glyphs if drawing.has_rooms)
        else:
            sign = ":".join(dict.fromkeys(filter(None, map(sign_of, glyphs))))
        empty = "." if drawing.has_cells else " "
        sign = (sign or self.ends.get(cell, empty if drawing.has(cell) else "")) + badges
        return f"{sign}*" if cell in self.starred else sign

    def parting(self, one: Place, other: Place) -> str:
        """The mark of a wall, a frame or a line that runs between two cells."""
        edge, is_upright = middle(one, other), one[0] == other[0]
        if self.drawing.ruling == Ruling.CORNERS and edge in self.links:
            return self.ends[edge]
        if self.drawing.has_rooms and self.drawing.parted(one, other):
            return "-|"[is_upright]
        figures = (glyph.figure for glyph in self.drawing.at.get(edge, ()))
        return next((f.sign[is_upright] for f in figures if f.role in ALONG and f.sign), "")

    def between(self, one: Place, other: Place, width: int) -> str:
        edge, parting = middle(one, other), self.parting(one, other)
        is_crossed = edge in self.links and self.drawing.ruling != Ruling.CORNERS
        mark = self.dot(edge)[:1] or (self.ends[edge] if is_crossed else "")
        return mark.center(width, parting or " ") if one[0] != other[0] else mark or parting or " "

    def dot(self, place: Place) -> str:
        glyphs = (g for g in self.drawing.at.get(place, ()) if g.figure.role not in ALONG)
        return "".join(glyph.figure.sign or glyph.text for glyph in glyphs)

    def corner(self, r: int, c: int) -> str:
        """At the lower right of a cell."""
        if (place := (r + 0.5, c + 0.5)) in self.starred:
            return "*"
        if dot := self.dot(place):
            return dot
        if self.drawing.ruling == Ruling.CORNERS or place in self.links:
            is_on_board = any(map(self.drawing.has, cells_at(place)))
            return self.ends.get(place, "." if is_on_board else " ")
        across = self.parting((r, c), (r + 1, c)) or self.parting((r, c + 1), (r + 1, c + 1))
        down = self.parting((r, c), (r, c + 1)) or self.parting((r + 1, c), (r + 1, c + 1))
        return "+" if across and down else across or down or " "

    def filled(self, cell: Place, width: int) -> str:
        """A line that leaves a cell runs up to its mark."""
        text, (r, c) = self.cell(cell), cell
        left, right = (self.links.get((r, c + half)) for half in (-0.5, 0.5))
        if self.drawing.ruling == Ruling.CORNERS or any(f and f.sign[2:] for f in (left, right)):
            return text.center(width)
        before = text.center(width).index(text) if text.strip() else 0
        pads = [link.sign[0] if link else " " for link in (left, right)]
        return (pads[0] * before + text).ljust(width, pads[1])


def in_text(drawing: Drawing, starred: frozenset[Place] = frozenset()) -> list[str]:
    """Shaded cells are #, black cells and holes @, and the two ends of a stitch o."""
    lines = [*board_lines(drawing, starred), *wrap(drawing.key, LINE_WIDTH // 2)]
    if not drawing.captions:
        return lines
    note = "  ".join(f"{glyph.text} {glyph.figure.sign}".strip() for glyph in drawing.captions)
    return [note.rjust(max(map(len, lines))), *lines]


def board_lines(drawing: Drawing, starred: frozenset[Place]) -> list[str]:
    top, left, bottom, right = map(bool, drawing.margins)
    if Role.RUNS in drawing.roles:
        top = left = False
    signs = Signs(drawing, starred)
    rows, columns = range(-top, drawing.height + bottom), range(-left, drawing.width + right)
    glyphs = (glyph for glyph in drawing.glyphs if not glyph.figure.stand_in)
    texts = [g.text for g in glyphs if g.figure.role not in (Role.RUNS, Role.CORNER)]
    texts += (signs.cell(at).strip("*#") for at in drawing.at if at[0] in rows and at[1] in columns)
    width = max(map(len, [".", *texts])) + bool(starred)
    if signs.is_ruled:
        return ruled(signs, rows, columns, max(3, width + 1))

    def padded(cell: Place) -> str:
        return (signs.cell(cell) + (" " if starred and cell not in starred else "")).rjust(width)

    marks = [[padded((r, c)) for c in columns] for r in rows]
    if any((top, left, bottom, right)):
        return framed(marks, top, left, drawing.height, drawing.width)
    return [" ".join(row).rstrip() for row in marks]


def ruled(signs: Signs, rows: range, columns: range, width: int) -> list[str]:
    """With a line of text for the edges between every two rows."""
    lines = []
    for r in range(-1, rows.stop):
        cells = edges = corner = ""
        for c in range(-1, columns.stop):
            if c in columns:
                cells += signs.filled((r, c), width)
                # A long clue on the corner before runs on over this edge.
                edges += signs.between((r, c), (r + 1, c), width)[len(corner) - 1 :]
            cells += signs.between((r, c), (r, c + 1), width)
            edges += (corner := signs.corner(r, c))
        lines += [cells.rstrip(), edges.rstrip()] if r in rows else [edges.rstrip()]
    return "\n".join(lines).strip("\n").split("\n")


def framed(rows: list[list[str]], top: int, left: int, height: int, width: int) -> list[str]:
    """With a line between the board and the clues in its margins."""
    lines = []
    for r, row in enumerate(rows, -top):
        bar = "|" if 0 <= r < height else " "
        parts = [*row[:left], bar, *row[left : left + width], bar, *row[left + width :]]
        lines.append(" ".join(parts).rstrip())
    before, inside, *_ = lines[top].split("|")
    rule = f"{' ' * len(before)}+{'-' * len(inside)}+"
    return [*lines[:top], rule, *lines[top : top + height], rule, *lines[top + height :]]


def draw_solution(puzzle: Problem, solution: Solution | None) -> str:
    assert isinstance(puzzle, Puzzle)
    return "\n".join(puzzle.family.answer.shown(puzzle, solution))


def draw_difference(puzzle: Problem, first: Solution, second: Solution) -> str:
    assert isinstance(puzzle, Puzzle)
    panels, legend = puzzle.family.answer.difference(puzzle, first, second)
    columns = [[name, *rows] for name, rows in panels.items()]
    width = max(len(line) for column in columns for line in column) + 3
    if width * len(columns) > LINE_WIDTH:
        return "\n\n".join([*("\n".join(column) for column in columns), legend])
    rows = zip_longest(*columns, fillvalue="")
    lines = ("".join(part.ljust(width) for part in row).rstrip() for row in rows)
    return "\n".join([*lines, legend])
