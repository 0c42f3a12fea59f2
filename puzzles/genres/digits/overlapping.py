"""Sudoku of several grids, each given by its top left cell."""

from itertools import product

from gridwright.parts import Digits, Family, Figure, Givens, GridSketch, InGrids

GIVENS = Givens(black=True, figure=Figure.VOID)


def chequered(rows: int, columns: int) -> InGrids:
    """Samurai's pattern: each grid shares a corner box with its neighbours."""
    places = product(range(rows), range(columns))
    return InGrids(*((1 + 6 * r, 1 + 6 * c) for r, c in places if (r + c) % 2 == 0))


class Gattai(Family):
    """Its text lists the grids."""

    name, title = "gattai", "Overlapping Sudoku"
    group, heading = "gattai", "Overlapping Sudoku"
    most_cells = 63 * 63
    answer = Digits(most=9)
    rules = InGrids(), GIVENS

    # How it is graded and generated.
    supposing = 2, 4
    supposes_from = "expert"
    sketch = GridSketch

    def __init_subclass__(cls) -> None:
        cls.example, cls.sketch = cls.rules[0].example(cls.name), GridSketch.of(cls.rules[0])

    example = rules[0].example(name)


class Samurai(Gattai):
    name, title = "samurai", "Samurai Sudoku"
    rules = chequered(3, 3), GIVENS


class Windmill(Gattai):
    name, title = "windmill", "Windmill Sudoku"
    rules = InGrids((1, 4), (4, 13), (7, 7), (10, 1), (13, 10)), GIVENS


class Butterfly(Gattai):
    name, title = "butterfly", "Butterfly Sudoku"
    rules = InGrids((1, 1), (1, 4), (4, 1), (4, 4)), GIVENS


class Sohei(Gattai):
    name, title = "sohei", "Sohei Sudoku"
    rules = InGrids((1, 7), (7, 1), (7, 13), (13, 7)), GIVENS


class Gattai8(Gattai):
    name, title = "gattai8", "Gattai-8 Sudoku"
    rules = chequered(3, 5), GIVENS


class Shogun(Gattai):
    name, title = "shogun", "Shogun Sudoku"
    rules = chequered(3, 7), GIVENS


class Sumo(Gattai):
    name, title = "sumo", "Sumo Sudoku"
    rules = chequered(5, 5), GIVENS
