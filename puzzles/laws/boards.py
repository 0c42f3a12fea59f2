"""Boards to try the laws on: a family's example, changed a token at a time. No genre is known."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from ...solvers.errors import GridwrightError, InputError
from ...solvers.jobs import count
from ..board.board import CAGES, NUMBER, ROOMS, Board, Puzzle
from ..board.layout import renumbered
from ..board.places import cells_of
from ..examples import example_for
from ..family import Family
from ..formats.reading import parse_entries

MOST_ANSWERS, TRIES_A_BOARD, LONGEST_WALK = 40, 60, 25


def read(family: Family, lines: list[str]) -> Puzzle | None:
    with suppress(InputError):
        (entry, *others) = parse_entries("\n".join(lines), "a trial", family)
        return None if others or entry.remarks else entry.puzzle
    return None


def tokens_of(puzzle: Puzzle) -> tuple[list[str], list[list[str]], str]:
    """The lines that stay, the tokens of the others, and what joins those."""
    lines = str(puzzle).split("\n")
    if puzzle.family.layout.is_packed or puzzle.family.is_planning:
        return lines[:1], list(map(list, lines[1:])), ""
    return lines[:2], [line.split() for line in lines[2:]], " "


def changed(puzzle: Puzzle, chance: Random) -> Puzzle | None:
    """None if the text then makes no puzzle."""
    if not chance.randrange(12):
        return chance.choice([None, *cropped(puzzle)])
    heading, rows, joint = tokens_of(puzzle)
    places = [(r, c) for r, row in enumerate(rows) for c in range(len(row))]
    if not places:
        return None
    clues = [(r, c) for r, c in places if rows[r][c] not in "-. "] or places
    (r, c), (y, x) = chance.choice(chance.choice([places, clues])), chance.choice(places)
    own, near = rows[r][c], [(a, b) for a, b in places if abs(a - r) + abs(b - c) == 1] or places
    match chance.randrange(7):
        case 0 | 1:
            rows[r][c] = chance.choice("--?" if joint else ". ")
        case 2:
            rows[r][c], rows[y][x] = rows[y][x], own
        case 3:
            rows[r][c] = rows[y][x]
        case 4:
            y, x = chance.choice(near)
            rows[r][c], rows[y][x] = rows[y][x], chance.choice([own, rows[y][x]])
        case 5:
            rows[r], rows[y] = rows[y], rows[r]
        case _:
            digits = own[: len(own) - len(own.lstrip("0123456789"))]
            number = max(int(digits or 1) + chance.choice([-1, 1]), 0)
            rows[r][c] = f"{number}{own[len(digits) :]}" if digits else str(number)
    return read(puzzle.family, heading + list(map(joint.join, rows)))


def cropped(puzzle: Puzzle) -> Iterator[Puzzle]:
    """The board without its last row, its last column, or both."""
    family = puzzle.family
    for down, across in ((1, 1), (1, 0), (0, 1)):
        if isinstance(puzzle, Board) and puzzle.width > across and puzzle.height > down:
            width, height = puzzle.width - across, puzzle.height - down
            kept = [r * puzzle.width + c for r, c in cells_of(width, height)]
            layers = {
                name: tuple(map(puzzle.clues_of(name).get, places))
                for name, places in family.layout.places(width, height).items()
            }
            for name in filter(family.layout.has, (ROOMS, CAGES)):
                layers[name] = renumbered(puzzle.layers[name][at] for at in kept)
            if family.layout.after_kind:
                layers[NUMBER] = puzzle.numbers
            lines = str(family.blank(width, height).with_layers(**layers)).split("\n")
        elif family.layout.is_packed:
            kind, *rows = str(puzzle).split("\n")
            lines = [kind, *(row[: len(row) - across] for row in rows[: len(rows) - down])]
        else:
            continue
        if smaller := read(family, lines):
            yield smaller


def simpler(puzzle: Puzzle) -> Iterator[Puzzle]:
    """Boards that are smaller, or have a clue less."""
    yield from cropped(puzzle)
    heading, rows, joint = tokens_of(puzzle)
    blank = "-" if joint else "."
    for r, c in ((r, c) for r, row in enumerate(rows) for c, t in enumerate(row) if t != blank):
        lines = list(map(joint.join, rows))
        lines[r] = joint.join([*rows[r][:c], blank, *rows[r][c + 1 :]])
        if (fewer := read(puzzle.family, heading + lines)) and fewer != puzzle:
            yield fewer


def answers_up_to(puzzle: Puzzle, most: int) -> int:
    """A board on which counting goes wrong is the very kind that is wanted."""
    try:
        result = count(puzzle, "propagation", limit=most + 1, timeout=1)
    except GridwrightError:
        return 1
    return result.count if result.exact else most + 1


def trial_boards(family: Family, each: int, seed: str = "laws") -> list[Puzzle]:
    """The example, and so many boards each with several answers, with one, and with none."""
    chance, example = Random(f"{family.name} {seed}"), example_for(family, True)
    assert example
    boards, sorts, here = {example: None}, Counter[int](), example
    for turn in range(1, 3 * each * TRIES_A_BOARD):
        if turn % LONGEST_WALK == 0:
            here = example
        if (there := changed(here, chance)) is None or there in boards:
            continue
        answers = answers_up_to(there, MOST_ANSWERS)
        if answers <= MOST_ANSWERS:
            # Boards of one walk are much alike, so most are passed over.
            if sorts[sort := min(answers, 2)] < each and not chance.randrange(6 - 2 * sort):
                boards[there], sorts[sort] = None, sorts[sort] + 1
            here = there if answers else here
        if sorts.total() == 3 * each:
            break
    return list(boards)
