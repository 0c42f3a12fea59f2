"""The result store: one SQLite file. docs/formats.md describes the tables."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from ..solvers.errors import InputError
from .instances import Instance

FORMAT_VERSION = 1
APPLICATION_ID = 0x47726964
FILE_NAME = "results.sqlite"
OUTCOME = (
    *("status", "answer", "solution", "at_least", "detail"),
    *("wall_seconds", "cpu_seconds", "build_seconds", "solve_seconds", "peak_mb"),
    *("counters", "machine"),
)
SCHEMA = f"""
BEGIN;
CREATE TABLE instances (
    key TEXT PRIMARY KEY, name TEXT, kind TEXT, family TEXT, text TEXT, parameters TEXT,
    position INTEGER);
CREATE TABLE setups (
    key TEXT PRIMARY KEY, backend TEXT, families TEXT, settings TEXT, software TEXT, machine TEXT,
    position INTEGER);
CREATE TABLE runs (
    instance TEXT REFERENCES instances, setup TEXT REFERENCES setups, repetition INTEGER,
    status TEXT, answer TEXT, solution TEXT, at_least TEXT, detail TEXT,
    wall_seconds REAL, cpu_seconds REAL, build_seconds REAL, solve_seconds REAL, peak_mb REAL,
    counters TEXT, machine TEXT, finished TEXT DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (instance, setup, repetition));
CREATE TABLE experiment (description TEXT);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
# `position` is set on the instances and setups of the latest experiment, and null on the rest.
PLAN = """
WITH RECURSIVE repetitions(number) AS (
    SELECT 0 UNION ALL SELECT number + 1 FROM repetitions WHERE number + 1 < :repetitions)
SELECT i.key AS instance, s.key AS setup, number AS repetition
FROM instances i, setups s, repetitions
WHERE i.position NOT NULL AND s.position NOT NULL AND instr(s.families, i.family)
"""
CURRENT = "i.position NOT NULL AND s.position NOT NULL AND r.repetition < :repetitions"
RECORDED = ("instance", "setup", "repetition", *OUTCOME)
RECORD = f"INSERT INTO runs ({', '.join(RECORDED)}) VALUES ({', '.join('?' * len(RECORDED))})"


@contextmanager
def opened(folder: Path, writing: bool) -> Iterator["Store"]:
    path = folder / FILE_NAME
    try:
        with ExitStack() as stack:
            if writing:
                folder.mkdir(parents=True, exist_ok=True)
                # A lock that the system frees however this process ends.
                lock = stack.enter_context(closing(sqlite3.connect(folder / ".lock", timeout=0)))
                lock.execute("BEGIN EXCLUSIVE")
            elif not path.is_file():
                raise InputError(f"{folder}: there is no {FILE_NAME} here; run compare first")
            database = stack.enter_context(closing(sqlite3.connect(path)))
            store = Store(database, path, writing)
            try:
                yield store
            finally:
                database.rollback()
                if writing:  # Leave one file, which opens from a read-only folder too.
                    with suppress(sqlite3.OperationalError):
                        database.execute("PRAGMA busy_timeout = 0")
                        database.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        busy = getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY"
        raise InputError(f"{path}: {'another comparison is using it' if busy else error}") from None


class Store:
    def __init__(self, database: sqlite3.Connection, path: Path, writing: bool) -> None:
        self.database = database
        database.row_factory = sqlite3.Row
        if writing and not self.one("SELECT count(*) FROM sqlite_master"):
            database.executescript(SCHEMA)
        if self.one("PRAGMA application_id") != APPLICATION_ID:
            raise InputError(f"{path} is not a file of Gridwright results")
        if (found := self.one("PRAGMA user_version")) != FORMAT_VERSION:
            raise InputError(f"{path} has format version {found}; upgrade Gridwright to open it")
        if writing:
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")

    def one(self, query: str, *values: Any) -> Any:
        row = self.database.execute(query, values).fetchone()
        return row[0] if row else None

    def description(self) -> dict[str, Any]:
        if not (text := self.one("SELECT description FROM experiment")):
            raise InputError("no experiment has been run here yet")
        return dict(json.loads(text))

    def plan(
        self,
        description: dict[str, Any],
        instances: Iterable[Instance],
        setups: list[dict[str, Any]],
    ) -> None:
        """Make this the current experiment. Runs of earlier ones stay in the file."""
        run = self.database.execute
        with self.database:
            run("DELETE FROM experiment")
            run("UPDATE instances SET position = NULL")
            run("UPDATE setups SET position = NULL")
            for position, i in enumerate(instances):
                row = (i.key, i.name, i.kind, i.family, i.text, json.dumps(i.parameters), position)
                run("REPLACE INTO instances VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            for position, s in enumerate(setups):
                facts = [
                    json.dumps(s[name]) for name in ("families", "settings", "software", "machine")
                ]
                run(
                    "REPLACE INTO setups VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (s["key"], s["label"], *facts, position),
                )
            run("INSERT INTO experiment VALUES (?)", [json.dumps(description)])
            if not self.one("SELECT count(*) FROM instances WHERE position NOT NULL"):
                raise InputError("there is no puzzle to compare on")
            if not self.planned():
                raise InputError("none of these backends takes these puzzles")

    def planned(self) -> int:
        query = f"SELECT count(*) FROM ({PLAN})"
        return int(self.database.execute(query, self.description()).fetchone()[0])

    def forget_current(self) -> None:
        query = f"DELETE FROM runs WHERE (instance, setup, repetition) IN ({PLAN})"
        with self.database:
            self.database.execute(query, self.description())

    def queue_pending(self) -> int:
        """Line up the runs not yet stored, shuffled, in a table so that memory stays flat."""
        self.database.execute(
            f"CREATE TEMP TABLE pending AS SELECT * FROM ({PLAN}) p WHERE NOT EXISTS (SELECT 1 "
            "FROM runs r WHERE (r.instance, r.setup, r.repetition) = "
            "(p.instance, p.setup, p.repetition)) ORDER BY random()",
            self.description(),
        )
        return int(self.one("SELECT count(*) FROM pending"))

    def pending(self) -> Iterator[sqlite3.Row]:
        query = "SELECT p.*, text FROM pending p JOIN instances ON key = instance WHERE p.rowid = ?"
        for number in range(1, self.one("SELECT count(*) FROM pending") + 1):
            yield self.database.execute(query, [number]).fetchall()[0]

    def record(self, run: tuple[str, str, int], outcome: dict[str, Any]) -> None:
        values = [outcome.get(column) for column in OUTCOME]
        values = [json.dumps(value) if isinstance(value, dict) else value for value in values]
        with self.database:
            self.database.execute(RECORD, [*run, *values])

    def setups(self) -> list[sqlite3.Row]:
        query = "SELECT * FROM setups WHERE position NOT NULL ORDER BY position"
        return self.database.execute(query).fetchall()

    def text_of(self, instance: str) -> str:
        return str(self.one("SELECT text FROM instances WHERE key = ?", instance))

    def runs(self, everything: bool = False) -> Iterator[sqlite3.Row]:
        """The runs of the current experiment, instance by instance."""
        return self.database.execute(
            f"SELECT r.*, name, kind, family, parameters, backend, settings, software, {CURRENT} "
            "AS current FROM runs r JOIN instances i ON i.key = instance "
            f"JOIN setups s ON s.key = setup WHERE :everything OR {CURRENT} "
            "ORDER BY i.position, i.key, s.position, repetition",
            self.description() | {"everything": everything},
        )
