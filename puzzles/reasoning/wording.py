"""Steps in plain words, from what a family says of its rules and its answer's variables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ...solvers.model.constraints import Tag
from ..basics.plain_text import capital, in_turn, listed
from ..board.board import Board, Puzzle
from ..board.places import is_cell, named
from ..rules.digits.differing import DigitRule
from .arguments import Case, SignedSum
from .inferences import Inference
from .steps import Step

# More rules than this go a line each, and not in one sentence.
MOST_IN_A_SENTENCE = 2
MOST_POINTED_AT = 3


def titled(technique: str, text: str) -> str:
    """A step's words, headed by its technique unless they begin with that."""
    return text if text.startswith(capital(technique)) else f"{capital(technique)}. {text}"


class Wording:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.family = puzzle, puzzle.family
        # The literals so far, in order, with those of a supposition while it lasts.
        self.known: dict[int, None] = {}
        # The reasons for trivial consequences, each of which is given once.
        self.said: set[str] = set()

    def facts(self, literals: Iterable[int]) -> str:
        literals = list(literals)
        return self.conclusion(literals) or str(self.family.answer.facts(self.puzzle, literals))

    def conclusion(self, literals: Sequence[int]) -> str:
        words = (
            rule.conclusion(self.puzzle, self.known, literals) for rule in self.family.bound_rules
        )
        return next(filter(None, words), "")

    def rules(self, tags: Sequence[Tag], literals: Sequence[int] | None = None) -> list[str]:
        """Rules that only tie helpers to the answer go without saying, beside others."""
        family, rule_of = self.family, {tag: self.family.rule_of(tag) for tag in tags}
        spoken = [tag for tag, rule in rule_of.items() if not rule or tag.rule not in rule.tacit]
        # A rule that is cited whole takes in what needs no thought at its places.
        whole = {tag.rule for tag in spoken if not tag.places}
        spoken = [t for t in spoken if not (t.places and t.rule in whole and self.is_plain(t))]
        times, clauses = Counter(tag.rule for tag in spoken or tags), []
        for tag in spoken or tags:
            rule, is_many = rule_of[tag], times[tag.rule] > MOST_IN_A_SENTENCE
            if rule and is_many and (not spoken or rule.is_trivial(tag, -1)):
                clauses.append(rule.in_general(tag.rule))
            elif rule and literals is not None:
                detail = rule.detail(self.puzzle, tag, self.known, literals)
                clauses.append(family.words(self.puzzle, tag) + detail)
            else:
                clauses.append(family.words(self.puzzle, tag))
        return list(dict.fromkeys(clauses))

    def is_plain(self, tag: Tag) -> bool:
        rule = self.family.rule_of(tag)
        return bool(rule and rule.is_trivial(tag, -1))

    def inference(self, inference: Inference) -> Iterator[str]:
        rules = self.rules(inference.tags, inference.literals)
        if len(rules) > MOST_IN_A_SENTENCE:
            yield (
                f"{capital(self.facts(inference.literals))}, because:"
                if inference.literals
                else "Then these cannot all hold:"
            )
            yield from (f"- {rule}" for rule in rules)
        elif inference.literals:
            yield f"{capital(', and '.join(rules))}; so {self.facts(inference.literals)}."
        else:
            yield f"That breaks the rule that {', and '.join(rules)}."

    def supposition(self, literal: int, chain: Sequence[Inference]) -> Iterator[str]:
        yield f"Suppose that {self.facts([-literal])}."
        yield from (f"  {line}" for line in self.chain([-literal], chain))
        yield f"So {self.facts([literal])}."

    def chain(self, supposed: Sequence[int], inferences: Sequence[Inference]) -> list[str]:
        before, lines = len(self.known), list[str]()
        self.known |= dict.fromkeys(supposed)
        for inference in inferences:
            lines += self.inference(inference)
            self.known |= dict.fromkeys(inference.literals)
        while len(self.known) > before:
            self.known.popitem()
        return lines

    def worded(self, step: Step) -> Step:
        """Steps must come in order. One may have the words for its head already."""
        head, folded = step.head or Inference(step.tags, step.literals), step.folded
        rules = [self.family.rule_of(tag) for tag in head.tags]
        if step.text:
            lines = [step.text]
        elif found := step.finding:
            facts = found.conclusion or self.facts(head.literals)
            lines = [f"{capital(found.why)} {facts}{found.closing}."]
        elif step.chain:
            lines = list(self.supposition(head.literals[0], step.chain))
        elif all(rule and rule.is_evident for rule in rules):
            lines = [f"{capital(listed(self.in_general(head.tags)))}."]
        else:
            lines = list(self.inference(head))
        self.known |= dict.fromkeys(head.literals)
        if after := folded.literals and self.aftermath(folded.literals):
            joint = " " if len(lines) == 1 else "\n"
            reasons = [each for each in self.in_general(folded.tags) if each not in self.said]
            lines[-1] += f"{joint}Then {after}{', as ' if reasons else ''}{in_turn(reasons)}."
            self.said.update(reasons)
        self.known |= dict.fromkeys(step.literals)
        return step._replace(text="\n".join(lines))

    def aftermath(self, literals: Sequence[int]) -> str:
        usual: str = self.family.answer.aftermath(self.puzzle, literals)
        return min(usual, self.conclusion(literals) or usual, key=len)

    def in_general(self, tags: Sequence[Tag]) -> list[str]:
        names = dict.fromkeys(tag.rule for tag in tags)
        clauses = (rule.in_general(n) for n in names if (rule := self.family.rule_of(Tag(n))))
        return list(dict.fromkeys(filter(None, clauses)))

    def sum(self, argument: SignedSum) -> str:
        on, _ = self.family.answer.colours
        # A sum of nothing less some cells reads better the other way up.
        way = 1 if max(argument.left.values()) > 0 else -1
        terms = sorted(
            ((way * sign, tag, n) for sign, tag, n in argument.terms), key=lambda t: -t[0]
        )
        lines = [f"Count the {on} cells that these still lack, adding some and taking others away:"]
        lines += [
            f"  {'+' if sign > 0 else '-'} {lacking} for {self.family.words(self.puzzle, tag)}"
            for sign, tag, lacking in terms
        ]
        figures = " ".join(f"{'+' if sign > 0 else '-'} {lacking}" for sign, _, lacking in terms)
        total = sum(sign * lacking for sign, _, lacking in terms)
        sides = [
            listed([self.counted(v, abs(n)) for v, n in argument.left.items() if n * side > 0])
            for side in (way, -way)
        ]
        left = sides[0] + (f", less {sides[1]}" if sides[1] else "")
        lines.append(f"The cells that they share cancel. That leaves {left}.")
        lines.append(
            f"{figures.removeprefix('+ ')} = {total}, the {'most' if way > 0 else 'least'} "
            "that can come to, so "
            f"{self.facts(argument.literals)}."
        )
        return "\n".join(lines)

    def counted(self, variable: int, times: int) -> str:
        name: str = self.family.answer.called(self.puzzle, variable)
        return name if times == 1 else f"{name} twice" if times == 2 else f"{name} {times} times"

    def reason(self, inference: Inference, cases: Sequence[Case]) -> str:
        first = inference.literals[0]
        if len(cases) == 1:
            return "\n".join(self.supposition(first, cases[0].chain))
        if not cases:
            rules = [f"- {rule}" for rule in self.rules(inference.tags)]
            return "\n".join(
                [
                    f"Try the ways to meet these {len(rules)} together:",
                    *rules,
                    f"In all of them, {self.facts(inference.literals)}.",
                ]
            )
        lines = [f"Suppose that {self.facts([-first])}. There are two cases."]
        for supposed, chain in cases:
            lines.append(f"  If {self.facts([supposed])}:")
            lines += [f"    {line}" for line in self.chain([-first, supposed], chain)]
        return "\n".join([*lines, f"Both fail, so {self.facts([first])}."])


