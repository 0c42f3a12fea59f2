from .experiments.comparison import Comparison as Comparison, compare as compare
from .experiments.results.exporting import export as export
from .experiments.studies.selecting.select import Selection as Selection, select as select
from .experiments.studies.separating.separate import Separation as Separation, separate as separate
from .experiments.studies.tuning.tune import Tuning as Tuning, tune as tune
from .puzzles.added import register_rule as register_rule
from .puzzles.board.entry import Entry as Entry
from .puzzles.family import Family as Family
from .puzzles.formats.reading import parse as parse, read as read, read_all as read_all
from .puzzles.genres.graphs.graph import Graph as Graph
from .puzzles.genres.mosaic.puzzle import Mosaic as Mosaic
from .puzzles.genres.paths.puzzle import PathPuzzle as PathPuzzle
from .puzzles.kinds import kind_names as kind_names
from .puzzles.reasoning.coach import Rating as Rating
from .puzzles.reasoning.rating import explain as explain, rate as rate
from .puzzles.setting.editing import Edit as Edit, mend as mend, thin as thin
from .puzzles.setting.generating import generate as generate
from .puzzles.setting.surveying import Survey as Survey, survey as survey
from .puzzles.solving import (
    check as check,
    count as count,
    fault as fault,
    sample as sample,
    solutions as solutions,
    solve as solve,
)
from .solvers.backends.steering.strategy import Strategy as Strategy
from .solvers.errors import (
    BackendError as BackendError,
    GridwrightError as GridwrightError,
    InputError as InputError,
    OutOfBudget as OutOfBudget,
)
from .solvers.interface import Backend as Backend
from .solvers.jobs import Result as Result
from .solvers.model.model import Model as Model
from .solvers.registry import backend_names as backend_names
from .solvers.run import Run as Run

__version__: str
