"""Steps in plain words. Cells are written (row, column), from 1."""

from collections.abc import Container

from ...board import Cell
from ...plain_text import cell_name, named, plural
from . import Mosaic
from .steps import Step


def colouring(step: Step) -> str:
    return ", and ".join(
        f"{named(cells)} {'is' if len(cells) == 1 else 'are'} {colour}"
        for cells, colour in ((step.black, "black"), (step.white, "white"))
        if cells
    )


def in_words(puzzle: Mosaic, step: Step, black: Container[Cell]) -> str:
    """`black` holds the cells known to be black before the step."""

    def clue(cell: Cell) -> str:
        return f"{puzzle.clues[cell]} at {cell_name(cell)}"

    def short(cell: Cell) -> str:
        return f"the {puzzle.clues[cell]} at {named([cell])}"

    def lacking(cell: Cell) -> int:
        return puzzle.clues[cell] - sum(near in black for near in puzzle.block(cell))

    first = step.clues[0]
    if step.rule == "single" and step.white:
        state = "has all its black cells" if puzzle.clues[first] else "allows no black cell"
        return f"The {clue(first)} {state}, so {colouring(step)}."
    if step.rule == "single":
        return (
            f"The {clue(first)} lacks {plural(lacking(first), 'black cell')} and has just "
            f"{len(step.black)} undecided, so {colouring(step)}."
        )
    if step.rule == "overlap":
        second = step.clues[1]
        if step.black:
            why = (
                f"The cells that they share can give the first at most {lacking(second)}, so it "
                f"needs the {plural(len(step.black), 'undecided cell')} that it has to itself"
                + ", and the shared cells fill the second"
                * bool(step.white)
            )
        else:
            why = "The first has only shared cells left, and those fill the second too"
        return (
            f"The {clue(first)} lacks {plural(lacking(first), 'black cell')}, and the "
            f"{clue(second)} lacks {lacking(second)}. {why}: {colouring(step)}."
        )
    (cell,) = step.black + step.white
    right, wrong = ("black", "white") if step.black else ("white", "black")
    if step.rule == "search":
        return (
            f"No short argument is left. A search over the {len(step.clues)} clues linked to "
            f"{cell_name(cell)} finds no answer with that cell {wrong}, so it is {right}."
        )
    *links, broken = step.chain
    follows = "".join(f"By {short(link.clues[0])}, {colouring(link)}. " for link in links)
    return (
        f"Suppose {cell_name(cell)} is {wrong}. {follows}Then {short(broken.clues[0])} has "
        f"{broken.rule} black cells. So {named([cell])} is {right}."
    )
