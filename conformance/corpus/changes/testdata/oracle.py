"""Compares two releases of a Python SDK: oracle.py OLD NEW PACKAGE.

Prints "griffe", a kind of breakage and a name for each name that is removed or newly required, and
"mypy" and a name for each small program that passes against the old release and fails against the new.
It appends those programs to the modules of both.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import griffe
import mypy.api

KINDS = {
    griffe.BreakageKind.OBJECT_REMOVED: "removed",
    griffe.BreakageKind.PARAMETER_REMOVED: "removed",
    griffe.BreakageKind.PARAMETER_ADDED_REQUIRED: "required",
    griffe.BreakageKind.PARAMETER_CHANGED_REQUIRED: "required",
}


def modules(root: Path, package: str) -> dict[Path, griffe.Module]:
    """Reads each module that declares something, since the others only pass names on."""
    found = {}
    for path in sorted((root / package).rglob("*.py")):
        if path.stem not in ("__init__", "_utilities"):
            found[path.relative_to(root)] = griffe.visit(path.stem, path, path.read_text())
    return found


def declared(module: griffe.Module) -> dict[str, griffe.Class | griffe.Function]:
    return {
        name: member
        for name, member in module.members.items()
        if isinstance(member, (griffe.Class, griffe.Function)) and not name.startswith("_")
    }


def breakages(old: griffe.Module, new: griffe.Module) -> Iterator[str]:
    for module in old, new:
        module.members = dict(declared(module))
    for breakage in griffe.find_breaking_changes(old, new):
        if breakage.kind in KINDS:
            yield f"griffe {KINDS[breakage.kind]} {breakage.obj.path}"


def programs(old: griffe.Module, new: griffe.Module) -> Iterator[str]:
    """Yields a line that passes each argument, or reads each output, whose annotation changed."""
    for name, was in declared(old).items():
        now = declared(new).get(name)
        if now is None:
            continue
        if isinstance(was, griffe.Function) or any("input_type" in str(decorator.value) for decorator in was.decorators):
            for parameter in was.parameters:
                if parameter.name in now.parameters and str(parameter.annotation) != str(now.parameters[parameter.name].annotation):
                    yield f"(value: {parameter.annotation}, rest: dict) -> object: return {name}({parameter.name}=value, **rest)"
        elif not name.endswith("Dict"):
            # To griffe, a property under an aliased decorator is a function.
            for field, getter in was.members.items():
                twin = now.members.get(field)
                if isinstance(getter, griffe.Function) and isinstance(twin, griffe.Function) and str(getter.annotation) != str(twin.annotation):
                    yield f"(parent: {name}) -> {getter.annotation}: return parent.{field}"


def find_rejected_programs(root: Path, lines: dict[Path, list[str]], cache: Path) -> set[str]:
    """Returns the programs that mypy finds a wrong type in."""
    for path, added in lines.items():
        with (root / path).open("a") as file:
            # An old annotation may use a name that the new module has no need to import.
            file.write("from typing import Any, Mapping, Optional, Sequence, Union\n")
            file.writelines(f"def _program{i}{line}\n" for i, line in enumerate(added))
    files = [str(root / path) for path, added in lines.items() if added]
    report, errors, status = mypy.api.run(["--cache-dir", str(cache), "--show-absolute-path", *files])
    if status > 1:
        sys.exit(report + errors)
    errors = re.findall(r"(?m)^(.*?):(\d+): error: .*\[(?:arg-type|return-value)\]$", report)
    return {Path(file).read_text().splitlines()[int(line) - 1] for file, line in errors}


def main(old_root: Path, new_root: Path, package: str) -> None:
    old, new = modules(old_root, package), modules(new_root, package)
    lines = {}
    for path, module in old.items():
        if path in new:
            lines[path] = list(programs(module, new[path]))
        print(*breakages(module, new.get(path) or griffe.Module(module.name)), sep="\n")
    cache = old_root / ".mypy"
    for program in sorted(find_rejected_programs(new_root, lines, cache) - find_rejected_programs(old_root, lines, cache)):
        print("mypy", program)


main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
