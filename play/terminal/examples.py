"""Each family's example, solved, to stand beside its rules."""

from functools import cache, lru_cache

from ...puzzles.family import Family
from ...solvers.errors import GridwrightError
from ...solvers.registry import find_backend
from ..games.choosing import begin
from ..games.faces import Line, Look
from ..games.looks import look_of
from ..games.marking import MarkingGame
from .tiler import NOWHERE, Tiler
from .view import compact_views, grid_views


@cache
def solved_look(family: Family) -> Look | None:
    try:
        puzzle = family.specimen()
        game = puzzle and begin(puzzle, find_backend("auto")).answered()
    except GridwrightError:
        return None
    if isinstance(game, MarkingGame):
        return look_of(game.marks, game.cursor, None, with_clues=True)
    return game.look(False) if game else None


@lru_cache(64)
def example(family: Family, width: int, height: int) -> list[Line]:
    """Nothing, if it does not fit."""
    if height < 4 or not (look := solved_look(family)):
        return []
    views = grid_views(look)[-1:] + ([] if look.is_ruled else compact_views(look))
    rows, columns = range(look.drawing.height), range(look.drawing.width)
    for view in (each._replace(rows=rows, columns=columns, is_numbered=False) for each in views):
        if view.whole[0] <= width and view.whole[1] <= height:
            return list(Tiler(view, None, NOWHERE).lines())
    return []
