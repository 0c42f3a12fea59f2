"""Binairo: as many 0s as 1s in each line, and never three alike."""

from gridwright import parts
from gridwright.parts import LINE, Count, EquallyOften, Givens, Holding, InARow


class Binairo(parts.Family):
    name = "binairo"
    measures, most_cells = parts.EVEN_SIDES, 2500
    answer = parts.Digits(most=1, least=0)
    rules = (
        EquallyOften(LINE, "Each row and column has as many 0s as 1s."),
        Count(Holding(1), per=InARow(3), least=1, most=2, sentence="No three in a row are alike."),
        Givens,
    )

    provisos = ("distinct",)
    sketch = parts.Sketch.adjusted(most_cells=16 * 16, share=0.26)
    tatham = parts.GameId("unruly", parts.gapped_bits, option="u?")
    example = """binairo
        6 6
        1 - - 0 - -
        - - - - - -
        0 0 - - - -
        - - 1 - 1 -
        1 - - - 1 -
        - - - 0 - -"""
