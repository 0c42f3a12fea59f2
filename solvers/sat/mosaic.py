"""Mosaic on a SAT engine: a variable a cell, and a cardinality constraint a clue."""

from collections.abc import Sequence

from ..cnf import Variables, clue_sums, exactly, other_picture, picture_from
from ..interface import Solutions
from ..problems import Mosaic, Picture
from .engine import Engine


def pictures(puzzle: Mosaic, engine: Engine, encoding: str) -> Solutions:
    pool = Variables(puzzle.width * puzzle.height)
    for _, total, block in engine.run.watch(clue_sums(puzzle)):
        if encoding == "native" and 0 < total < len(block):
            engine.solver.add_atmost(block, total)
            engine.solver.add_atmost([-v for v in block], len(block) - total)
        else:
            engine.add(exactly(total, block, encoding, pool))
    engine.built()
    while (true := engine.model()) is not None:
        picture = picture_from(puzzle, true)
        yield picture
        engine.add([other_picture(picture)])


def needed_clues(
    puzzle: Mosaic, answer: Picture, order: Sequence[int], engine: Engine, encoding: str
) -> list[int]:
    """One session, with a selector for each clue."""
    pool = Variables(puzzle.width * puzzle.height)
    selector, blocks = {}, {}
    for place, total, block in engine.run.watch(clue_sums(puzzle)):
        (selector[place],), blocks[place] = pool.new(1), block
        engine.add([-selector[place], *clause] for clause in exactly(total, block, encoding, pool))
    changed = other_picture(answer)
    engine.solver.set_phases([-literal for literal in changed])
    kept = []
    for turn, place in enumerate(order):
        # A second answer must break this clue, so it differs from ours inside the block.
        (asking,) = pool.new(1)
        engine.add([[-asking, *(changed[v - 1] for v in blocks[place])]])
        later = [selector[other] for other in order[turn + 1 :]]
        needed = engine.model([*later, asking]) is not None
        engine.add([[-asking], [selector[place] if needed else -selector[place]]])
        if needed:
            kept.append(place)
    return kept
