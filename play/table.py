"""One sitting: the game in hand, and the scoring, saving and dealing around it."""

from collections.abc import Callable
from time import monotonic

from ..solvers.errors import GridwrightError
from ..solvers.interface import Backend
from . import saves, storage
from .actions import Action, Outcome
from .deals import Deal
from .games import Game, begin
from .scores import add_score

AUTOSAVE_SECONDS = 5.0


class Table:
    def __init__(
        self, deal: Deal, solver: Backend, redeal: Callable[[Deal], Deal], resuming: bool = False
    ) -> None:
        """A saved puzzle is taken up if `resuming`, and otherwise begun as by a restart."""
        self.solver, self.redeal, self.resuming = solver, redeal, resuming
        self.notices: list[str] = []
        self.saving = True
        self.sit_down(deal)

    def sit_down(self, deal: Deal) -> None:
        self.deal, self.game = deal, begin(deal.puzzle, self.solver)
        # An answer, once it has been shown. Showing one before the end forfeits the score.
        self.answer: Game | None = None
        self.forfeited = False
        self.save_name, self.saved_at, self.saved = storage.new_name(), 0.0, False
        save = saves.latest(
            lambda puzzle: puzzle == deal.puzzle, self.solver, self.notices.append, str(deal.puzzle)
        )
        if save and self.resuming:
            self.save_name, self.game, self.saved = save.name, save.game, True
            self.forfeited = save.forfeited
        elif save:
            self.game = save.game.after(Action("restart")).saying("")
            self.notices.append("This puzzle has a saved game, which undo brings back.")

    @property
    def title(self) -> str:
        return self.deal.title

    @property
    def score(self) -> int:
        return 0 if self.forfeited else self.game.score

    @property
    def outcome(self) -> str:
        return f"Result: {self.game.result}. Score: {self.score}."

    def take_notices(self) -> list[str]:
        notices, self.notices = self.notices, []
        return notices

    def act(self, action: Action) -> None:
        if action.name == "new":
            self.deal_anew()
            return
        if action.name == "restart":
            self.save()
            self.answer = None
        before, self.game = self.game, self.game.after(action)
        if before.result == Outcome.UNFINISHED != self.game.result:
            self.finish()
        elif monotonic() - self.saved_at > AUTOSAVE_SECONDS:
            self.save()

    def reveal(self) -> None:
        try:
            self.answer = self.answer or self.game.answered()
        except GridwrightError as error:
            self.notices.append(f"No answer to show: {error}.")
            return
        if self.game.result == Outcome.UNFINISHED and not self.forfeited:
            self.game = self.game.saying("")
            self.forfeited = True
            self.notices.append("The score is forfeit.")

    def deal_anew(self) -> None:
        try:
            deal = self.redeal(self.deal)
        except GridwrightError as error:
            self.notices.append(f"No new deal: {error}.")
            return
        self.save()
        if self.saved:
            self.notices.append("The unfinished game is saved.")
        if self.deal.total > 1 == deal.total:
            self.notices.append("That was the file's last puzzle, so this one is newly made.")
        self.sit_down(deal)

    def finish(self) -> None:
        if self.saved:
            storage.discard("saves", self.save_name)
        self.saved, deal = False, self.deal
        if not self.forfeited:
            score = {"game": deal.puzzle.kind, "size": deal.size, "difficulty": deal.difficulty}
            outcome = {"score": self.score, "result": self.game.result, "again": deal.again}
            if (best := add_score(score | outcome, self.notices.append)) is not None:
                self.notices.append("A new best!" if self.score > best else f"Your best is {best}.")
        if self.game.result == Outcome.LOST and any(self.game.ending()):
            self.reveal()
        if deal.number < deal.total:
            self.notices.append(f"New (n) goes on to puzzle {deal.number + 1} of {deal.total}.")

    def save(self) -> None:
        """A game that has just been restarted leaves its save as it was."""
        # One warning about an unwritable folder is enough.
        if self.game.result == Outcome.UNFINISHED and self.game.is_begun and self.saving:
            save = saves.Save(self.save_name, self.deal, self.game, self.forfeited)
            self.saving = saves.keep(save, self.notices.append)
            self.saved, self.saved_at = self.saving, monotonic()

    def leave(self) -> list[str]:
        """Save what is unfinished, and return the parting words."""
        self.save()
        resume = [f"Saved. To go on: {self.deal.resuming}"] * self.saved
        return [*self.take_notices(), *resume, f"Deal it again: {self.deal.again}", self.outcome]
