"""play and scores."""

import json
import os
import signal
import sys
from argparse import Namespace
from contextlib import suppress
from datetime import date

from ..play.games import deals
from ..play.session import PlaySession
from ..play.storage import saves
from ..play.storage.scores import bests, streak_words
from ..puzzles.basics.plain_text import aligned, visible
from ..puzzles.board.entry import Entry
from ..puzzles.kinds import built_in_families, family_named, find_family
from ..puzzles.setting.making import refuse
from ..solvers.errors import InputError, OutOfBudget
from ..solvers.interface import Backend
from ..solvers.problem import Problem
from ..solvers.registry import find_backend
from .output import DONE, pulsing, remark


def day_named(text: str | None) -> str | None:
    try:
        return text and (date.today() if text == "today" else date.fromisoformat(text)).isoformat()
    except ValueError:
        raise InputError(f"write the date as YYYY-MM-DD, not {text!r}") from None


def is_kind(game: str) -> bool:
    """A kind wins over a file of the same name."""
    return game.endswith(".py") or family_named(game, not os.path.exists(game)) is not None


class Dealer:
    """Gives the first board that the arguments ask for, and each one after it."""

    def __init__(self, args: Namespace, solver: Backend) -> None:
        self.args, self.solver = args, solver
        self.entries: list[Entry] = []
        self.passed_over = 0

    def first(self) -> deals.Deal:
        """Of a file to be resumed, this grades nothing, since the save has the grade."""
        args = self.args
        from_kind = is_kind(args.game)
        if args.checker and not (from_kind and find_family(args.game).checker_board):
            family = next(each for each in built_in_families() if each.checker_board)
            raise InputError(f"--checker is a {family.title}: {deals.checker_board(family).again}")
        if args.checker or not from_kind:
            refuse(
                "does not go with a fixed board", **args.dealing, seed=args.seed, daily=args.daily
            )
        if args.checker:
            return deals.checker_board(find_family(args.game))
        if not from_kind:
            from .each_puzzle import entries_of

            if args.game == "-":
                raise InputError("play reads its moves from standard input, so name a file")
            if args.game.isalpha() and not os.path.exists(args.game):
                find_family(args.game)
            self.entries = entries_of(args.game, args)
            if args.resume and (number := args.number or 1) <= len(self.entries):
                return deals.Deal(self.entries[number - 1].puzzle, "", "")
            return self.from_file(args.number or 1)
        refuse("goes with a file of puzzles", number=args.number)
        if args.daily:
            refuse("does not go with --daily", seed=args.seed)
        day = day_named(args.daily)
        if save := self.saved(day):
            return save.deal
        return deals.generated(
            args.game, args.dealing, self.solver, seed=args.seed, day=day, timeout=args.timeout
        )

    def saved(self, day: str | None) -> saves.Save | None:
        """A save holds its puzzle, which then need not be generated again.

        An option that names a file, or the seed of an old save, may give another puzzle now. Such a
        save is taken only if it is asked for.
        """
        args = self.args
        has_file = any(os.path.exists(str(value)) for value in args.dealing.values() if value)
        family = find_family(args.game)
        if not (day or args.seed is not None) or (
            (has_file or family.is_outside) and not args.resume
        ):
            return None
        again = deals.dealing(family.name, args.dealing, args.seed, day)
        save = saves.latest(lambda puzzle: True, self.solver, remark, again=again)
        is_outdated = save and deals.is_outdated(family.name, again, save.deal.edition)
        return None if is_outdated and not args.resume else save

    def from_file(self, number: int) -> deals.Deal:
        args, self.passed_over = self.args, number
        return deals.given(
            self.entries, number, args.game, {"kind": args.kind}, self.solver, args.timeout
        )

    def after(self, deal: deals.Deal) -> deals.Deal:
        """A puzzle of the file that cannot be played is reported, and the next try goes past it."""
        if self.passed_over < len(self.entries):
            return self.from_file(self.passed_over + 1)
        args = self.args
        own = not (self.entries or args.checker or args.resume)
        like = args.dealing if own else deals.options_like(deal)
        return deals.generated(deal.puzzle.kind, like, self.solver, timeout=args.timeout)


