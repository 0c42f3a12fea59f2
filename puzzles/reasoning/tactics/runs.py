"""What the runs of one line show, going by how far each can slide.

A line's marks are a text, with # for a shaded cell, a dot for an unshaded one, and ? for the rest.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ....solvers.model.constraints import Tag
from ...basics.plain_text import listed
from ...board.grids import lines
from ...board.tokens import UNTOLD, Runs
from ...rules.shading.runs import RunLengths
from .tactic import EASY, MEDIUM, Finding, Scanning

ORDINALS = "first second third fourth fifth sixth seventh eighth ninth".split()
AS_MARKS = bytes.maketrans(b"\0\1\2", b"?#.")


class Line(NamedTuple):
    tag: Tag
    runs: tuple[int, ...]
    variables: range


class Move(NamedTuple):
    technique: str
    shaded: Iterable[int]
    unshaded: Iterable[int]
    why: str


@lru_cache(2**14)
def earliest(runs: tuple[int, ...], marks: str) -> list[int]:
    """Where each run begins, when all lie as far to the start as the marks allow."""
    barred, starts = set[tuple[int, int]](), list[int]()

    def lay(run: int, first: int) -> bool:
        if run == len(runs):
            return "#" not in marks[first:]
        last = marks.find("#", first)
        for at in range(first, min(last if last >= 0 else len(marks), len(marks) - need[run]) + 1):
            if (run, at) in barred:
                break
            barred.add((run, at))
            end = at + runs[run]
            if "." not in marks[at:end] and marks[end : end + 1] != "#" and lay(run + 1, end + 1):
                starts.append(at)
                return True
        return False

    need = [sum(runs[n:]) + len(runs) - n - 1 for n in range(len(runs))]
    lay(0, 0)
    return starts[::-1]


def ranges(runs: tuple[int, ...], marks: str) -> list[range]:
    """The cells within which each run lies."""
    ends = [len(marks) - at for at in reversed(earliest(runs[::-1], marks[::-1]))]
    return list(map(range, earliest(runs, marks), ends))


def slid(size: int, marks: str, first: int, step: int) -> int:
    """The nearest start from which a run covers no unshaded cell, and touches no shaded one."""
    while "." in marks[first : first + size] or "#" in (
        marks[first - 1 : first],
        marks[first + size : first + size + 1],
    ):
        first += step
    return first


@lru_cache(2**14)
def plain_ranges(runs: tuple[int, ...], marks: str) -> list[range]:
    """The same as a beginner sees it, who tells which run a cell is in only from a line's ends."""
    lows, highs, last = [0] * len(runs), [len(marks) - size for size in runs], len(runs) - 1
    before: list[int] = []
    while before != (before := lows + highs):
        for at, size in enumerate(runs):
            free = lows[at - 1] + runs[at - 1] + 1 if at else 0
            lows[at] = slid(size, marks, max(lows[at], free), 1)
            if lows[:at] == highs[:at] and (shaded := marks.find("#", free)) >= 0:
                highs[at] = min(highs[at], shaded)
        for at, size in reversed(list(enumerate(runs))):
            free = highs[at + 1] - 1 if at < last else len(marks)
            highs[at] = slid(size, marks, min(highs[at], free - size), -1)
            if lows[at + 1 :] == highs[at + 1 :]:
                lows[at] = max(lows[at], marks.rfind("#", 0, free) - size + 1)
    return [range(low, high + size) for low, high, size in zip(lows, highs, runs, strict=True)]


def run_name(runs: Sequence[int], at: int) -> str:
    if runs.count(runs[at]) == 1:
        return f"the {runs[at]}"
    turn = runs[:at].count(runs[at])
    return f"the {ORDINALS[turn]} {runs[at]}" if ORDINALS[turn:] else f"run {at + 1}, a {runs[at]},"


def span(cells: range) -> str:
    return f"cells {cells.start + 1} to {cells.stop}" if cells[1:] else f"cell {cells.stop}"


def overlaps(runs: tuple[int, ...], marks: str, reach: list[range]) -> Iterator[Move]:
    for at, (size, within) in enumerate(zip(runs, reach, strict=True)):
        sure, name = range(within.stop - size, within.start + size), run_name(runs, at)
        ends = [within.start - 1, within.stop] if len(within) == size else []
        seen = marks[sure.start : max(sure.stop, 0)]
        if "?" in seen:
            technique = "edge" if "#" in seen else "overlap"
            where = "fills" if ends else "lies within"
            yield Move(technique, sure, ends, f"{name} {where} {span(within)}")
        elif ends:
            yield Move("finished run", (), ends, f"{name} is finished, in {span(within)}")


def gaps(runs: tuple[int, ...], marks: str, reach: list[range]) -> Iterator[Move]:
    edges = [0, *(end for within in reach for end in (within.start, within.stop)), len(marks)]
    for at, free in enumerate(map(range, edges[::2], edges[1::2])):
        if marks.count("#") == sum(runs):
            yield Move("finished line", (), range(len(marks)), "nothing more is shaded")
            return
        names = [run_name(runs, n) for n in (at - 1, at) if 0 <= n < len(runs)]
        why = f"neither {' nor '.join(names)} can" if names[1:] else f"{names[0]} cannot"
        yield Move("out of reach", (), free, f"{why} reach {span(free)}")
    for gap in (range(*found.span()) for found in re.finditer(r"(?<![^.])\?+(?![^.])", marks)):
        near = [n for n, own in enumerate(reach) if own.start < gap.stop and gap.start < own.stop]
        if near and all(runs[n] > len(gap) for n in near):
            any_of = listed([run_name(runs, n) for n in near], "or")
            why = f"the gap in {span(gap)} is too small for {any_of}"
            yield Move("gap too small", (), gap, why)


