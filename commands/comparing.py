"""compare, report and export."""

import re
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from ..experiments.comparison import experiment_from, run_experiment
from ..experiments.experiment import SWEPT, load_suite, suite_names
from ..experiments.export import export
from ..puzzles.plain_text import visible
from ..solvers.errors import InputError
from .output import BAD_INPUT, DONE, NO, Progress, remark

SETTINGS = ("task", "timeout", "memory", "repetitions", "threads", "limit")


def generated_family(args: Namespace) -> list[dict[str, Any]] | None:
    given = {key: value for key in (*SWEPT, "count", "seed") if (value := getattr(args, key))}
    if not args.generate:
        if given:
            raise InputError(f"--{next(iter(given))} goes with --generate KIND")
        return None
    swept = {key: given[key].split(",") for key in SWEPT if key in given}
    return [{"kind": args.generate} | given | swept]


def run_compare(args: Namespace) -> int:
    if args.suite == "list":
        for name in suite_names():
            print(f"{name:12}{load_suite(name).question}")
        return DONE
    changes = {key: getattr(args, key) for key in SETTINGS}
    changes |= {"backends": args.backend, "generate": generated_family(args)}
    experiment = experiment_from(args.inputs, args.suite, changes)
    folder = Path(args.out or Path("gridwright-results", re.sub(r"[^\w-]+", "-", experiment.name)))
    try:
        comparison = run_experiment(
            experiment,
            folder,
            args.jobs or 1,
            scheduler=args.scheduler,
            fresh=args.fresh,
            remark=remark,
            progress=Progress("runs"),
        )
    except KeyboardInterrupt:
        remark("finished runs are stored; the same command resumes")
        raise
    print(comparison, flush=True)
    if not args.no_report:
        announce_report(folder)
    return NO if not comparison.agreed else BAD_INPUT if comparison.bad_files else DONE


def announce_report(folder: Path) -> None:
    from ..experiments.report import write_report

    print(f"Report: {visible(str(write_report(folder)))}")


def run_report(args: Namespace) -> int:
    announce_report(Path(args.folder))
    return DONE


def run_export(args: Namespace) -> int:
    export(Path(args.folder), args.to, args.all, sys.stdout)
    return DONE
