"""The look of a marked board: its clues' glyphs and the player's, with what stands out."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile

from ...puzzles.answers.inputs import OFF, UNMARKED, Tool
from ...puzzles.board.board import kept
from ...puzzles.board.glyphs import Figure, Glyph, Role
from ...puzzles.board.places import Cell, Place, is_cell
from .edits import clue_for
from .faces import (
    BARE,
    Accent,
    Edge,
    Face,
    Ground,
    Look,
    add_edges,
    board_edges,
    faces_of,
    outlined,
    with_glyph,
)
from .hints import Hint
from .marks import Marks, pencilled
from .pad import Pad, between
from .tints import tints_of

# The player's glyph in a cell does not depend on where the cell is.
marked_face = lru_cache(4096)(with_glyph)
NOWHERE = (0, 0)


@kept
def open_face(pad: Pad) -> Face:
    is_shaded = [pen.states[0].figure for pen in pad.inputs.pens] == [Figure.SHADE]
    return Face("", Ground.UNMARKED if is_shaded else Ground.PAPER)


@kept
def clue_faces(pad: Pad) -> dict[Place, Face]:
    return faces_of(pad.drawing.glyphs, open_face(pad).ground)


@kept
def longest_text(pad: Pad) -> int:
    runs = Role.RUNS in pad.drawing.roles
    texts = [f.text for p, f in clue_faces(pad).items() if not runs or pad.drawing.has(p)]
    if Tool.NUMBER in pad.pens and not pad.inputs.sizes:
        texts += pad.shown(pad.states[0])
    return max((len(text.strip("()")) for text in texts), default=1) or 1


@kept
def is_ruled(pad: Pad) -> bool:
    """Whether marks or clues stand on its edges, so that no view may leave those out."""
    has_lines = any(pen.states[0].figure in (Figure.LINE, Figure.CUT) for pen in pad.inputs.pens)
    has_signs = any(
        glyph.words and (glyph.to or not is_cell(glyph.at)) for glyph in pad.drawing.glyphs
    )
    return has_lines or has_signs or not pad.drawing.roles.isdisjoint((Role.CORNER, Role.SPLIT))


def look_of(
    marks: Marks,
    cursor: Cell,
    hint: Hint | None,
    *,
    counting: bool = False,
    begun: bool = False,
    with_clues: bool = False,
) -> Look:
    pad, won = marks.pad, marks.wins
    clues, blank, in_cell, tints = clue_faces(pad), open_face(pad), pad.in_cell, tints_of(marks)
    accents, counting = accents_of(marks, hint), counting and not won
    counts = pad.referee.clue_counts if counting else {}
    is_met, is_full = Fading(marks).is_met, pad.is_shaded_in_full
    # A finished board is drawn as its printed answer is, which may leave the clues out.
    bare = won and pad.family.hides_clues and not with_clues

    def face(cell: Cell) -> Face:
        face, at = clues.get(cell, blank), in_cell.get(cell)
        if (face.text or face.small) and begun and not won:
            face = faded(face, cell)
        if cell in counts and face.text.isdigit():
            face = face._replace(text=f"{marks.inspection.tally(counts[cell])[0]}/{face.text}")
        if at is not None and (mark := marks.at[at]) != UNMARKED:
            face = marked(face, at, mark)
        if won and face.ground in (Ground.UNMARKED, Ground.WHITE):
            face = face._replace(ground=Ground.PAPER)
        if cell in tints:
            dot = "·" if face.ground == Ground.WHITE else ""
            face = face._replace(text=face.text or dot, ground=tints[cell])
        return face._replace(accent=accents[cell]) if cell in accents else face

    def faded(face: Face, cell: Cell) -> Face:
        if face.is_split:
            accent = Accent.DONE if is_met(cell, "e") else Accent.NONE
            return face._replace(accent=accent, is_small_done=is_met(cell, "s"))
        if not is_met(cell):
            return face
        return (
            face._replace(is_small_done=True) if face.small else face._replace(accent=Accent.DONE)
        )

    def marked(face: Face, at: int, mark: str) -> Face:
        if pad.sites[at].given:
            is_grey = face.ground == Ground.UNMARKED
            return face._replace(ground=Ground.PAPER) if is_grey else face
        if not (state := pad.state(at, mark)):
            return face._replace(notes=pad.shown(pencilled(mark)))
        if won and mark == pad.inputs.blank:
            return face
        text = state.text if state.figure == Figure.DIGIT else ""
        face = marked_face(face, Glyph(state.figure, NOWHERE, text))
        if state.figure not in (Figure.SHADE, Figure.BLANK):
            return face._replace(accent=Accent.OWN)
        return Face("", face.ground, badge=face.badge) if bare else face

    edges = dict(edges_of(marks))
    for place, accent in accents.items():
        if place[0] % 1 or place[1] % 1:
            edges[place] = edges.get(place, BARE)._replace(accent=accent)
    own = clue_for(pad, cursor) if is_full and not (won or pad.drawing.has_rooms) else None
    block = frozenset(pad.referee.model.places_in(own) if own is not None else ())
    digits = longest_text(pad)
    if pad.inputs.sizes:
        digits = max([digits, *(len(mark) for mark in marks.at if mark.isdigit())])
    digits = 2 * digits + 1 if counts else digits
    paper = Ground.PAPER if won else blank.ground
    return Look(pad.drawing, digits, face, outlined(edges, block), block, is_ruled(pad), paper)


@kept
def edges_of(marks: Marks) -> dict[Place, Edge]:
    pad = marks.pad
    if not (pad.on_edge or pad.inputs.sizes):
        return board_edges(pad.drawing)
    glyphs, printed = list[Glyph](), board_edges(pad.drawing)
    for at, (site, mark) in enumerate(zip(pad.sites, marks.at, strict=True)):
        if site.ends and mark != UNMARKED and (glyph := marks.glyph(at)):
            if site.given and site.at in printed:
                continue
            if mark != OFF:
                glyphs.append(glyph)
            elif not marks.wins:
                first, *_, last = *between(site), *between(site)
                glyphs += [glyph._replace(at=first), glyph._replace(at=last)]
    glyphs += size_walls(marks) if pad.inputs.sizes else ()
    return add_edges(dict(printed), glyphs)


def size_walls(marks: Marks) -> Iterator[Glyph]:
    numbers = {
        cell: mark for cell, at in marks.pad.in_cell.items() if (mark := marks.at[at]).isdigit()
    }
    for (r, c), number in numbers.items():
        for down, across in ((0, 1), (1, 0)):
            if numbers.get((r + down, c + across), number) != number:
                yield Glyph(Figure.WALL, (r + down / 2, c + across / 2))


def accents_of(marks: Marks, hint: Hint | None) -> dict[Place, Accent]:
    pad, accents = marks.pad, dict.fromkeys(hint.cited if hint else (), Accent.CITED)

    def at_sites(sites: Iterable[int]) -> list[Place]:
        """Stitches may be shown without their edges, so their cells stand out too."""
        places = [place for at in sites for place in (*between(pad.sites[at]), pad.sites[at].at)]
        is_stitched = pad.inputs.pens[-1].states[0].figure == Figure.STITCH
        return places + [place for at in sites for place in pad.places(at) if is_stitched]

    accents |= dict.fromkeys(at_sites(hint.change if hint and hint.is_told else ()), Accent.WANTED)
    for fault in marks.faults:
        accents |= dict.fromkeys(fault.places, Accent.BROKEN)
    return accents


class Fading:
    """Says which clues are met."""

    def __init__(self, marks: Marks) -> None:
        self.marks, self.pad = marks, marks.pad
        self.unmet = {place for fault in marks.faults for place in fault.places}
        if Tool.WALL in self.pad.pens:
            done = {cell for cells in marks.groups.done for cell in cells}
            self.unmet.update(cell for cell in self.pad.drawing.labels if cell not in done)
        elif not self.pad.inputs.in_full:
            self.unmet.update(place for tag in marks.unmet for place in tag.places)

    def is_met(self, place: Place, way: str = "") -> bool:
        marks, pad = self.marks, self.pad
        if place in self.unmet or pad.family.layout.listed:
            return False
        if pad.is_shaded_in_full:
            number = pad.referee.clue_counts.get(place)
            return number is not None and not marks.inspection.tally(number)[1]
        if Tool.NUMBER not in pad.pens:
            # A pearl's colour is its meaning.
            return clue_faces(pad)[place].text not in "○●"
        if way:
            cells = list(takewhile(pad.in_cell.__contains__, pad.puzzle.ray(place, way)))
        elif not pad.puzzle.has(place):
            cells = pad.puzzle.line_from(place)
        else:
            cells = list(pad.puzzle.room_at(place)) if clue_faces(pad)[place].small else []
        filled = (marks.at[pad.in_cell[cell]].isdigit() for cell in cells if cell in pad.in_cell)
        return bool(cells) and all(filled) and self.unmet.isdisjoint(cells)