def open_session(args: Namespace, solver: Backend, full_screen: bool) -> PlaySession:
    """A script gets a fresh board unless it asks to resume."""
    dealer = Dealer(args, solver)
    if not args.resume:
        return PlaySession(dealer.first(), solver, dealer.after, full_screen)
    family = find_family(args.game) if args.game and is_kind(args.game) else None
    particular = args.game and (not family or args.checker or args.daily or args.seed is not None)
    board = dealer.first().puzzle if particular else None
    # Of a file, any of its puzzles will do, unless one is named.
    boards = [entry.puzzle for entry in dealer.entries if not args.number] or [board]

    def wanted(puzzle: Problem) -> bool:
        return puzzle in boards if board else not family or puzzle.kind == family.name

    if not (save := saves.latest(wanted, solver, remark)):
        what = (board.family if board else family).title if board or family else "game"  # type: ignore[union-attr]
        raise InputError(
            f"there is no unfinished {what} to resume" + " on that board" * bool(board)
        )
    puzzles = [entry.puzzle for entry in dealer.entries]
    number = puzzles and (args.number or puzzles.index(save.deal.puzzle) + 1)
    if number:
        dealer.passed_over, again = number, deals.from_file(args.game, {"kind": args.kind}, number)
        save = save._replace(
            deal=save.deal._replace(again=again, number=number, total=len(puzzles))
        )
    return PlaySession(save.deal, solver, dealer.after, True)


def session_from_menu(
    args: Namespace,
    solver: Backend,
) -> PlaySession | None:
    """None if the player quits. A deal that fails brings the menu back, with the reason."""
    from ..play.terminal.app import show
    from ..play.terminal.menu import Menu

    news = ""
    while True:
        save = saves.latest(lambda puzzle: True, solver, remark)
        show(menu := Menu(save.deal.title if save else None, news or streak_words(remark)))
        if not (choice := menu.choice):
            return None
        asked = {"game": choice.kind, "dealing": choice.options, "resume": choice.resume}
        asked |= {"daily": "today" if choice.daily else None, "checker": False, "number": None}
        # A seed that came with the command is for its first board only.
        seed = None if args.game or choice.daily or choice.resume else args.seed
        try:
            with pulsing():
                return open_session(Namespace(**vars(args) | asked | {"seed": seed}), solver, True)
        except (InputError, OutOfBudget) as error:
            news = f"No deal: {error}."


def say(text: str) -> None:
    print(visible(text), flush=True)


def sit_at(session: PlaySession, args: Namespace, full_screen: bool) -> bool:
    """Play until the player leaves; True if that is for the menu."""
    try:
        if full_screen:
            from ..play.terminal.app import show
            from ..play.terminal.screen import Screen

            counting = session.deal.difficulty == deals.CHECKER
            show(screen := Screen(session, args.view, counting, args.timer))
            return screen.wants_menu
        from ..play.plain import play_plain

        for name in ("SIGTERM", "SIGHUP") if os.name == "posix" else ():
            signal.signal(getattr(signal, name), signal.default_int_handler)
        play_plain(session, (line.decode(errors="replace") for line in sys.stdin.buffer), say)
        return False
    finally:
        with suppress(OSError):
            for line in session.leave():
                say(line)


def run_play(args: Namespace) -> int:
    if sys.stdin is None:
        raise InputError("standard input is closed, and play reads its moves from there")
    solver = find_backend(args.backend)
    terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    full_screen = terminal and not args.plain
    session: PlaySession | None
    if args.game or args.resume:
        with pulsing():
            session = open_session(args, solver, full_screen)
    elif full_screen:
        session = session_from_menu(args, solver)
    else:
        raise InputError("the following arguments are required: KIND|FILE")
    while session and sit_at(session, args, full_screen):
        session = session_from_menu(args, solver)
    return DONE


def run_scores(args: Namespace) -> int:
    rows = bests(remark)
    columns = ("game", "size", "difficulty", "score", "played", "won", "date")
    if args.json:
        sys.stdout.writelines(json.dumps(row) + "\n" for row in rows)
    elif rows:
        header = ["game", "size", "grade", "best", "played", "won", "best on"]
        print(aligned([header, *([visible(str(row[c])) for c in columns] for row in rows)]))
        sys.stdout.writelines(f"{text}\n" for text in [streak_words(lambda _: None)] if text)
    else:
        print("No scores yet. Try: gridwright play")
    return DONE
