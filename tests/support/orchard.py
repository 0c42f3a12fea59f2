"""An outside genre whose figures are all its own."""

from gridwright import Family
from gridwright.parts import (
    Cells,
    Dot,
    Edges,
    Figure,
    Glyph,
    Marks,
    Polygon,
    Role,
    Rule,
    Stroke,
    Things,
    caption,
)

MOON = Figure("moon", "M", "☽", [Dot(0, 0, 0.35, 31), Dot(0.15, -0.05, 0.28, 255)])
ROCK = Figure("rock", "R", "⬟", [Polygon([(-0.4, 0.3), (0, -0.4), (0.4, 0.3)], 201)], blocks=True)
GATE = Figure("gate", "g", "◊", [Polygon([(-0.2, 0), (0, -0.2), (0.2, 0), (0, 0.2)], 181)])
VINE = Figure("vine", "~s", "≈§", lambda spot: [Stroke(spot.path, 0.2, 211)], role=Role.LINK)


class MoonsOffRocks(Rule):
    name, sentence = "moon", "Put a moon in each cell of the last column that has no rock."

    def wanted(self, puzzle):
        return {(r, puzzle.width - 1) for r in range(puzzle.height)} - set(puzzle.clues)

    def constrain(self, puzzle, model, moons):
        for cell in puzzle.cells:
            literal = moons[cell] if cell in self.wanted(puzzle) else -moons[cell]
            model.clause([literal], self.name, cell)

    def faults(self, puzzle, moons):
        return ([cell] for cell in self.wanted(puzzle) ^ set(moons))

    def glyphs(self, puzzle):
        yield Glyph.through(VINE, [(1, 0), (2, 0), (2, 1), (1, 2)])
        yield caption(len(self.wanted(puzzle)), MOON)


class Orchard(Family):
    name = "orchard"
    layers = Cells(Marks({"r": ROCK})), Edges(Marks({"g": GATE}))
    answer = Things(MOON)
    rules = (MoonsOffRocks,)
    example = "orchard\n3 4\n- - - r\n- - - -\n- - - -\ng - -\n- - -\n- - -\n- - - -\n- - - -"