def owners(runs: tuple[int, ...], reach: list[range], block: range) -> list[int]:
    """The runs that a block of shaded cells could be part of."""
    covering = (
        n for n, own in enumerate(reach) if own.start <= block.start and block.stop <= own.stop
    )
    return [n for n in covering if runs[n] >= len(block)]


def splits(runs: tuple[int, ...], marks: str, reach: list[range]) -> Iterator[Move]:
    for found in re.finditer(r"(?<!#)(?=(#*)\?(#*))", marks):
        block, cell = range(found.start(), found.end(2)), found.end(1)
        near = [n for n, own in enumerate(reach) if cell in own]
        if near and len(block) > 1 and not owners(runs, reach, block):
            longest = max(near, key=runs.__getitem__)
            why = f"to shade cell {cell + 1} would make {len(block)} together, "
            name = run_name(runs, longest)
            why += f"more than {name}" if runs[longest] < len(block) else f"which {name} cannot be"
            yield Move("splitting", (), [cell], why)


def shortest(runs: tuple[int, ...], marks: str, reach: list[range]) -> Iterator[Move]:
    """Whichever run a block is, it is so long at least, and an edge pushes it the other way."""
    for block in (range(*found.span()) for found in re.finditer("#+", marks)):
        near = owners(runs, reach, block)
        least, most = min(runs[n] for n in near), max(runs[n] for n in near)
        first, end = marks.rfind(".", 0, block.start) + 1, (marks + ".").find(".", block.stop)
        sure = range(min(block.start, end - least), max(block.stop, first + least))
        ends = [sure.start - 1, sure.stop] if len(sure) == most else []
        names = listed([run_name(runs, n) for n in near], "or")
        length = f"just {least}" if least == most else f"at least {least}"
        why = f"the run through {span(block)} is {names}, and {length} long"
        yield Move("whichever run it is", sure, ends, why)


class SlidingRuns(Scanning[Line]):
    name, grade, depth = "overlap", EASY, 0.0
    kinds: tuple[str, ...] = (
        "edge",
        "finished run",
        "finished line",
        "out of reach",
        "gap too small",
    )
    lead, most_moves = "", 3

    @classmethod
    def moves(cls, runs: tuple[int, ...], marks: str) -> Iterator[Move]:
        reach = plain_ranges(runs, marks)
        return chain(overlaps(runs, marks, reach), gaps(runs, marks, reach))

    def sites(self) -> Iterator[tuple[Line, Sequence[int]]]:
        puzzle, every = self.puzzle, lines(self.puzzle.width, self.puzzle.height)
        for rule in self.family.rules_of(RunLengths):
            for (r, c), runs in rule.told(puzzle).items():
                variables = every[r if c < 0 else puzzle.height + c]
                if UNTOLD not in runs:
                    yield Line(Tag(rule.name, ((r, c),)), runs, variables), variables

    @classmethod
    @lru_cache(2**15)
    def steps(cls, runs: tuple[int, ...], marks: str) -> list[tuple[str, list[int], str]]:
        """A line's moves of one technique make one step. Its cells count from 1, as literals do."""
        found: dict[str, tuple[dict[int, None], list[str]]] = {}
        for technique, shaded, unshaded, why in cls.moves(runs, marks):
            cells = [n + 1 for n in shaded if marks[n] == "?"]
            cells += [-n - 1 for n in unshaded if n >= 0 and marks[n : n + 1] == "?"]
            if cells:
                settled, whys = found.setdefault(technique, ({}, []))
                if len(whys) < cls.most_moves:
                    settled.update(dict.fromkeys(cells))
                    whys.append(why)
        opening = f"({Runs().write(runs)}), {cls.lead}"
        return [(t, [*cells], opening + ", and ".join(whys)) for t, (cells, whys) in found.items()]

    def at(self, line: Line) -> Iterator[Finding]:
        tag, runs, own = line
        marks = self.scene.values[own.start : own.stop : own.step].translate(AS_MARKS).decode()
        for technique, cells, words in self.steps(runs, marks):
            literals = tuple([own[n - 1] if n > 0 else -own[-n - 1] for n in cells])
            why = f"in {self.puzzle.line_name(tag.places[0])} {words}; so"
            yield Finding((tag,), literals, why, technique=technique, toil=-len(cells))


class Joining(SlidingRuns):
    """Only one run can be the shaded cells in the middle of a line, so it joins or extends them."""

    name, grade, depth, kinds = "joining", MEDIUM, 1.0, ("telling the runs apart",)
    lead, most_moves = "for every shaded cell to be in a run, ", 1

    @classmethod
    def moves(cls, runs: tuple[int, ...], marks: str) -> Iterator[Move]:
        reach = ranges(runs, marks)
        for _, shaded, unshaded, why in chain(
            overlaps(runs, marks, reach), gaps(runs, marks, reach)
        ):
            is_join = re.search(r"#\?+#", "".join(marks[n] for n in shaded))
            yield Move(cls.name if is_join else cls.kinds[0], shaded, unshaded, why)


class Splitting(SlidingRuns):
    name, grade, depth, kinds = "splitting", MEDIUM, 1.4, ()

    @classmethod
    def moves(cls, runs: tuple[int, ...], marks: str) -> Iterator[Move]:
        return splits(runs, marks, ranges(runs, marks))


class WhicheverRun(Splitting):
    name, depth = "whichever run it is", 1.8

    @classmethod
    def moves(cls, runs: tuple[int, ...], marks: str) -> Iterator[Move]:
        return shortest(runs, marks, ranges(runs, marks))


TACTICS = SlidingRuns, Joining, Splitting, WhicheverRun
