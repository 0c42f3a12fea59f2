"""Where a board lies on the screen, and how large its cells can be.

In the grid view a cell has borders, and takes four columns by two lines or more, which is square.
The compact view gives a row one line.
"""

from typing import NamedTuple

from ...puzzles.board.board import kept
from ...puzzles.board.glyphs import Drawing, Role, Ruling
from ...puzzles.board.places import Place, is_cell
from ..games.faces import Look, faces_of

# The lines and columns inside a cell, largest first.
SCALES = ((5, 11), (3, 7), (2, 5), (1, 3))
# The columns that words need beside the board, those that they like, and the lines below it.
SIDEBAR, ROOMY_SIDEBAR, FEWEST_WORDS = 28, 36, 2
# The roles of the glyphs that may put a small text or a badge in a cell.
ASIDES = Role.CORNER, Role.BADGE, Role.LINK


@kept
def longest(drawing: Drawing) -> dict[str, int]:
    """Of a cage's clue, of a badge, a clue on a corner, a row's runs together, and one run."""
    runs = [glyph for glyph in drawing.glyphs if glyph.figure.role == Role.RUNS]
    asides = (g for g in drawing.glyphs if g.figure.role in ASIDES or g.figure.stand_in)
    faces = faces_of(asides, "").values()
    texts = {
        "small": [face.small for face in faces],
        "badge": [face.badge for face in faces],
        "corner": [glyph.text for glyph in drawing.glyphs if not is_cell(glyph.at)],
        "row": [glyph.text for glyph in runs if glyph.at[1] < 0],
        "run": [run for glyph in runs if glyph.at[0] < 0 for run in glyph.text.split()],
    }
    return {name: max(map(len, some), default=0) for name, some in texts.items()}


class View(NamedTuple):
    look: Look
    # The lines inside a cell, or 0 in the compact view; and the columns from one cell to the next.
    high: int
    pitch: int
    rows: range = range(0)
    columns: range = range(0)
    is_numbered: bool = True
    # The lines and columns that a margin may take. Runs past that are cut short.
    deepest: tuple[int, int] = (999, 999)

    @property
    def compact(self) -> bool:
        return not self.high

    @property
    def is_framed(self) -> bool:
        return bool(self.high) and self.look.drawing.ruling != Ruling.NONE

    @property
    def numbers(self) -> tuple[int, int]:
        """The lines of column numbers, stacked if they would run together; and the rows' width."""
        drawing = self.look.drawing
        digits = len(str(drawing.width))
        lines = digits if digits >= self.pitch and not longest(drawing)["row"] else 1
        return (lines, len(str(drawing.height)) + 2) if self.is_numbered else (0, 1)

    @property
    def margins(self) -> tuple[int, int, int, int]:
        """The lines or columns of clues at the top, left, bottom and right."""
        top, left, bottom, right = self.look.drawing.margins
        wide = min(max(longest(self.look.drawing)["row"], self.look.digits), self.deepest[1]) + 2
        return min(top, self.deepest[0]), wide if left else 0, bottom, wide if right else 0

    @property
    def header(self) -> int:
        return bool(self.look.drawing.captions) + self.numbers[0] + self.margins[0]

    @property
    def gutter(self) -> int:
        return self.numbers[1] + self.margins[1]

    def size(self, rows: int, columns: int) -> tuple[int, int]:
        down = rows * (self.high + 1) + (0 if self.compact else 1 if self.is_framed else -1)
        across = self.gutter + columns * self.pitch + 1 + self.margins[3]
        return across, self.header + down + self.margins[2]

    @property
    def whole(self) -> tuple[int, int]:
        return self.size(self.look.drawing.height, self.look.drawing.width)

    def room_for(self, width: int, height: int) -> tuple[int, int]:
        across, down = self.size(0, 0)
        return (height - down) // (self.high + 1), (width - across) // self.pitch

    def point_at(self, x: int, y: int) -> Place:
        """In cells, with fractions. A half is exactly on a border."""
        x, y = x - self.gutter, y - self.header
        if self.compact:
            return self.rows.start + y, self.columns.start + (x + 0.5) / self.pitch - 0.5
        down = (y + (not self.is_framed)) / (self.high + 1)
        return self.rows.start + down - 0.5, self.columns.start + x / self.pitch - 0.5

    def shows(self, point: Place) -> bool:
        spans = zip(point, (self.rows, self.columns), strict=True)
        return all(span.start - 0.5 <= at <= span.stop - 0.5 for at, span in spans)


def grid_views(look: Look) -> list[View]:
    small, badge = (longest(look.drawing)[name] for name in ("small", "badge"))
    least = max(look.digits + 1 + max(look.digits % 2, badge), small + badge)
    least = max(least, longest(look.drawing)["corner"])
    if look.drawing.key:
        least = max(least, 3 + badge)
    return [View(look, high, max(wide, least) + 1) for high, wide in SCALES]


def compact_views(look: Look) -> list[View]:
    pitch = look.digits + 1 + look.drawing.has_rooms + longest(look.drawing)["badge"]
    # Long runs may stand shoulder to shoulder where there is no room for a gap.
    return [View(look, 0, max(pitch, longest(look.drawing)["run"] + gap)) for gap in (1, 0)]


def fitted(look: Look, width: int, height: int, compact: bool | None) -> View:
    """The largest that leaves room for words. With no `compact`, a grid comes before that."""

    def fits(view: View) -> bool:
        across, down = view.whole
        if view.high > 1:
            return across + ROOMY_SIDEBAR < width and down <= height
        below = FEWEST_WORDS if width - across <= SIDEBAR else 0
        return across <= width and down + below <= height

    views = grid_views(look)[-1 if compact else 0 :]
    if not (look.is_ruled or compact is False):
        views = compact_views(look) if compact else views + compact_views(look)
    # Of two compact views, the wider is not worth the words beside it.
    if views[-1].compact and views[-1].whole[0] + SIDEBAR < width <= views[-2].whole[0] + SIDEBAR:
        del views[-2]
    chosen = next(filter(fits, views), views[-1])
    return chosen if fits(chosen) else chosen._replace(deepest=(height // 2, width // 3))


def scrolled(first: int, focus: int, room: int, total: int) -> range:
    """Move the view only as far as keeps the focus, and what it can reach, in sight."""
    room = max(1, min(room, total))
    edge = min(2, (room - 1) // 2)
    first = min(max(first, focus + edge + 1 - room), focus - edge)
    first = max(0, min(first, total - room))
    return range(first, first + room)
