"""What a press, a drag and a release of the mouse mean. Points are in cells, with fractions."""

from collections.abc import Iterator
from math import floor

from ...puzzles.answers.inputs import Tool
from ...puzzles.board.places import Cell, Place, middle
from ..games.actions import Action
from ..games.choosing import Game
from ..games.edits import following
from ..games.marking import MarkingGame
from ..games.marks import Marks
from ..games.routing import RouteGame


def nearest(point: Place, extent: Cell) -> Cell:
    r, c = (min(max(floor(at + 0.5), 0), n - 1) for at, n in zip(point, extent, strict=True))
    return r, c


def way_to(one: Place, other: Place) -> str:
    down, across = other[0] - one[0], other[1] - one[1]
    if abs(down) > abs(across):
        return "down" if down > 0 else "up"
    return "right" if across > 0 else "left"


def marks_of(game: Game) -> Marks:
    assert isinstance(game, MarkingGame)
    return game.marks


class Gesture:
    """From one press to its release. Each step is handed the game as it then stands."""

    # The first corner of a box that is being drawn.
    anchor: Cell | None = None

    def __init__(self, start: Place, left: bool) -> None:
        self.start, self.left, self.has_acted = start, left, False

    def pressed(self, game: Game) -> Iterator[Action]:
        yield Action("goto" if self.left else "look", nearest(self.start, game.extent))

    def dragged(self, game: Game, point: Place) -> Iterator[Action]:
        if self.left and (cell := nearest(point, game.extent)) != game.cursor:
            yield Action("goto", cell)

    def released(self, game: Game) -> Iterator[Action]:
        return iter(())


class Tilting(Gesture):
    """A swipe tilts that way, and a click tilts towards the place."""

    def pressed(self, game: Game) -> Iterator[Action]:
        return iter(())

    def dragged(self, game: Game, point: Place) -> Iterator[Action]:
        if not self.has_acted and max(abs(point[n] - self.start[n]) for n in (0, 1)) >= 1:
            self.has_acted = True
            yield Action(way_to(self.start, point))

    def released(self, game: Game) -> Iterator[Action]:
        if not self.has_acted and nearest(self.start, game.extent) != game.cursor:
            yield Action(way_to(game.cursor, self.start))


class Painting(Gesture):
    def pressed(self, game: Game) -> Iterator[Action]:
        cell, pad = nearest(self.start, game.extent), marks_of(game).pad
        self.has_acted = not pad.sites[pad.in_cell[cell]].given
        yield Action("black" if self.left else "white", cell)

    def dragged(self, game: Game, point: Place) -> Iterator[Action]:
        if self.has_acted and (cell := nearest(point, game.extent)) != game.cursor:
            marks = marks_of(game)
            mark = marks.at[marks.pad.in_cell[nearest(self.start, game.extent)]]
            yield Action("drag", cell, mark, continues=True)


class Numbering(Gesture):
    def pressed(self, game: Game) -> Iterator[Action]:
        cell = nearest(self.start, game.extent)
        if marks_of(game).pad.inputs.cycles:
            yield Action("turn", cell, "" if self.left else "back")
        else:
            yield Action("goto" if self.left else "pencil", cell)

    def dragged(self, game: Game, point: Place) -> Iterator[Action]:
        # A corner may be cut, so only the middle of a cell counts.
        cell = nearest(point, game.extent)
        if cell != game.cursor and all(abs(point[n] - cell[n]) < 0.4 for n in (0, 1)):
            yield Action("drag", cell)


class Tracing(Gesture):
    """A drag from point to point draws, or rubs out if it begins on a line. A click marks an edge.

    The points are cells or corners. The pen moves on once the mouse is more than half way.
    """

    def __init__(self, start: Place, left: bool, on_corners: bool) -> None:
        super().__init__(start, left)
        self.shift, self.mark = 0.5 if on_corners else 0, ""
        self.pen: Place | None = None

    def snapped(self, point: Place, towards: Place) -> Place:
        """The nearest point. A tie goes to the side that `towards` is on."""
        shift = self.shift
        r, c = (
            floor(at + shift + (0.49 if to < at else 0.5)) - shift
            for at, to in zip(point, towards, strict=True)
        )
        return r, c

    def pressed(self, game: Game) -> Iterator[Action]:
        shift = 0.5 if marks_of(game).pad.on_corners else 0
        yield Action("goto", nearest((self.start[0] + shift, self.start[1] + shift), game.extent))

    def dragged(self, game: Game, point: Place) -> Iterator[Action]:
        behind = 2 * self.start[0] - point[0], 2 * self.start[1] - point[1]
        pen, pad = self.pen or self.snapped(self.start, behind), marks_of(game).pad
        end, edges = self.snapped(point, pen), list[Place]()
        while pen != end:
            axis = abs(end[1] - pen[1]) > abs(end[0] - pen[0])
            by = 1 if end[axis] > pen[axis] else -1
            after = (pen[0], pen[1] + by) if axis else (pen[0] + by, pen[1])
            edges.append(middle(pen, after))
            pen = self.pen = after
        edges = [edge for edge in edges if edge in pad.on_edge]
        # One drag lays one bridge, since it may take any number of cells.
        is_single = pad.inputs.pens[-1].size > 1
        if not edges or (is_single and self.has_acted):
            return
        self.mark = self.mark or following(marks_of(game), pad.on_edge[edges[0]], not self.left)
        cell = nearest(pad.cursor_at(end), game.extent) if not is_single else game.cursor
        places = tuple(edges[:1] if is_single else edges)
        yield Action("stroke", cell, self.mark, places, self.has_acted)
        self.has_acted = True

    def released(self, game: Game) -> Iterator[Action]:
        pad, (r, c) = marks_of(game).pad, self.start
        if self.pen:
            return
        place = (r if r % 1 == 0.5 else round(r), c if c % 1 == 0.5 else round(c))
        if place in pad.on_edge:
            mark = following(marks_of(game), pad.on_edge[place], not self.left)
            yield Action("stroke", None, mark, (place,))
        elif place in pad.in_cell:
            yield Action("black" if self.left else "white")


class Boxing(Gesture):
    """A drag across cells walls in the rectangle that it spans."""

    def pressed(self, game: Game) -> Iterator[Action]:
        self.anchor = nearest(self.start, game.extent)
        yield Action("goto", self.anchor)

    def dragged(self, game: Game, point: Place) -> Iterator[Action]:
        self.has_acted |= point != self.start
        return super().dragged(game, point)

    def released(self, game: Game) -> Iterator[Action]:
        if self.has_acted and self.anchor:
            yield Action("box", None, "", (self.anchor,))


def gesture_for(game: Game, start: Place, left: bool) -> Gesture:
    if not isinstance(game, MarkingGame):
        return (Gesture if isinstance(game, RouteGame) else Tilting)(start, left)
    if Tool.WALL in (tools := game.pad.pens):
        on_border = 0.5 in (start[0] % 1, start[1] % 1)
        return Boxing(start, left) if left and not on_border else Tracing(start, left, on_border)
    if Tool.LINE in tools:
        return Tracing(start, left, game.pad.on_corners)
    return (Numbering if Tool.NUMBER in tools else Painting)(start, left)
