"""Small boards of any registered kind, and their solutions."""

import random
from copy import copy
from functools import cache
from itertools import combinations, compress, permutations, product

import gridwright
from boards import all_pictures, all_routes, random_mosaic
from gridwright import Graph, InputError, Mosaic, PathPuzzle
from gridwright.puzzles.board.board import cut_rows
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.laws.boards import trial_boards
from specimens import SMALL_KINDS

MOST_VARIABLES = 12
# A small size for each.
SKETCHED = {kind: "7x7" for kind in SMALL_KINDS if find_family(kind).sketch}
SKETCHED |= dict.fromkeys(
    ["killer", "jigsaw", "hidato", "fillomino", "skyscrapers", "numlin"], "6x6"
)
SKETCHED |= {"sudoku": "9x9", "kenken": "5x5", "hashi": "9x9", "nonogram": "10x10"}
SKETCHED |= dict.fromkeys(["shikaku", "tents", "akari"], "8x8")
EDGE_CASES = {
    "mosaic": ["0", "1", "2", ".", ".../...", "7../.../...", "1.2..1", "1/./2/.", "0./.4"],
    "paint": ["S", "#S#", "S.", ".S.", "S/./.", "S#.", "S.#../..#..", "S..#./...##/..#.#"],
    "knight": ["S", "S.", "S../.../...", "S../.#./...", "S.../..../...."],
    "hitori": ["1 1/1", "1 3/1 2 1", "1 3/1 1 1", "3 1/1/2/3"],
    "heyawake": ["1 1/1/1", "1 4/- - - -/1 2 3 4", "2 2/3 -/- -/1 1/1 1"],
    "lits": ["1 4/1 1 1 1", "2 2/1 1/1 1", "2 4/1 1 1 1/@ 1 1 1", "1 9/1 1 1 1 @ 2 2 2 2"],
    "stitches": ["1 1/0/0/1", "2 2/1 1/2 -/1 2/1 2"],
    "cycle": ["p edge 1 0", "p edge 2 1/e 1 2", "p edge 2 1/s 2/e 1 2", "p edge 3 1/e 1 2"],
}
# The kinds whose answers are few enough to try them all, and for which random boards are drawn.
DRAWN = tuple(EDGE_CASES)
# Small changes to these kinds' examples seldom give several answers, or none.
RARE = {
    "galaxies": ["3 3/- o -/o o o/- o -"],
    "tents": ["3 3/- - -/- - -/T - -/- - -/- T -"],
    "tilt": ["+-+-+/|S|*|/+-+-+"],
}
# From ten cells, lowering a Fillomino takes a hundred thousand literals.
SMALLER_EXAMPLES = {"fillomino": "fillomino\n2 4\n3 3 - 1\n1 - 2 -"}


def typed(kind, text):
    return gridwright.parse(f"{kind}\n{text}".replace("/", "\n"))


def as_lines(tokens, width):
    return "/".join(
        " ".join(map(str, tokens[at : at + width])) for at in range(0, len(tokens), width)
    )


