"""Works out each genre's scale of stars from published puzzles, and stores it.

    python benchmarks/stars.py FOLDER_OR_FILE ...

Each is read as `rate` reads it. Only a power and four quantiles of each kind are kept.
"""

import argparse
import json
from collections import defaultdict
from multiprocessing import Pool
from pathlib import Path
from random import Random

import gridwright
import numpy as np
from gridwright.puzzles.reasoning import stars
from gridwright.puzzles.reasoning.rating import coach_for

# From each file, at most so many, and none larger than this unless it has few that are smaller.
SAMPLE, USUAL_CELLS, FEWEST = 40, 400, 20
# A kind whose published boards are nearly all of one size says little of the power.
POWERS = 1.0, 1.6


def sample(path):
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    puzzles = [puzzle for file in files for puzzle in gridwright.read_all(file)]
    puzzles.sort(key=lambda puzzle: len(puzzle.cells))
    usual = [p for n, p in enumerate(puzzles) if len(p.cells) <= USUAL_CELLS or n < FEWEST]
    return Random(0).sample(usual, min(SAMPLE, len(usual)))


def effort(puzzle):
    return coach_for(puzzle, "auto", None).effort()


def scale(points):
    cells, efforts = np.array(points, float).T
    slope = np.polyfit(np.log(cells), np.log(efforts), 1)[0] if len(set(cells)) > 1 else 0
    power = round(float(np.clip(slope, *POWERS)), 2)
    cuts = np.quantile(efforts / cells**power, [0.2, 0.4, 0.6, 0.8])
    return {"power": power, "cuts": [float(f"{cut:.3g}") for cut in cuts], "puzzles": len(points)}


def main(paths):
    puzzles, points = [puzzle for path in paths for puzzle in sample(path)], defaultdict(list)
    with Pool() as pool:
        for puzzle, work in zip(puzzles, pool.imap(effort, puzzles, 4), strict=True):
            if work:
                points[puzzle.kind].append((len(puzzle.cells), work))
    stored = Path(stars.__file__).with_suffix(".json")
    scales = json.loads(stored.read_text()) | {kind: scale(some) for kind, some in points.items()}
    lines = [f"  {json.dumps(kind)}: {json.dumps(scales[kind])}" for kind in sorted(scales)]
    stored.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("paths", type=Path, nargs="+")
    main(parser.parse_args().paths)
