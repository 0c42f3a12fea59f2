"""One loop never closes early; and it parts the plane, so it crosses any closed curve evenly."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ....solvers.model.constraints import Tag
from ...board.lattice import Lattice
from ...board.places import Place, named, some_named
from ...rules.lines.loops import OneLoop
from ...rules.scopes.rooms import OUTLINE
from ..sweeps.cases import Cases
from .tactic import FALSE, OPEN, TRUE, Finding, Scanning, Scene, Tactic

# The face round the whole board. The others are the squares between the points, from 1.
OUTSIDE = 0


class Faces(NamedTuple):
    # For each edge's variable, the faces on its two sides; and for each face, its edges.
    beside: dict[int, tuple[int, int]]
    edges: list[list[int]]


@lru_cache(16)
def faces_of(lines: Lattice) -> Faces:
    squares = [(r, c) for r in range(lines.height - 1) for c in range(lines.width - 1)]
    edges, beside = [[], *map(lines.square, squares)], dict[int, tuple[int, int]]()
    for face, own in enumerate(edges):
        beside |= {edge: (beside.get(edge, (OUTSIDE, OUTSIDE))[1], face) for edge in own}
    edges[OUTSIDE] = [edge for edge, (one, _) in beside.items() if one == OUTSIDE]
    return Faces(beside, edges)


def lattice_in(scene: Scene) -> Lattice:
    lines: Lattice = scene.puzzle.family.answer.variables(scene.puzzle)
    return lines


def colours_in(scene: Scene) -> list[int]:
    """For each face: twice the first that known edges tie it to, and 1 if on the other side."""
    (beside, edges), values = faces_of(lattice_in(scene)), scene.values
    colours = [-1] * len(edges)
    for first in (face for face in range(len(edges)) if colours[face] < 0):
        colours[first], reached = 2 * first, [first]
        for face in reached:
            for edge in edges[face]:
                if values[edge] != OPEN and colours[other := sum(beside[edge]) - face] < 0:
                    colours[other] = colours[face] ^ (values[edge] == TRUE)
                    reached.append(other)
    return colours


def loop_tag(scene: Scene) -> Tag:
    return Tag(scene.puzzle.family.rules_of(OneLoop)[0].name)


def face_name(scene: Scene, face: int) -> str:
    lines = lattice_in(scene)
    r, c = divmod(face - 1, lines.width - 1)
    place: Place = (r, c) if lines.shift else (r + 0.5, c + 0.5)
    return "the rim" if face == OUTSIDE else named([place])


def side_by_side(scene: Scene, one: int, other: int) -> str:
    """How two faces lie, which known edges tie together."""
    colours = scene.now(colours_in)
    sides = "the same side" if colours[one] == colours[other] else "opposite sides"
    return f"{face_name(scene, one)} and {face_name(scene, other)} are on {sides} of the loop"


def passages_in(scene: Scene) -> dict[int, tuple[int, ...]]:
    """A point with two edges open, and none taken, has both or neither. For each edge of such a
    point: all those that go with it.
    """
    lines, values, found = lattice_in(scene), scene.values, dict[int, tuple[int, ...]]()
    first, arcs = lines.network.first, lines.arcs
    for begin, end in pairwise(first):
        edges = [edge for edge in arcs[begin:end] if values[edge] != FALSE]
        if len(edges) == 2 and values[edges[0]] == values[edges[1]] == OPEN:
            passage = tuple(sorted({each for edge in edges for each in found.get(edge, (edge,))}))
            found |= dict.fromkeys(passage, passage)
    return found


def with_passages(scene: Scene, literals: Iterable[int]) -> list[int] | None:
    """Some literals of edges, each with the rest of its passage; None if they disagree."""
    passages = scene.now(passages_in)
    whole = {v // abs(v) * edge for v in literals for edge in passages.get(abs(v), (abs(v),))}
    return list(whole) if len(set(map(abs, whole))) == len(whole) else None


def cases_on_lattice(scene: Scene, most_ways: int) -> Cases:
    cases, lines = Cases(scene.model.shown, most_ways), lattice_in(scene)
    cases.follow_passages(lines.network, lines.arcs)
    return cases


class Passage(Tactic):
    """To go through a passage at all would close a loop early."""

    name, depth = "early loop through a passage", 1.3

    def findings(self) -> Iterator[Finding]:
        scene, lines, tag = self.scene, lattice_in(self.scene), loop_tag(self.scene)
        for passage in dict.fromkeys(scene.now(passages_in).values()):
            if scene.deducer.outcome(passage) is None:
                tags = scene.model.cited(scene.deducer.grounds(passage, ()))
                if tag in tags:
                    times = Counter(point for edge in passage for point in lines.ends(edge))
                    inner = some_named(sorted(point for point, n in times.items() if n == 2))
                    why = f"a line through {inner} has one course, which closes a loop early; so"
                    others = (each for each in tags if each.rule != tag.rule)
                    yield Finding(
                        (tag, *others), tuple(-edge for edge in passage), why, toil=len(passage)
                    )


# A curve's name, and the edges that cross it.
Border = tuple[str, Sequence[int]]


class EvenCrossings(Scanning[Border]):
    name, depth = "even crossings", 1.6

    def sites(self) -> Iterator[tuple[Border, Sequence[int]]]:
        lines, puzzle, borders = lattice_in(self.scene), self.puzzle, list[Border]()
        for axis, (noun, way) in enumerate((("row", "s"), ("column", "e"))):
            crossing: dict[int, list[int]] = {}
            for point in lines.points:
                crossing.setdefault(int(point[axis] + lines.shift) + 1, []).extend(
                    lines.run(point, way)
                )
            for n, edges in crossing.items():
                between = f"the line between {noun}s {n} and {n + 1}"
                borders.append((f"{noun} {n}" if lines.shift else between, edges))
        if puzzle.family.layout.has_rooms and not lines.shift:
            for room, edges in zip(puzzle.rooms, OUTLINE.flat(puzzle).lists(), strict=True):
                borders.append((OUTLINE.called(puzzle, room[:1]), [edge + 1 for edge in edges]))
        return ((border, border[1]) for border in borders)

    def at(self, border: Border) -> Iterator[Finding]:
        name, edges = border
        if len(undecided := self.scene.undecided(edges)) == 1:
            times = sum(map(self.scene.holds, edges))
            why = f"the loop crosses {name} an even number of times: {times} so far, "
            why += "with one place left; so"
            yield Finding((loop_tag(self.scene),), (undecided[0] * (1 if times % 2 else -1),), why)


class InsideAndOutside(Tactic):
    name, depth = "inside and outside", 2.2

    def findings(self) -> Iterator[Finding]:
        scene, colours = self.scene, self.scene.now(colours_in)
        for edge, (one, other) in faces_of(lattice_in(scene)).beside.items():
            if scene.values[edge] == OPEN and colours[one] // 2 == colours[other] // 2:
                is_drawn = colours[one] != colours[other]
                why = (
                    f"going by the lines that are crossed on the way, {self.sides(one, other)}; so"
                )
                yield Finding((loop_tag(scene),), (edge if is_drawn else -edge,), why)

    def sides(self, one: int, other: int) -> str:
        colours = self.scene.now(colours_in)
        names = [face_name(self.scene, face) for face in (one, other)]
        if colours[one] > 1:
            return side_by_side(self.scene, one, other)
        first, second = ("inside" if colours[face] else "outside" for face in (one, other))
        if one == OUTSIDE:
            return f"{names[1]} is {second} the loop"
        return f"{names[0]} is {first} the loop, and {names[1]} is {second} it"


TACTICS = Passage, EvenCrossings, InsideAndOutside
