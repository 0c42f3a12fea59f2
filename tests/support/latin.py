"""Latin squares whose cells hold other things than the numbers from 1."""

from gridwright.parts import COLUMN, ROW, Differ, Digits, Family, Givens, Symbols


class Letters(Family):
    name, answer = "letters", Symbols("ABC")
    rules = Differ(ROW), Differ(COLUMN), Givens
    example = "letters\n3 3\n- B -\n- - A\n- - -"


class FromZero(Letters):
    name, answer = "fromzero", Digits(2, least=0)
    example = "fromzero\n3 3\n- 1 -\n- - 0\n- - -"


class Gapped(Letters):
    name, answer = "gapped", Symbols("AB", blanks=True)
    rules = Differ(ROW, each_once=True), Differ(COLUMN, each_once=True), Givens
    example = "gapped\n3 3\n- B A\nB A -\nA - -"


# Each family, with what its first cell shows when solved, and the key for that.
SQUARES = [(Letters(), "A", "1"), (FromZero(), "0", "0"), (Gapped(), "x", "0")]
