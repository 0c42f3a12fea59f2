"""survey."""

from argparse import Namespace

from ..puzzles.basics.plain_text import folded
from ..puzzles.setting.findings import board_lines, sentences, verdict
from ..puzzles.setting.surveying import SURVEY_SECONDS, survey
from ..solvers.problem import Problem
from .each_puzzle import Answer, answer_each

FIELDS = ("count", "difficulty", "candidates", "fixed", "ambiguous", "spare", "reason", "unsettled")
MOST_NAMED = 12


def run_survey(args: Namespace) -> int:
    timeout = SURVEY_SECONDS if args.timeout is None else args.timeout

    def one(puzzle: Problem) -> Answer:
        found = survey(puzzle, args.backend, timeout=timeout)
        fields = {name: getattr(found, name) for name in FIELDS}
        fields["additions"] = [addition._asdict() for addition in found.additions]
        fields["clash"] = found.diagnosis.places if found.diagnosis else ()
        words = [verdict(found), *sentences(found, MOST_NAMED)]
        if found.unsettled:
            opening = (
                "Not settled in the time (raise --timeout)" if found.questions else "Not settled"
            )
            words.append(f"{opening}: {'; '.join(found.unsettled)}.")
        lines = [] if args.json else board_lines(found)
        lines += [line for text in words for line in folded(text, 79, "  ")]
        return Answer(found.status, fields, "\n".join(lines))

    return answer_each(args, one)
