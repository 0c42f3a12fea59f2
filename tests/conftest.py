import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

sys.path.insert(0, str(Path(__file__).with_name("support")))
# A background job ignores Ctrl-C, and the programs that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli():
    """Runs the real program."""

    def run(*args, stdin="", **environment):
        return subprocess.run(
            [sys.executable, "-m", "gridwright", *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | environment,
            timeout=240,
        )

    return run


@pytest.fixture
def manual(tmp_path, monkeypatch):
    """Saves one of the manual's outside families, and registers it for the programs started."""

    def save(kind):
        docs = Path(__file__).parent.parent / "docs"
        page = "".join((docs / name).read_text("utf-8") for name in ("families.md", "rules.md"))
        blocks = (block.split("```")[0] for block in page.split("```python\n")[1:])
        (path := tmp_path / f"{kind}.py").write_text(next(b for b in blocks if f'"{kind}"' in b))
        monkeypatch.setenv("GRIDWRIGHT_FAMILIES", str(path))
        return path

    return save


@pytest.fixture
def trios(manual):
    manual("trios")
