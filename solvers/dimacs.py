"""The ``dimacs`` backend: any SAT solver program that reads a DIMACS file."""

import os
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from .cnf import ENCODINGS, Variables, other_picture, picture_from
from .encodings import clause_line, mosaic_clauses
from .errors import BackendError, InputError
from .interface import Backend, Run, Solutions
from .lifetime import die_with_parent, end_group
from .problems import Mosaic

USUAL_SOLVERS = ("kissat", "cadical", "cryptominisat5", "picosat", "minisat", "glucose")
# These write the answer to a second file, where the others print `s` and `v` lines.
RESULT_FILE_SOLVERS = ("minisat", "glucose")


class Dimacs(Backend):
    """A SAT solver program on the PATH, run once for each solution: dimacs:solver=cadical."""

    name = "dimacs"
    families = ("mosaic",)
    choices = {"solver": (), "encoding": ENCODINGS}

    def __init__(self, **options: str) -> None:
        super().__init__(**options)
        names = [options["solver"]] if "solver" in options else USUAL_SOLVERS
        self.program = next(filter(None, map(shutil.which, names)), None)
        if not self.program and "solver" in options:
            raise InputError(f"dimacs: there is no program {options['solver']!r} on the PATH")

    @classmethod
    def variants(cls) -> list[dict[str, str]]:
        return [{"solver": name} for name in USUAL_SOLVERS if shutil.which(name)]

    def form(self) -> str:
        if not self.program:
            return "no solver found on the PATH"
        program = Path(self.program)
        return f"{program.name} {sha256(program.read_bytes()).hexdigest()[:12]}"

    def solutions(self, problem: Mosaic, run: Run) -> Solutions:
        if not self.program:
            raise InputError("dimacs: name a SAT solver program, as in dimacs:solver=cadical")
        pool = Variables(problem.width * problem.height)
        clauses = mosaic_clauses(problem, self.options["encoding"], pool)
        lines = list(map(clause_line, run.watch(clauses)))
        if run.seed:  # Programs differ in how they take a seed, but all depend on clause order.
            Random(run.seed).shuffle(lines)
        run.model_built()
        with TemporaryDirectory() as folder:
            formula = Path(folder, "puzzle.cnf")
            while True:
                formula.write_text("\n".join([f"p cnf {pool.top} {len(lines)}", *lines, ""]))
                if (true := model_from(self.program, formula, run)) is None:
                    return
                picture = picture_from(problem, true)
                yield picture
                lines.append(clause_line(other_picture(picture)))


def model_from(program: str, formula: Path, run: Run) -> set[int] | None:
    printed, written = formula.with_suffix(".log"), formula.with_suffix(".out")
    written.write_text("")
    command = [program, str(formula)]
    if Path(program).name.lower().startswith(RESULT_FILE_SOLVERS):
        command.append(str(written))
    with printed.open("w") as log:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            preexec_fn=die_with_parent() if os.name == "posix" else None,
        )
    try:
        while True:
            try:
                process.wait(0.005)
                break
            except subprocess.TimeoutExpired:
                run.check()
    finally:
        end_group(process)
    verdict, *numbers = written.read_text().split() or [""]
    for line in printed.read_text(errors="replace").splitlines() if not verdict else ():
        if line.startswith("s "):
            verdict = line[2:].strip()
        elif line.startswith("v "):
            numbers += line.split()[1:]
    if verdict in ("UNSAT", "UNSATISFIABLE"):
        return None
    if verdict not in ("SAT", "SATISFIABLE"):
        raise BackendError(f"{program} gave no verdict, and ended with status {process.returncode}")
    return {int(number) for number in numbers if number.isdigit()}