def random_rooms(width, height, chance):
    cells = list(product(range(height), range(width)))
    rooms = chance.randint(1, max(1, len(cells) // chance.choice([3, 4, 6])))
    label = {cell: n for n, cell in enumerate(chance.sample(cells, rooms), 1)}
    while len(label) < len(cells):
        (r, c), (down, across) = (
            chance.choice(cells),
            chance.choice([(0, 1), (1, 0), (0, -1), (-1, 0)]),
        )
        if (r + down, c + across) in label:
            label.setdefault((r, c), label[r + down, c + across])
    return [label[cell] for cell in cells]


def random_board(kind, width, height, chance):
    family, size = find_family(kind), width * height
    if kind == "mosaic":
        marks = list("".join(random_mosaic(width, height, chance.random(), chance.random()).rows))
        marks[chance.randrange(size)] = chance.choice("..2345")
        return Mosaic(cut_rows("".join(marks), width))
    if family.group == "path":
        marks = ["S", *chance.choices(".#", [7, 1], k=size - 1)]
        chance.shuffle(marks)
        return PathPuzzle(("".join(marks[r::height]) for r in range(height)), kind)
    if kind == "cycle":
        vertices = range(size // 2 + 1 if size < 20 else size // 3)
        edges = chance.sample(list(combinations(vertices, 2)), 2 * len(vertices) - 3)
        return Graph(edges, chance.choice([None, edges[0][0]]))

    def clues(number, least, most, share):
        return [
            chance.randint(least, most) if chance.random() < share else "-" for _ in range(number)
        ]

    rooms = random_rooms(width, height, chance)
    if family.layout.has_rooms:
        firsts = {rooms.index(room) for room in rooms}
        numbers = [n if at in firsts else "-" for at, n in enumerate(clues(size, 0, 2, 0.5))]
    elif kind == "hitori":
        numbers = clues(size, 1, max(1, 2 * max(width, height) - 2), 1)
    else:
        numbers = clues(size, 0, 2, 0.3)
    lines = [
        as_lines(numbers if layer.has_clues else rooms, width)
        for layer in family.layout.layers
        if layer.is_grid
    ]
    if kind == "stitches":
        lines[:0] = [as_lines(clues(side, 0, 3, 0.25), side) for side in (width, height)]
    return typed(kind, "/".join([f"{height} {width}", *lines]))


def drawn_boards(kind, sizes, seed):
    chance = random.Random(f"{kind} {seed}")
    for _ in range(20_000):
        try:
            yield random_board(kind, *chance.choice(sizes), chance)
        except InputError:
            continue


def mixed(boards, solvable, unsolvable, most=10**9):
    """So many boards with solutions, and so many without, since most random ones have none."""
    wanted, chosen = {True: solvable, False: unsolvable}, []
    for board in boards:
        found = gridwright.count(board, limit=most + 1).count
        if wanted[found > 0] and found <= most:
            wanted[found > 0] -= 1
            chosen.append(board)
        if not any(wanted.values()):
            return chosen
    raise AssertionError("too few boards of this kind have a solution")


@cache
def small_boards(kind):
    """Those with solutions come first."""
    if kind not in DRAWN:
        family = copy(find_family(kind))
        family.example = SMALLER_EXAMPLES.get(kind, family.example)
        boards = [*trial_boards(family, 2), *(typed(kind, text) for text in RARE.get(kind, ()))]
        return sorted(boards, key=lambda board: not brute_force(board))
    sizes = [(4, 3), (3, 4), (3, 3), (5, 2)] + [(5, 4), (4, 4)] * (kind in ("paint", "knight"))
    drawn = drawn_boards(kind, sizes, "small")
    if kind not in ("paint", "knight", "cycle"):
        drawn = (board for board in drawn if board.family.answer.size(board) <= MOST_VARIABLES)
    boards = sorted(mixed(drawn, 6, 3, most=40), key=lambda board: not brute_force(board))
    return [*boards, *(typed(kind, text) for text in EDGE_CASES.get(kind, ()))]


@cache
def brute_force(puzzle):
    """The checker is asked about every answer. Mosaic and the path boards have plainer code.

    Where there are too many to try, PySAT lists them, and the laws show that it misses none.
    """
    family = puzzle.family
    if puzzle.kind not in DRAWN:
        return set(gridwright.solutions(puzzle, "sat"))
    if family.group in ("mosaic", "path"):
        return all_pictures(puzzle) if puzzle.kind == "mosaic" else all_routes(puzzle)
    if puzzle.kind == "cycle":
        first = puzzle.vertices[0] if puzzle.start is None else puzzle.start
        others = [vertex for vertex in puzzle.vertices if vertex != first]
        answers = ((first, *order) for order in permutations(others))
    else:
        variables = range(1, family.answer.size(puzzle) + 1)
        chosen = (compress(variables, bits) for bits in product((0, 1), repeat=len(variables)))
        model = gridwright.Model(len(variables))
        answers = (family.solution(puzzle, model, true) for true in chosen)
    judged = map(family.checker(puzzle), answers)
    return {answer for answer, complaint in judged if complaint is None}


def turned(puzzle):
    """A quarter turn. A graph has its vertices listed the other way."""
    if puzzle.kind == "cycle":
        import networkx

        graph = networkx.Graph()
        graph.add_nodes_from(puzzle.vertices[::-1])
        graph.add_edges_from(puzzle.edges())
        return Graph(graph, puzzle.start)
    if hasattr(puzzle, "rows"):
        rows = ["".join(column) for column in zip(*puzzle.rows[::-1], strict=True)]
        return Mosaic(rows) if puzzle.kind == "mosaic" else PathPuzzle(rows, puzzle.kind)
    return puzzle.family.layout.turned(puzzle)
