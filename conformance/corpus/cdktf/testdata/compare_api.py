"""Prints, as JSON, what the official package declares and ours lacks: compare_api.py THEIRS OURS"""

import collections.abc
import importlib
import inspect
import json
import pkgutil
import sys
import types
import typing
from typing import Any, Callable, Iterator

# What is said of a declaration, and the alternatives of its type.
Fact = tuple[str, frozenset[str]]


def alternatives(hint: Any) -> frozenset[str]:
    """Formats a type the same however its source writes it."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return frozenset().union(*map(alternatives, arguments))
    if origin in (list, collections.abc.Sequence, dict, collections.abc.Mapping):
        container = "list" if len(arguments) == 1 else "map"
        return frozenset(f"{container}[{item}]" for item in alternatives(arguments[-1]))
    return frozenset({"float" if hint is int else getattr(hint, "__name__", str(hint))})


def signature(function: Callable[..., Any]) -> Iterator[tuple[str, Fact]]:
    hints = typing.get_type_hints(function)
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name not in ("self", "cls")]
    for index, p in enumerate(parameters):
        parameter_kind = "keyword" if p.kind is p.KEYWORD_ONLY else f"position {index}"
        yield f"({p.name})", (f"{parameter_kind}, {'required' if p.default is p.empty else 'optional'}", alternatives(hints[p.name]))
    required = sorted(p.name for p in parameters if p.default is p.empty)
    yield "()", (f"requires {required}", alternatives(hints["return"]))


def member(cls: type, name: str) -> Iterator[tuple[str, Fact]]:
    if name.isupper():
        yield "", (getattr(cls, name, "absent"), frozenset())
        return
    found = inspect.getattr_static(cls, name, None)
    if isinstance(found, property) and found.fget:
        yield "", ("property", alternatives(typing.get_type_hints(found.fget)["return"]))
        if found.fset:
            yield "=", ("setter", alternatives(typing.get_type_hints(found.fset)["value"]))
    elif found is not None:
        yield from signature(getattr(cls, name))


def runtime_bases(cls: type) -> frozenset[str]:
    return frozenset(base.__name__ for base in cls.__mro__ if base.__module__.startswith("cdkt") and "provider" not in base.__module__)


def compare(theirs: type, ours: type) -> Iterator[str]:
    """Yields an empty string for each declaration that is covered."""
    yield "" if runtime_bases(theirs) <= runtime_bases(ours) else " has other bases"
    for name in vars(theirs):
        if name.startswith("_") and not name.startswith(("__init__", "_synthesize")):
            continue
        have = dict(member(ours, name))
        for part, (said, kinds) in member(theirs, name):
            our_said, our_kinds = have.get(part, ("absent", frozenset()))
            # An argument may take more than theirs. A result is the same.
            takes_more = part not in ("", "()") and kinds <= our_kinds
            covered = said == our_said and (kinds == our_kinds or takes_more)
            yield "" if covered else f".{name}{part}: theirs is {said} {sorted(kinds)}, ours is {our_said} {sorted(our_kinds)}"


def main(their_root: str, our_root: str) -> None:
    results: list[str] = []
    for info in pkgutil.iter_modules(importlib.import_module(their_root).__path__):
        if info.name.startswith("_"):
            continue
        theirs, ours = (importlib.import_module(f"{root}.{info.name}") for root in (their_root, our_root))
        for name in theirs.__all__:
            found = compare(getattr(theirs, name), getattr(ours, name)) if hasattr(ours, name) else [" is absent"]
            results += [difference and f"{info.name}.{name}{difference}" for difference in found]
    json.dump({"declarations": len(results), "missing": [difference for difference in results if difference]}, sys.stdout)


main(*sys.argv[1:])
