# cython: language_level=3
"""Groups of cells in flat arrays, so that a scope is stated and checked in bulk.

Group n of a `Network` is `target[first[n]:first[n + 1]]`. Cells count from 0 in reading order.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import cython
from cython import int as i32

from ....solvers.model.constraints import Network
from ...board.lattice import Lattice
from ...board.places import WAYS, Cell

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.memory import Ints, Memory
    from cython.cimports.gridwright.solvers.model.bulk import Counts
else:
    from ....solvers.engine.memory import Ints, Memory
    from ....solvers.model.bulk import Counts


@cython.cfunc
def as_network(groups: Counts) -> Network:
    starts = array("i")
    first = groups.grown(starts, groups.number + 1)
    for n in range(groups.number):
        first[n + 1] = groups.counts[3 * n]
    return Network(starts, groups.copied(groups.literals, groups.size))


def picked(groups: Network, numbers: Sequence[int]) -> Network:
    """Those of the groups that have these numbers."""
    found = Counts()
    first, item = found.held(groups.first), found.held(groups.target)
    n: i32
    for n in numbers:
        for at in range(first[n], first[n + 1]):
            found.add(item[at])
        found.close_clause()
    return as_network(found)


@lru_cache(64)
def windows(width: i32, height: i32, shapes: Sequence[Sequence[Cell]]) -> Network:
    """Each way to lay one of some shapes on a board. Their cells count from their top left."""
    found = Counts()
    for shape in shapes:
        steps = found.held(array("i", [r * width + c for r, c in shape]))
        size: i32 = len(shape)
        high: i32 = max([r for r, _ in shape])
        wide: i32 = max([c for _, c in shape])
        for top in range(height - high):
            for corner in range(top * width, top * width + width - wide):
                for at in range(size):
                    found.add(corner + steps[at])
                found.close_clause()
    return as_network(found)


def counts_of(
    groups: Network, literals: Sequence[int], lows: Sequence[int], highs: Sequence[int]
) -> Counts:
    """A count for each group, of the literals that its items have; 0 for one that has none.

    A high of -1 is no limit.
    """
    counts = Counts()
    first, item, literal = (
        counts.held(groups.first),
        counts.held(groups.target),
        counts.held(literals),
    )
    size: i32 = len(groups.first) - 1
    high: i32
    for n in range(size):
        for at in range(first[n], first[n + 1]):
            if literal[item[at]]:
                counts.add(literal[item[at]])
        high = highs[n]
        counts.close(lows[n], high if high >= 0 else counts.size - counts.begun)
    return counts


def totals_of(groups: Network, flags: bytes) -> list[int]:
    """How many of each group's items have their flag set."""
    memory, totals = Memory(), []
    first, item = memory.held(groups.first), memory.held(groups.target)
    size: i32 = len(groups.first) - 1
    for n in range(size):
        total: i32 = 0
        for at in range(first[n], first[n + 1]):
            flag: i32 = flags[item[at]]
            total += flag
        totals.append(total)
    return totals


def by_label(labels: Sequence[int]) -> Network:
    """The items that have each label from 0. One with a negative label is in no group."""
    memory, starts, targets = Memory(), array("i"), array("i")
    size: i32 = len(labels)
    groups: i32 = max(labels, default=-1) + 1
    label, first = memory.ints(size), memory.grown(starts, groups + 1)
    for at in range(size):
        label[at] = labels[at]
        if label[at] >= 0:
            first[label[at] + 1] += 1
    for n in range(groups):
        first[n + 1] += first[n]
    target, filled = memory.grown(targets, first[groups]), memory.ints(groups + 1)
    for at in range(size):
        if label[at] >= 0:
            target[first[label[at]] + filled[label[at]]] = at
            filled[label[at]] += 1
    return Network(starts, targets)


@cython.cfunc
def clear_cells(memory: Memory, clues: Sequence[object]) -> Ints:
    size: i32 = len(clues)
    is_clear = memory.ints(size)
    for cell in range(size):
        is_clear[cell] = clues[cell] is None
    return is_clear


@cython.cfunc
def run_start(is_clear: Ints, cell: i32, width: i32, down: i32) -> i32:
    stride = width if down else 1
    first: i32 = cell % width if down else cell - cell % width
    while cell > first and is_clear[cell - stride]:
        cell -= stride
    return cell


@cython.cfunc
def add_run(found: Counts, is_clear: Ints, start: i32, end: i32, stride: i32, but: i32) -> i32:
    while start < end and is_clear[start]:
        if start != but:
            found.add(start)
        start += stride
    return 0