def whereabouts(puzzle: Puzzle, step: Step) -> str:
    """Where to look for a step, without giving it away."""
    head = step.head or Inference(step.tags, step.literals)
    tags = [] if step.supposes else [tag for tag in head.tags if tag.places]
    tags = [tag for tag in tags if tag.places[1:]] or tags
    if not isinstance(puzzle, Board) or not tags:
        return f"near {named(puzzle.family.answer.places(puzzle, abs(head.literals[0]))[:1])}"
    names = list(dict.fromkeys(group_name(puzzle, tag) for tag in tags))
    return f"at {listed(names[:MOST_POINTED_AT])}"


def group_name(puzzle: Board, tag: Tag) -> str:
    places, rule = tag.places, puzzle.family.rule_of(tag)
    if places[1:] and isinstance(rule, DigitRule):
        return rule.house_name(puzzle, tag)
    if not places[1:]:
        is_margin = is_cell(places[0]) and not puzzle.has(places[0])
        return puzzle.line_name(places[0]) if is_margin else named(places)
    for axis, noun in enumerate(("row", "column")):
        if len({place[axis] for place in places}) == 1 and len(places) > 2:
            return f"{noun} {places[0][axis] + 1}"
    return (
        named(places)
        if len(places) == 2
        else f"the cells from {named(places[:1])} to {named(places[-1:])}"
    )
