"""Generated puzzles beside published ones: `python benchmarks/looks.py FOLDER` of JSON Lines."""

import json
import sys
from collections import Counter
from pathlib import Path

import gridwright

SEEDS, MOST_CELLS = 4, 200


def figures(puzzles):
    """Clues for each cell, the share of each clue, and cells for each room."""
    cells = sum(puzzle.width * puzzle.height for puzzle in puzzles)
    mix = Counter(str(clue) for puzzle in puzzles for clue in puzzle.clues.values())
    rooms = sum(len(set(puzzle.room_of)) for puzzle in puzzles)
    shares = Counter({clue: times / mix.total() for clue, times in mix.items()})
    return f"{mix.total() / cells:.2f}" * bool(mix), shares, f"{cells / rooms:.1f}" if rooms else ""


def compare(path):
    """At the size that is published most often, among those that are quick to generate."""
    texts = (json.loads(line)["puzzle"] for line in path.read_text("utf-8").splitlines())
    published = [each for each in map(gridwright.parse, texts) if each.number == 1]
    sizes = Counter((p.width, p.height) for p in published if p.width * p.height <= MOST_CELLS)
    ((size, _),) = sizes.most_common(1)
    published = [each for each in published if (each.width, each.height) == size]
    made = [
        gridwright.generate(path.stem, size=size, difficulty=grade, seed=seed).puzzle
        for seed in range(SEEDS)
        for grade in ("easy", "medium", "hard")
    ]
    theirs, ours = figures(published), figures(made)
    shared = f"{(theirs[1] & ours[1]).total():.0%}" * bool(ours[1])
    pairs = [f"{theirs[n]}, {ours[n]}" * bool(ours[n]) for n in (0, 2)]
    name = f"{made[0].family.title} {size[0]}x{size[1]}"
    print(f"| {name} | {pairs[0]} | {shared} | {pairs[1]} |", flush=True)


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).glob("*.jsonl")):
        compare(path)