def clear_runs(clues: Sequence[object], width: i32) -> Network:
    """Each run, across or down, of two cells or more with no clue."""
    found = Counts()
    is_clear = clear_cells(found, clues)
    size: i32 = len(clues)
    for cell in range(size):
        for down in range(2 * is_clear[cell]):
            if run_start(is_clear, cell, width, down) == cell:
                end = size if down else cell - cell % width + width
                add_run(found, is_clear, cell, end, width if down else 1, -1)
                if found.size - found.begun > 1:
                    found.close_clause()
                found.size = found.begun
    return as_network(found)


def clear_crosses(clues: Sequence[object], width: i32) -> Network:
    """For each cell with no clue, the cells of its two runs."""
    found = Counts()
    is_clear = clear_cells(found, clues)
    size: i32 = len(clues)
    for cell in range(size):
        if is_clear[cell]:
            row_end = cell - cell % width + width
            add_run(found, is_clear, run_start(is_clear, cell, width, 0), row_end, 1, cell)
            add_run(found, is_clear, run_start(is_clear, cell, width, 1), size, width, -1)
            found.close_clause()
    return as_network(found)


def alike_in_lines(lines: Network, clues: Sequence[object]) -> Network:
    """Each two cells or more of a line that have the same clue."""
    found = Counts()
    first, item = found.held(lines.first), found.held(lines.target)
    size: i32 = len(clues)
    names: dict[object, int] = {None: 0}
    name = found.ints(size)
    for cell in range(size):
        name[cell] = names.setdefault(clues[cell], len(names))
    times = found.ints(len(names))
    number: i32 = len(lines.first) - 1
    for line in range(number):
        for at in range(first[line], first[line + 1]):
            own = name[item[at]]
            times[own] += 1
            if own and times[own] == 2:
                for other in range(first[line], first[line + 1]):
                    if name[item[other]] == own:
                        found.add(item[other])
                found.close_clause()
        for at in range(first[line], first[line + 1]):
            times[name[item[at]]] = 0
    return as_network(found)


def over_two_walls(lines: Network, room_of: Sequence[int], inner: set) -> Network:  # type: ignore[type-arg]
    """Each shortest stretch of a line that crosses two walls. `inner` has pairs of cells."""
    found = Counts()
    first, item = found.held(lines.first), found.held(lines.target)
    number: i32 = len(lines.first) - 1
    for line in range(number):
        before: i32 = -1
        for at in range(first[line], first[line + 1] - 1):
            one, other = item[at], item[at + 1]
            if room_of[one] != room_of[other] or (inner and (one, other) in inner):
                if before >= 0:
                    for each in range(before, at + 2):
                        found.add(item[each])
                    found.close_clause()
                before = at
    return as_network(found)


def at_each_point(
    lines: Lattice, cells: Iterable[Cell], reach: i32, form_for: Callable[..., object]
) -> tuple[Counts, list[int]]:
    """Copies of some counts on the edges round each point, and where those of each end.

    `form_for` is given the room up, down, left and right, as far as the reach. Its counts number
    the edges from 1, outwards and in that order of the ways, with as many as the reach for each.
    """
    counts, ends = Counts(), []
    width: i32 = lines.width
    height: i32 = lines.height
    first: i32 = lines.before + 1
    edge = counts.ints(4 * reach + 1)
    r: i32
    c: i32
    for r, c in cells:
        east, south = first + r * (width - 1) + c, first + (width - 1) * height + r * width + c
        for n in range(reach):
            edge[1 + n], edge[1 + reach + n] = south - (n + 1) * width, south + n * width
            edge[1 + 2 * reach + n], edge[1 + 3 * reach + n] = east - n - 1, east + n
        down, right = min(height - 1 - r, reach), min(width - 1 - c, reach)
        form = cython.cast(Counts, form_for(min(r, reach), down, min(c, reach), right))
        for n in range(form.number):
            for at in range(form.counts[3 * n - 3] if n else 0, form.counts[3 * n]):
                name = form.literals[at]
                counts.add(edge[name] if name > 0 else -edge[-name])
            counts.close(form.counts[3 * n + 1], form.counts[3 * n + 2])
        ends.append(counts.number)
    return counts, ends


def rays(starts: Iterable[tuple[Cell, str]], width: i32, height: i32) -> Network:
    """For each cell and way, the cells from there to the edge."""
    found = Counts()
    r: i32
    c: i32
    down: i32
    across: i32
    for (r, c), way in starts:
        down, across = WAYS[way]
        while 0 <= r + down < height and 0 <= c + across < width:
            r, c = r + down, c + across
            found.add(r * width + c)
        found.close_clause()
    return as_network(found)
