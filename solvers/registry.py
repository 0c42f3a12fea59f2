"""Finds a backend from its name: built in, an entry point, or a local file."""

import os
import sys
from functools import cache
from importlib import import_module, util

from .errors import InputError
from .interface import Backend

# Named as text, so that a solver library loads only when its backend is used.
BUILT_IN = {
    "auto": ".auto:Auto",
    "propagation": ".propagation:Propagation",
    "sat": ".sat:Sat",
    "cpsat": ".cpsat:CpSat",
    "networkx": ".graph_search:GraphSearch",
    "frontier": ".frontier:Frontier",
    "dimacs": ".dimacs:Dimacs",
}
ENTRY_POINT_GROUP = "gridwright.backends"
FILES_VARIABLE = "GRIDWRIGHT_BACKENDS"


def backend_names() -> list[str]:
    """Every registered backend.

    >>> "propagation" in backend_names()
    True
    """
    from importlib.metadata import entry_points

    installed = sorted(entry_points(group=ENTRY_POINT_GROUP).names)
    files = [path for path in os.environ.get(FILES_VARIABLE, "").split(os.pathsep) if path]
    return list(dict.fromkeys([*BUILT_IN, *installed, *files]))


def find_backend(spec: str | Backend) -> Backend:
    """The backend for ``name`` or ``name:option=value,...``; the name may be a ``.py`` file."""
    if isinstance(spec, Backend):
        return spec
    name, settings = split_spec(spec)
    options = {}
    for setting in filter(None, settings.split(",")):
        option, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"write backend options as {name}:option=value, not {setting!r}")
        options[option.strip()] = value.strip()
    return backend_class(name)(**options)


def split_spec(spec: str) -> tuple[str, str]:
    path, suffix, settings = f"{spec}:".partition(".py:")
    if suffix and "=" not in path:
        return f"{path}.py", settings.removesuffix(":")
    name, _, settings = spec.partition(":")
    return name, settings


@cache
def backend_class(name: str) -> type[Backend]:
    if name in BUILT_IN:
        module, _, attribute = BUILT_IN[name].partition(":")
        found = getattr(import_module(module, __package__), attribute)
    else:
        try:
            found = class_in_file(name) if name.endswith(".py") else installed_class(name)
        except InputError:
            raise
        except Exception as error:
            raise InputError(f"cannot load the backend {name}: {error!r}") from error
    if not (isinstance(found, type) and issubclass(found, Backend)):
        raise InputError(f"{name} is not a subclass of gridwright.Backend")
    if not (hasattr(found, "name") and hasattr(found, "families")):
        raise InputError(f"the backend {name} must set `name` and `families`")
    return found


def installed_class(name: str) -> object:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP, name=name):
        return entry.load()
    raise InputError(f"unknown backend {name!r}; choose from {', '.join(backend_names())}")


def class_in_file(path: str) -> object:
    spec = util.spec_from_file_location(f"gridwright_backend_{abs(hash(path))}", path)
    if spec is None or spec.loader is None or not os.path.isfile(path):
        raise InputError(f"{path}: no such backend file")
    module = sys.modules[spec.name] = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    classes = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Backend) and value.__module__ == spec.name
    ]
    if len(classes) != 1:
        raise InputError(f"{path} must define one Backend subclass, and defines {len(classes)}")
    return classes[0]
