"""Fits three numbers of `effort` to people's solving times, and cross-validates them.

    python benchmarks/effort.py TIMES.jsonl

Each line of the file has a `puzzle`, as text, and the mean `seconds` that people took.
"""

import argparse
import json
from pathlib import Path

import gridwright
import numpy as np
from gridwright.puzzles.basics.options import GRADES
from gridwright.puzzles.reasoning.effort import Pace, Scan, walks
from gridwright.puzzles.reasoning.rating import coach_for
from scipy.optimize import least_squares
from scipy.stats import spearmanr

FOLDS, RESAMPLES = 10, 2000
# Each fit starts from here, so that none knows of the numbers in use.
START = 1, 1, 1


class Solves:
    """The model's walks through each puzzle. They do not depend on the numbers that are fitted."""

    def __init__(self, puzzles):
        rows, self.grades = [], []
        for number, puzzle in enumerate(puzzles):
            coach = coach_for(puzzle, "auto", None)
            (true,) = coach.answers()
            self.grades.append(GRADES.index(coach.grade_with(true)))
            every = list(walks(puzzle, true, coach.run.check))
            scans = np.array([scan for scans in every for scan in scans]).round(6)
            scans, times = np.unique(scans, axis=0, return_counts=True)
            rows.append(np.c_[np.full(len(scans), number), times / len(every), scans])
        puzzle, self.share, *scan = np.concatenate(rows).T.copy()
        self.puzzle, self.scan = puzzle.astype(int), Scan(*scan)

    def efforts(self, pace):
        return np.bincount(self.puzzle, self.share * pace.seconds(self.scan))

    def fitted(self, seconds, chosen):
        """On the logarithm of the time, with a loss that forgives a player who left the table.

        Only easy puzzles count, as the others' efforts are meant to order them, and are no times.
        """
        chosen = chosen & (np.array(self.grades) == 0)

        def errors(logs):
            return np.log(self.efforts(Pace(*np.exp(logs))) / seconds)[chosen]

        found = least_squares(errors, np.log(START), loss="soft_l1", f_scale=0.3, ftol=1e-5)
        return Pace(*np.exp(found.x).tolist())


def show(name, guesses, seconds, random):
    guesses = np.array(guesses)
    samples = random.integers(len(seconds), size=(RESAMPLES, len(seconds)))
    spread = [spearmanr(guesses[sample], seconds[sample])[0] for sample in samples]
    low, high = np.percentile(spread, [2.5, 97.5])
    print(f"| {name} | {spearmanr(guesses, seconds)[0]:.3f} | {low:.2f} to {high:.2f} |")


def main(path):
    records = [json.loads(line) for line in path.read_text().splitlines()]
    puzzles = [gridwright.parse(record["puzzle"]) for record in records]
    seconds = np.array([record["seconds"] for record in records], float)
    solves, random = Solves(puzzles), np.random.default_rng(0)
    folds, held_out = random.permutation(len(records)) % FOLDS, np.zeros(len(records))
    for fold in range(FOLDS):
        held_out[folds == fold] = solves.efforts(solves.fitted(seconds, folds != fold))[
            folds == fold
        ]
    print("| Measure | Spearman | 95% interval |\n|:--|--:|:--|")
    show("`effort`, cross-validated", held_out, seconds, random)
    show("`effort`, with the numbers in use", solves.efforts(Pace()), seconds, random)
    show("The grade", solves.grades, seconds, random)
    show("Fewer clues", [-len(puzzle.clues) for puzzle in puzzles], seconds, random)
    error = np.exp(np.median(np.abs(np.log(held_out / seconds)))) - 1
    print(f"\n{len(records)} puzzles; the median error held out is {error:.0%}.")
    print("Fitted to all:", solves.fitted(seconds, folds >= 0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("times", type=Path, metavar="TIMES.jsonl")
    main(parser.parse_args().times)
