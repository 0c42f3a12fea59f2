"""Finds a family's generator, and checks what is asked of it."""

import os
from functools import cache
from typing import Any

from ...solvers.errors import InputError
from ..basics.plain_text import listed
from ..board.entry import stamped
from ..catalogue import NUMBERS_IN_NAMES
from ..family import Family
from ..kinds import all_families, find_family
from .making import Maker, Request, Shape, parse_effort, parse_size, refuse

MOST_NAMED = 12


@cache
def maker_of(family: Family) -> Maker | None:
    if own := family.maker():
        return own(family)  # type: ignore[no-any-return]
    from .sketching import SketchMaker

    sketch = family.sketch
    if not sketch or (family.is_outside and family.layout.has_rooms):
        from .drawings.choosing import sketch_for, with_rooms

        sketch = with_rooms(family, sketch) if sketch else sketch_for(family)
    if sketch and (family.added or (family.is_outside and family.layout.listed)):
        from .mixes.mixing import mixed

        sketch = mixed(family, sketch)
    return SketchMaker(family, sketch) if sketch else None


def maker_for(kind: str) -> Maker:
    if (maker := maker_of(family := find_family(kind))) is None:
        raise InputError(f"there is no generator for {family.name}")
    return maker


def make_request(
    kind: str,
    *,
    size: str | Shape | None = None,
    difficulty: str | None = None,
    effort: str | tuple[int, int] | None = None,
    needs: str | None = None,
    pattern: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Request:
    maker = maker_for(kind)
    family = maker.family
    if difficulty is not None and difficulty not in family.grades:
        known = ", ".join(family.grades)
        raise InputError(f"a {family.name} difficulty is one of {known}, not {difficulty!r}")
    given = {
        name: value for name, value in options.items() if value is not None and value is not False
    }
    if kind in NUMBERS_IN_NAMES:
        given.setdefault("numbers", ",".join(map(str, NUMBERS_IN_NAMES[kind])))
    for name in given.keys() - {"unique", *(option.name for option in family.options)}:
        takers = [each.name for each in all_families() if any(o.name == name for o in each.options)]
        if takers[MOST_NAMED:]:
            raise InputError(f"{family.name} takes no --{name}")
        raise InputError(
            f"--{name} is for {listed(takers)} only" if takers else f"no option {name!r}"
        )
    if given.get("symmetry") == "none" and not (family.sketch and family.sketch.symmetry):
        del given["symmetry"]
    if needs is not None:
        from .needing import technique_named

        if effort is not None:
            raise InputError("--needs and --effort do not go together")
        needs, difficulty = technique_named(family, needs, difficulty)
    places = None
    if pattern is not None:
        from .patterning import pattern_in

        others = {name: given.get(name) for name in ("picture", "symmetry", "density", "steps")}
        refuse("does not go with --pattern", effort=effort, needs=needs, **others)
        places = pattern_in(os.fspath(pattern), family, None if size is None else parse_size(size))
        size = len(places[0]), len(places)
    request = maker.request(None if size is None else parse_size(size), difficulty, **given)
    # A picture may choose its own size, which is then not the same as asking for that size.
    shown = {
        "size": None if size is None and "picture" in given else request.size,
        "difficulty": difficulty if places else request.difficulty,
        "pattern": pattern,
        "needs": needs,
    }
    if aim := None if effort is None else parse_effort(effort):
        shown |= {"difficulty": difficulty, "effort": "-".join(map(str, aim))}
    plain = {
        name: os.fspath(v) if isinstance(v, os.PathLike) else v
        for name, v in (shown | given).items()
        if v is not None
    }
    return stamped(request, effort=aim, needs=needs, pattern=places, given=tuple(plain.items()))
