"""Mends a symmetric draft, by clues that come in whole groups of images."""

from collections.abc import Iterable

from ...solvers.problem import Solution
from ..board.board import Board, Site
from ..reasoning.coach import Coach
from .mending import FIRST_EFFORT, MOST_CLUES_LISTED, PARTS_SHARE, Listing, Mender
from .pairing import Pairing
from .sifting import needed_clues, showing
from .thinning import Clues, clue_at, spare_sites

STARTS = 30


class PairedMender(Mender):
    def __init__(
        self, coach: Coach[Board], difficulty: str | None, aim: set[int] | None, pairing: Pairing
    ) -> None:
        super().__init__(coach, difficulty, aim)
        self.pairing, self.standing = pairing, spare_sites(self.puzzle)
        # The images that the draft's own clues lack.
        self.owed = {at for site in self.standing for at in pairing.group(site)} - {*self.standing}
        self.least = max(self.least, len(self.owed))

    def offered(self, solution: Solution) -> Clues:
        every = super().offered(solution)
        present = every.keys() | self.standing
        return {at: every[at] for at in every if present.issuperset(self.pairing.group(at))}

    def strip(self, clues: Clues, last: Iterable[Site], strength: int) -> Clues:
        late = dict.fromkeys(site for site in last if site in clues)
        order = [*self.chance.shuffled([site for site in clues if site not in late]), *late]
        instead = {site: clue_at(self.puzzle, site) for site in order if site not in self.owed}
        coach, groups = showing(self.coach, clues), self.pairing.groups(instead)
        needed = self.owed.union(needed_clues(coach, instead, strength, groups) if groups else ())
        self.keep(fewer := {site: clues[site] for site in clues if site in needed})
        return fewer

    def search(self) -> None:
        first = self.first_serving()
        most = max(MOST_CLUES_LISTED // (len(first) + 1), 2 * PARTS_SHARE)
        self.strip(first, (), self.strength)
        solutions = self.solutions({}, most + 1) if self.aim is None else []
        if 0 < len(solutions) <= most and not self.owed:
            self.single_out(solutions)
        for _ in range(STARTS):
            if self.is_fewest:
                return
            clues = self.offered(self.chance.shuffled(solutions)[0]) if solutions else first
            if self.owed <= clues.keys() and self.keep(clues):
                self.strip(clues, (), self.strength)

    def single_out(self, solutions: list[Solution]) -> None:
        """Each group stands as one clue in a listing. If that is searched to its end, it proves."""
        offers = (self.offered(solution) for solution in solutions)
        grouped = (
            {
                group[0]: tuple((at, clues[at]) for at in group)
                for group in self.pairing.groups(clues)
            }
            for clues in offers
        )
        listing = Listing(grouped, self.tick, is_graded=True)  # type: ignore[arg-type]
        listing.effort = 4 * FIRST_EFFORT
        for size in range(1, len(self.clues) + 1):
            for chosen in listing.singling(size):
                clues = dict(pair for group in chosen.values() for pair in group)  # type: ignore[attr-defined]
                if len(clues) < len(self.clues) or True not in self.found:
                    listing.effort -= FIRST_EFFORT // 20
                    self.keep(clues)
            if listing.effort <= 0:
                return
            self.least = max(self.least, size + 1)
            if self.is_fewest:
                return
