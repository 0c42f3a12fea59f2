"""Finds the kind of one puzzle's text, and reads it as that."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, takewhile

from ...solvers.problem import Problem
from ..board.board import Board
from ..board.entry import Entry
from ..board.rows import Line, LineError
from ..catalogue import BUILT_IN, EVERYDAY, bare, kind_called, near_misses
from ..family import Family, family_of
from ..guessing.sheet import Sheet, is_prose
from ..kinds import SUDOKU, find_family, unknown
from .boards import Found, boards_of

# A title that is one of these names a kind that we lack, and must not pass for a mere title.
OTHER_GENRES = frozenset("chocobanana firefly kurochute mochikoro slalom stostone yajikazu".split())
# These words in a Sudoku's title stand for a rule that its grid does not show.
VARIANT = re.compile(
    r"(?i)\b(sudoku[- ]?x|x[- ]sudoku|windoku|(diagonal|hyper|anti[- ]?k\w+|non[- ]?consecutive)"
    r"[- ]?sudoku)\b"
)
STAR_BATTLE = "starbattle"
STARS = re.compile(r"(?i)\b([1-9])[- ]?(stars?\b|[★☆⭐])")


@cache
def telling_titles() -> dict[str, str]:
    titles = {kind: each.title.lower() for kind, each in BUILT_IN.items()}
    return {kind: title for kind, title in titles.items() if bare(title) not in EVERYDAY}


def titles_in(text: str, before: str = r"\b") -> list[str]:
    """The kinds that some words speak of."""
    text = text.lower()
    titles = telling_titles().items() if text else ()
    return [
        kind for kind, title in titles if title in text and re.search(rf"{before}{title}\b", text)
    ]


def titled_kind(sheet: Sheet) -> str | None:
    """The one kind that the words above a grid speak of; of two such, the longer name."""
    lines = [line.text for line in takewhile(is_prose, islice(sheet.each_line(), 3))]
    words = " ".join(lines)
    if variant := VARIANT.search(words):
        advice = f"give --kind {SUDOKU} with that rule, as in {SUDOKU}+diagonal, or without it"
        raise LineError(sheet.line, f"{variant[0]!r} has a rule that we would miss; {advice}")
    name = re.sub(r"[\s\d#,]+$", "", "".join(lines[:1]).strip().lower())
    if bare(name) not in EVERYDAY and (kind := kind_called(name)):
        return kind
    kinds = titles_in(words)
    titles = {BUILT_IN[each].title for each in kinds}
    kinds = [each for each in kinds if sum(BUILT_IN[each].title in t for t in titles) == 1]
    if not kinds and name in OTHER_GENRES:
        raise LineError(sheet.line, unknown(name))
    return kinds[0] if len(kinds) == 1 else None


def entries_from(sheet: Sheet, family: Family | None, asked: Family | None) -> Iterator[Entry]:
    sheet.line = sheet.line or next(sheet.each_line(), Line(1, "")).number
    require_kind(family.name if family else None, asked, sheet.line)
    if family:
        return iter([entry(*found, asked, True) for found in list(known_boards(family, sheet))])
    if kind := titled_kind(sheet):
        try:
            return entries_from(sheet, find_family(kind), None)
        except LineError as error:
            advice = f"the title names {kind}, so for another kind give --kind"
            raise LineError(error.line, f"{error}; {advice}") from None
    from .unnamed import guessed

    return (entry(*found, None, False) for found in guessed(sheet))


def known_boards(family: Family, sheet: Sheet) -> Iterator[Found]:
    if family.name != SUDOKU or family.is_outside:
        return boards_of(family, sheet)
    from .sudoku import sudokus_in

    return sudokus_in(sheet)


def require_kind(kind: str | None, asked: Family | None, line: int) -> None:
    """A kind with a rule added is still of the kind asked for."""
    if asked and not f"{kind}+".startswith(f"{asked.name}+"):
        raise LineError(
            line, f"this puzzle says that it is {kind}, but the kind asked for is {asked.name}"
        )


def with_stars(puzzle: Problem, stars: int) -> Problem:
    """A Star Battle may have its number apart from its grid. For another kind, it is a rating."""
    if isinstance(puzzle, Board) and puzzle.kind == STAR_BATTLE and puzzle.number == 1 < stars:
        return puzzle.with_layers(number=(stars,))
    return puzzle


def missing_blocks(puzzle: Board) -> Iterator[str]:
    from ..rules.variants.listing import Listing

    for rule in puzzle.family.rules_of(Listing):
        if rule.needs_clues and not rule.listed(puzzle):
            yield f"the kind has {rule.name}, but there is no block of its clues"


def entry(puzzle: Problem, sheet: Sheet, asked: Family | None, certain: bool) -> Entry:
    require_kind(puzzle.kind, asked, sheet.line)
    reading = family_of(puzzle).reading(puzzle, sheet.marks)
    if stars := sheet.title and not sheet.is_named and STARS.search(sheet.title):
        plain, puzzle = puzzle, with_stars(puzzle, int(stars[1]))
        if puzzle != plain:
            sheet.remarks.append(f"line {sheet.line}: {stars[0]!r} is read as the stars in a row")
    if size := sheet.title and re.search(r"\b([0-9]{1,4}) ?[x×] ?([0-9]{1,4})\b", sheet.title):
        sides = [getattr(puzzle, side, 0) for side in ("width", "height")]
        if all(sides) and sorted(map(int, size.groups())) != sorted(sides):
            cause = f"the title says {size[0]}, but the grid is {sides[0]}x{sides[1]}"
            sheet.remarks.append(f"line {sheet.line}: {cause}")
    if not certain:
        if not any("--kind" in remark for remark in sheet.remarks):
            reading += "; no kind was named, so if that is wrong, give one with --kind"
        if puzzle.kind != SUDOKU and re.fullmatch("[a-z]+", sheet.title):
            near = "".join(f", if you mean {kind}" for kind in near_misses(sheet.title)[:1])
            sheet.remarks.append(
                f"line {sheet.line}: {sheet.title!r} is no kind, so it is read as the title of a "
                f"{puzzle.kind} puzzle; name the kind with --kind{near}"
            )
    if isinstance(puzzle, Board) and puzzle.family.added:
        sheet.remarks += (f"line {sheet.line}: {remark}" for remark in missing_blocks(puzzle))
    remarks, sheet.remarks = tuple(sheet.remarks), []
    return Entry(
        puzzle=puzzle, title=sheet.title, remarks=remarks, reading=reading, claimed=sheet.claimed
    )
