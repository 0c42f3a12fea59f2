"""Easy as ABC: each line has each letter once, and clues tell which is first."""

from gridwright import parts
from gridwright.parts import AS_TOLD, LINE, AfterKind, Differ, Family, FirstSeen, Givens, Symbols


class EasyAsAbc(Family):
    name, title = "abc", "Easy as ABC"
    is_square, most_cells = True, 20 * 20
    layers = (AfterKind(sample="3"),)
    answer = Symbols("ABCDEFGHIJKLMNOPQRSTUVW", most=AS_TOLD, blanks=True)
    rules = Differ(LINE, each_once=True), FirstSeen, Givens(gives_blanks=False)

    supposing = 1, 4
    sketch = parts.Sketch.adjusted(
        size=(6, 6), most_cells=64, share=0.4, numbers_by_side={4: (3,), 6: (4,)}
    )
    link = parts.Link("easyasabc", parts.Leading(), parts.InMargins(), parts.InCells(optional=True))
    example = """abc 3
        4 4
        - - - A
        - B C C
        - - - -
        - - - C
        - - - -
        - - - -
        - - A -
        - - - -"""
