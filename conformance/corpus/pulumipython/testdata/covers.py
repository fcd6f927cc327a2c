"""Usage: covers.py THEIRS OURS [EXEMPT_NAME...]

Imports two SDKs in turn, and lists what the first offers and the second does not: a name, a
parameter or its position, a default, a wire name, an accepted type or a returned one.
"""

import enum
import functools
import gc
import importlib
import importlib.metadata
import inspect
import multiprocessing
import sys
import types
import typing
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# A type is a set of alternatives, each a name and the types of its arguments.
Type = frozenset[tuple[str, tuple["Type", ...]]]
# A fact is how to compare a value, and the value.
Fact = tuple[str, Any]
NO_RESULT = typing.Awaitable[None]


@functools.cache
def shape(hint: Any) -> Type:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return frozenset(one for part in arguments for one in shape(part) if one[0] != "Awaitable")
    if origin is typing.Literal:
        return frozenset({(repr(arguments), ())})
    if origin is not None:
        return frozenset({(origin.__name__, tuple(map(shape, arguments)))})
    name = hint.__forward_arg__ if isinstance(hint, typing.ForwardRef) else getattr(hint, "__name__", str(hint))
    home, _, name = name.rpartition(".")
    return frozenset({(("outputs." if "outputs" in home.lower() else "") + name.replace("NoneType", "None"), ())})


def includes(wide: Type, narrow: Type) -> bool:
    return wide == narrow or ("Any", ()) in wide or all(
        # A TypedDict is a Mapping[str, Any].
        name.endswith("ArgsDict") and shape(typing.Mapping[str, Any]) <= wide or
        any(name == other and len(inner) == len(parts) and all(map(includes, parts, inner)) for other, parts in wide)
        for name, inner in narrow
    )


def function_facts(at: str, function: Any) -> Iterator[tuple[str, Fact]]:
    yield at, ("same", "function")
    needed = set()
    for position, (name, parameter) in enumerate(inspect.signature(function).parameters.items()):
        if name in ("self", "__self__"):
            continue
        yield f"{at}({name})", ("same", "parameter")
        if parameter.kind == parameter.POSITIONAL_OR_KEYWORD:
            yield f"{at}({name}) position", ("same", position)
        if parameter.default is parameter.empty:
            needed.add(name)
        if parameter.annotation is not parameter.empty:
            yield f"{at}({name}) type", ("accepts", shape(parameter.annotation))
    yield f"{at} required parameters", ("needs", needed)
    # Pulumi annotates a function with no result as Awaitable[None], and returns None.
    if (result := function.__annotations__.get("return", NO_RESULT)) != NO_RESULT:
        yield f"{at} result", ("returns", shape(result))


def class_facts(at: str, cls: Any) -> Iterator[tuple[str, Fact]]:
    yield at, ("same", ("class", issubclass(cls, dict), getattr(cls, "pulumi_type", None)))
    if typing.is_typeddict(cls):
        yield f"{at} required keys", ("needs", set(cls.__required_keys__))
        for key, hint in cls.__annotations__.items():
            yield f"{at}[{key}]", ("accepts", shape(hint))
        return
    if issubclass(cls, enum.Enum):
        for name, value in cls.__members__.items():
            yield f"{at}.{name}", ("same", value.value)
        return
    for name, member in vars(cls).items():
        member = getattr(member, "__func__", member)
        if name.startswith("_") and name not in ("__init__", "__await__") or name == "get" and issubclass(cls, dict) and not isinstance(member, property):
            continue
        if isinstance(member, property):
            yield f"{at}.{name} wire name", ("same", getattr(member.fget, "_pulumi_name", None))
            yield f"{at}.{name} type", ("accepts" if member.fset else "returns", shape(member.fget.__annotations__["return"]))
            yield f"{at}.{name} is settable", ("same", member.fset is not None)
        elif isinstance(member, type):
            yield from class_facts(f"{at}.{name}", member)
        elif inspect.isfunction(member):
            for number, form in enumerate(typing.get_overloads(member) or [member]):
                yield from function_facts(f"{at}.{name}#{number}", form)


def facts(sdk: Path, modules: list[str], expected: dict[str, Fact] | None) -> Iterator[tuple[str, Fact]]:
    sys.path.insert(0, str(sdk))
    described: set[int] = set()
    for dotted in modules:
        try:
            module = importlib.import_module(dotted)
        except ModuleNotFoundError:
            continue
        for name in dir(module):
            member = None if name.startswith("_") else getattr(module, name)
            at, root = f"{dotted}.{name}", dotted.split(".")[0]
            if isinstance(getattr(type(module), name, None), property):
                yield at, ("same", "variable")
            elif callable(member) and getattr(member, "__module__", "").split(".")[0] == root and is_exported(module, name):
                yield at, ("same", "class" if isinstance(member, type) else "function")
                # A member has several paths. Describe it at the first that Pulumi's SDK gives.
                if id(member) not in described if expected is None else at + ":" in expected:
                    described.add(id(member))
                    yield from (class_facts if isinstance(member, type) else function_facts)(at + ":", member)


def is_exported(module: types.ModuleType, name: str) -> bool:
    return "__all__" not in vars(module) or name in exported(module)


@functools.cache
def exported(module: types.ModuleType) -> frozenset[str]:
    return frozenset(module.__all__)


def collect(sdk: Path, modules: list[str], expected: dict[str, Fact] | None = None) -> dict[str, Fact]:
    gc.disable()
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    # Pulumi's SDKs ask for the version of their own distribution, and neither is installed.
    setattr(importlib.metadata, "version", lambda name: "1.0.0")
    return dict(facts(sdk, modules, expected))


def is_covered(theirs: Fact, ours: Fact) -> bool:
    rule, expected, actual = theirs[0], theirs[1], ours[1]
    if rule == "accepts":
        return includes(actual, expected)
    if rule == "returns":
        return includes(expected, actual)
    return bool(actual <= expected if rule == "needs" else actual == expected)


def main() -> int:
    theirs, ours = map(Path, sys.argv[1:3])
    exempt = tuple(sys.argv[3:])
    files = [file.relative_to(theirs) for file in theirs.glob("*/**/*.py") if file.stem not in ("_utilities", "vars")]
    modules = sorted(".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files)
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        expected = pool.apply(collect, (theirs, modules))
    actual = collect(ours, modules, expected)
    gaps = [at for at, fact in expected.items() if at not in actual or not is_covered(fact, actual[at])]
    gaps = [at for at in gaps if not any(name in at for name in exempt)]
    for at in gaps[:20]:
        print(f"{at}: Pulumi has {expected[at][1]}, and we have {actual.get(at, ('', 'nothing'))[1]}", file=sys.stderr)
    print(f"{len(expected)} facts, {len(gaps)} not covered", file=sys.stderr if gaps else sys.stdout)
    return 1 if gaps or not expected else 0


if __name__ == "__main__":
    sys.exit(main())
