"""The keys of f-puzzles, and the rule of ours that each stands for."""

from typing import NamedTuple

from ...board.places import Cell

SITE = "https://www.f-puzzles.com/?load="


class Key(NamedTuple):
    rule: str
    # The field of an item that has its cells: one, a list of them, or several lists.
    field: str = "lines"
    word: str = ""


# Each is true or false. One with a word is a clue of its rule.
FLAGS = {
    "diagonal+": Key("diagonal", word="rising"),
    "diagonal-": Key("diagonal", word="falling"),
    "antiknight": Key("antiknight"),
    "antiking": Key("antiking"),
    "nonconsecutive": Key("nonconsecutive"),
    "disjointgroups": Key("disjoint"),
}
# What `negative` may list.
NEGATIVES = {
    "ratio": Key("kropki", word="all black"),
    "xv": Key("xv", word="all"),
    "difference": Key("nonconsecutive"),
}
# Each has a list of items.
LISTS = {
    "extraregion": Key("extra", "cells"),
    "killercage": Key("cages", "cells"),
    "odd": Key("parity", "cell", "odd"),
    "even": Key("parity", "cell", "even"),
    "maximum": Key("fortress", "cell", "max"),
    "minimum": Key("fortress", "cell", "min"),
    "difference": Key("kropki", "cells", "white"),
    "ratio": Key("kropki", "cells", "black"),
    "xv": Key("xv", "cells"),
    "thermometer": Key("thermo"),
    "slowthermometer": Key("thermo", word="slow"),
    "arrow": Key("arrow"),
    "doublearrow": Key("arrow", word="double"),
    "whispers": Key("whisper"),
    "renban": Key("renban"),
    "palindrome": Key("palindrome"),
    "betweenline": Key("between"),
    "regionsumline": Key("regionsum"),
    "entropicline": Key("entropic"),
    "modularline": Key("modular"),
    "zipperline": Key("zipper"),
    "quadruple": Key("quadruple", "cells"),
    "clone": Key("clone", "cells"),
    "columnindexer": Key("indexing", "cells", "column"),
    "rowindexer": Key("indexing", "cells", "row"),
    "sandwichsum": Key("sandwich", "cell"),
    "littlekillersum": Key("littlekiller", "cell"),
    "xsum": Key("xsum", "cell"),
    "skyscraper": Key("skyscraper", "cell"),
}
WAYS: dict[str, Cell] = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
# These are only pictures, which may stand for a rule that is told in words.
DRAWINGS = "line", "circle", "rectangle", "text", "cage"
NO_RULES = {
    *("size", "grid", "title", "author", "ruleset", "solution", "negative"),
    *("highlightconflicts", "disabledlogic", "truecandidatesoptions"),
}
# Those of a cell: what we read, and then colours and a player's marks.
CELL_KEYS = {
    *("value", "given", "region", "givenpencilmarks", "c", "carray"),
    *("centerpencilmarks", "cornerpencilmarks", "candidates", "highlight", "highlightarray"),
}
# Some files have this in a cell. The site itself ignores it, so it is taken as a drawing.
CELL_DRAWINGS = ("parity",)
