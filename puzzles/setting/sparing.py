"""Works a finished draft down to as few clues as print has, where none can just be dropped."""

from .drawings.sketch import Sketch, clues_in
from .revising import Reviser

# For each cell: the changes that are tried in all, with no clue saved, before it gives up.
PATIENCE = 12
# The cells of all the drafts that it may read, so that a large board does not take minutes.
MOST_CELLS_READ = 150_000
# A change that saves a clue may leave logic stuck. So many more are tried, to mend that.
MENDING_TRIES = 30


def spared(sketch: Sketch, reviser: Reviser) -> Sketch:
    if (most := sketch.clues_in_print()) is None:
        return sketch
    sketch.most_clues, chance, idle = most, reviser.chance, 0
    cells = len(sketch.cells)
    last_read = reviser.reads + MOST_CELLS_READ // cells
    while (count := clues_in(sketch.frame)) > most:
        if idle > PATIENCE * cells or reviser.reads > last_read:
            break
        near = sketch.pick([place for place, clue in sketch.frame.items() if clue])
        other, idle = sketch.changed(near, chance), idle + 1
        if other and clues_in(other.frame) < count:
            other, idle = reviser.finished(other, MENDING_TRIES), idle + MENDING_TRIES
            sketch, idle = (other, 0) if other else (sketch, idle)
    return sketch
