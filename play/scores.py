"""The record of finished games."""

from datetime import date
from math import prod
from typing import Any

from . import storage

FIELDS = {"game": str, "size": str, "difficulty": str, "score": int, "result": str, "again": str}


def checked(record: dict[str, Any]) -> dict[str, Any]:
    if not all(isinstance(record[name], kind) for name, kind in FIELDS.items()):
        raise TypeError("a field of the score has the wrong type")
    cells = prod(map(int, record["size"].split("x")))
    return record | {"cells": cells, "date": date.fromtimestamp(record["time"]).isoformat()}


def add_score(score: dict[str, Any], notify: storage.Notify) -> int | None:
    """Store a score, and return the best before it for the same game, size and grade."""
    prefix = f"{score['game']}-{score['size']}-{score['difficulty']}-"
    earlier = [record["score"] for _, record in storage.stored("scores", prefix, checked, notify)]
    storage.keep("scores", prefix + storage.new_name(), score, notify)
    return max(earlier, default=None)


def bests(notify: storage.Notify) -> list[dict[str, Any]]:
    groups: dict[tuple[Any, ...], list[dict[str, Any]]] = {}
    for _, record in storage.stored("scores", "", checked, notify):
        key = record["game"], record["cells"], record["size"], record["difficulty"]
        groups.setdefault(key, []).append(record)
    rows = []
    for _, records in sorted(groups.items()):
        best = max(records, key=lambda record: (record["score"], -record["time"]))
        wins = sum(record["result"] == "won" for record in records)
        row = {
            name: best[name] for name in ("game", "size", "difficulty", "score", "date", "again")
        }
        rows.append(row | {"played": len(records), "won": wins})
    return rows
