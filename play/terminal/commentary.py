"""The words round a board: its status, the news, the rules with an example, and the keys."""

from collections.abc import Callable, Iterator

from ...puzzles.answers.inputs import Tool
from ...puzzles.basics.plain_text import visible
from ...puzzles.board.places import Cell
from ...puzzles.family import Family
from ..games.actions import HINT_COST, Outcome
from ..games.choosing import rules_of
from ..games.controls import keys_of
from ..games.faces import Line
from ..games.marking import MarkingGame
from ..games.words import STILL
from ..session import PlaySession
from .examples import example
from .prose import button, cut_short, flowed, key_lines, paragraph, side_by_side, stacked, width_of

ALWAYS = ("h hint", "v view", "! answer", "r restart", "n new", "m menu", "? help", "q quit")
FEWEST_KEYS = ("h hint", "? help", "q quit")
# The blocks of the sidebar, by their claim to room. Before the first mark, the rules come first.
FIRST_SCREEN = ("rules", "example", "words", "keys", "reading", "again")
LATER = ("words", "reading", "rules", "keys", "example", "again")


class Commentary:
    def __init__(self, session: PlaySession, news: str, probe: Cell | None, pencil: bool) -> None:
        """`probe` is a cell that is being looked at."""
        self.session, self.game, self.news, self.pencil = session, session.game, news, pencil
        self.is_over, self.is_looking = session.game.result != Outcome.UNFINISHED, bool(probe)
        self.reading = f"Looking (l to stop). {self.game.describe(probe)}" if probe else ""
        if not (probe or self.is_over) and isinstance(self.game, MarkingGame):
            self.reading = self.game.situation()

    def words(self, width: int) -> list[list[Line]]:
        status = self.game.status()
        if self.is_over:
            status += f" Final score: {self.session.score}."
        style = (
            "class:alarm"
            if self.game.in_trouble and self.game.result != Outcome.WON
            else "class:title"
        )
        status, joint, unmet = status.partition(STILL)
        news = self.news or (joint + unmet).strip()
        return [
            paragraph(style, status, width),
            paragraph("" if self.news else "class:quiet", news, width),
        ]

    def keypad(self, width: int) -> list[Line]:
        game = self.game
        if self.is_over or not (isinstance(game, MarkingGame) and Tool.NUMBER in game.pad.pens):
            return []
        texts = {keys_of(state)[1] or n: state.text for n, state in game.pad.states[0].items()}
        texts = {n: n for n in "1234567890"} if len(texts) > 9 else texts
        keys = [
            (
                button("class:keypad", key),
                f" {text} " if key.lower() == text.lower() else f" {key}={text} ",
            )
            for key, text in texts.items()
        ]
        keys.append((button("class:keypad", "delete"), " clear "))
        style = "class:selection" if self.pencil else "class:keypad"
        keys.append((button(style, "p"), f" pencil {'on' if self.pencil else 'off'} "))
        return flowed(keys, width, 0)

    def again(self, width: int) -> list[Line]:
        return paragraph("class:quiet", self.session.deal.offer("Again"), width)[:3]

    def sidebar(self, width: int, height: int) -> list[Line]:
        """What matters most is given room first. The keys stay at the foot."""
        game = self.game
        own = () if self.is_over else game.controls.key_help
        brief = key_lines([*own, *FEWEST_KEYS] if own else ALWAYS[1:], width)
        keypad, words = self.keypad(width), stacked(self.words(width))
        room = height - len(keypad) - len(brief)
        if len(words) >= room:
            words = cut_short(words, height - 1 - len(keypad))
            return [*words, *keypad, *key_lines(FEWEST_KEYS, width)]
        keys = key_lines([*own, *ALWAYS] if own else ALWAYS[1:], width)
        blocks: dict[str, Callable[[], list[Line]]] = {
            "words": lambda: [*words, []],
            "reading": lambda: spaced(paragraph("class:quiet", self.reading, width)),
            "rules": lambda: spaced(paragraph("", rules_of(game.puzzle), width)) if own else [],
            "example": lambda: example(game.puzzle.family, width, room) if taken["rules"] else [],
            "keys": lambda: keys[len(brief) :],
            "again": lambda: self.again(width),
        }
        is_new = not (game.is_begun or self.news or self.is_looking) and isinstance(
            game, MarkingGame
        )
        taken: dict[str, list[Line]] = {}
        for name in FIRST_SCREEN if is_new else LATER:
            taken[name] = lines if len(lines := blocks[name]()) <= room else []
            room -= len(taken[name])
        top = [line for name in ("words", "reading", "rules", "example") for line in taken[name]]
        keys = keys if len(keys) == len(brief) + len(taken["keys"]) else brief
        return [*top, *[[]] * room, *keypad, *keys, *taken["again"]]

    def below(self, width: int, height: int) -> list[Line]:
        game, keypad = self.game, self.keypad(width) if height > 2 else []
        words = [line for part in self.words(width) for line in part]
        if game.is_begun:
            words += paragraph("class:quiet", self.reading, width)
        lines = [*cut_short(words, height - len(keypad)), *keypad]
        if not self.is_over:
            lines += key_lines(game.controls.key_help, width)
            lines += paragraph("class:quiet", rules_of(game.puzzle), width)
        return [*lines, *self.again(width)][:height]

    def help(self, width: int) -> Iterator[Line]:
        game, session, width = self.game, self.session, min(width, 100)
        yield [("class:title", f" {visible(session.title)}")]
        yield []
        yield from spaced(paragraph("", game.message, width))
        yield from rule_card(game.puzzle.family, rules_of(game.puzzle), width, 99)
        for text in (
            *game.controls.legend,
            f"Keys: {', '.join([*game.controls.key_help, *ALWAYS])}. Every move spends a "
            f"little of the score, a right one too. A hint costs {HINT_COST} "
            "points, and the answer all of them; a restart gives neither back. Undo takes back a "
            "restart, and a new deal saves this game. t shows a timer. "
            "Escape twice hides the game, or shows it.",
            session.deal.offer(),
        ):
            yield []
            yield from paragraph("", text, width)
        yield [("class:quiet", " Press any key to go back.")]


def spaced(lines: list[Line]) -> list[Line]:
    return [*lines, []] if lines else []


def rule_card(family: Family, rules: str, width: int, height: int) -> list[Line]:
    sample = example(family, width // 2, height)
    left = width - max(map(width_of, sample), default=0) - 2
    return side_by_side(paragraph("", rules, left)[:height], left, sample)
