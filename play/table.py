"""One sitting: the game in hand, and the scoring, saving and dealing around it."""

from collections.abc import Callable
from time import monotonic

from ..puzzles.families.mosaic import Mosaic
from ..solvers.errors import GridwrightError
from ..solvers.interface import Backend
from . import saves, storage
from .actions import Action
from .deals import Deal
from .mosaic_game import MosaicGame
from .path_game import PathGame
from .scores import add_score

Game = MosaicGame | PathGame
AUTOSAVE_SECONDS = 5.0


class Table:
    def __init__(self, deal: Deal, solver: Backend, redeal: Callable[[], Deal]) -> None:
        self.solver, self.redeal = solver, redeal
        self.notices: list[str] = []
        self.saving = True
        self.sit_down(deal)

    def sit_down(self, deal: Deal) -> None:
        puzzle, self.deal = deal.puzzle, deal
        self.game: Game
        if isinstance(puzzle, Mosaic):
            self.game = MosaicGame.begin(puzzle, self.solver)
        else:
            self.game = PathGame.begin(puzzle, self.solver)
        self.save_name, self.saved_at, self.saved = storage.new_name(), 0.0, False

    @property
    def size(self) -> str:
        return f"{self.deal.puzzle.width}x{self.deal.puzzle.height}"

    @property
    def title(self) -> str:
        return f"{self.deal.puzzle.record.title} {self.size}, {self.deal.difficulty}"

    @property
    def outcome(self) -> str:
        return f"Result: {self.game.result}. Score: {self.game.score}."

    def take_notices(self) -> list[str]:
        notices, self.notices = self.notices, []
        return notices

    def act(self, action: Action) -> None:
        if action.name == "new":
            self.deal_anew()
            return
        before, self.game = self.game, self.game.after(action)
        if before.result == "unfinished" != self.game.result:
            self.record_score()
            self.save()
        elif action.name == "restart" or monotonic() - self.saved_at > AUTOSAVE_SECONDS:
            self.save()

    def deal_anew(self) -> None:
        try:
            deal = self.redeal()
        except GridwrightError as error:
            self.notices.append(f"No new deal: {error}.")
            return
        self.save()
        if self.saved:
            self.notices.append("The unfinished game is saved.")
        self.sit_down(deal)

    def record_score(self) -> None:
        game = self.game
        score = {
            "game": game.puzzle.kind,
            "size": self.size,
            "difficulty": self.deal.difficulty,
            "score": game.score,
            "result": game.result,
            "again": self.deal.again,
        }
        best = add_score(score, self.notices.append)
        if best is not None:
            self.notices.append("A new best!" if game.score > best else f"Your best is {best}.")

    def save(self) -> None:
        game = self.game
        if not isinstance(game, MosaicGame):
            return
        if game.result == "unfinished" and (game.actions or game.hints):
            if self.saving:  # One warning about an unwritable folder is enough.
                self.saving = saves.save(self.save_name, self.deal, game, self.notices.append)
                self.saved, self.saved_at = self.saving, monotonic()
        elif self.saved:
            storage.discard("saves", self.save_name)
            self.saved = False

    def leave(self) -> list[str]:
        """Save what is unfinished, and return the parting words."""
        self.save()
        resume = ["Saved. To go on: gridwright play mosaic --resume"] * self.saved
        return [*self.take_notices(), *resume, f"Deal it again: {self.deal.again}", self.outcome]
