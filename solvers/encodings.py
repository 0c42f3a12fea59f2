"""A puzzle as a DIMACS or OPB file, for other people's solvers."""

from collections.abc import Iterator
from itertools import chain

from .cnf import ENCODINGS, Clause, PositionEncoding, Variables, clue_sums, exactly
from .errors import InputError
from .problems import Mosaic, PathPuzzle, Problem

MOST_POSITION_CELLS = 1000


def mosaic_clauses(puzzle: Mosaic, encoding: str, pool: Variables) -> Iterator[Clause]:
    if encoding not in ENCODINGS:
        raise InputError(f"the encoding is one of {', '.join(ENCODINGS)}, not {encoding!r}")
    sums = clue_sums(puzzle)
    return chain.from_iterable(exactly(total, block, encoding, pool) for _, total, block in sums)


def positions(puzzle: PathPuzzle) -> PositionEncoding:
    if len(puzzle.cells) > MOST_POSITION_CELLS:
        raise InputError(f"the board is over the limit of {MOST_POSITION_CELLS:,} cells to encode")
    return PositionEncoding(puzzle)


def legend(puzzle: Problem) -> list[str]:
    if isinstance(puzzle, Mosaic):
        return [f"variable {puzzle.width} * row + column + 1 is true if that cell is black, from 0"]
    return [
        f"variable {len(positions(puzzle).sides[0])} * step + k is true if that step, from 0,",
        "is on the k-th open cell of its chessboard colour, from 1 in reading order",
    ]


def clause_line(clause: Clause) -> str:
    return " ".join(map(str, [*clause, 0]))


def as_dimacs(puzzle: Problem, encoding: str) -> str:
    if isinstance(puzzle, Mosaic):
        pool = Variables(puzzle.width * puzzle.height)
        clauses = mosaic_clauses(puzzle, encoding, pool)
    else:
        table = positions(puzzle)
        pool, clauses = table.pool, table.clauses()
    lines = list(map(clause_line, clauses))
    header = [*(f"c {line}" for line in legend(puzzle)), f"p cnf {pool.top} {len(lines)}"]
    return "\n".join([*header, *lines, ""])


def as_opb(puzzle: Problem) -> str:
    if isinstance(puzzle, Mosaic):
        variables = puzzle.width * puzzle.height
        lines = [
            "".join(f"+1 x{v} " for v in block) + f"= {total} ;"
            for _, total, block in clue_sums(puzzle)
        ]
    else:
        table = positions(puzzle)
        lines = [
            "".join(f"{'+' if v > 0 else '-'}1 x{abs(v)} " for v in clause)
            + f">= {1 - sum(v < 0 for v in clause)} ;"
            for clause in table.clauses()
        ]
        variables = table.pool.top
    header = [f"#variable= {variables} #constraint= {len(lines)}", *legend(puzzle)]
    return "\n".join([*(f"* {line}" for line in header), *lines, ""])
