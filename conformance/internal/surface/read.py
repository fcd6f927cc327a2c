"""Prints the surface of each Python SDK as JSON: read.py TARGET DIRECTORY..."""

import ast
import json
import re
import sys
from pathlib import Path

import griffe

type Surface = dict[str, str]

SETTER = re.compile(r"(?m)^    @\w+\.setter\n    def .*\n(?:        .*\n)+")


def join_names(*names: str) -> str:
    return ".".join(name for name in names if name)


def add_member(surface: Surface, name: str, member: griffe.Object) -> None:
    if isinstance(member, griffe.Class):
        surface[name] = ""
        add_members(surface, name, member)
    elif isinstance(member, griffe.Function):
        # The first overload of a resource's constructor takes the keywords.
        function = member.overloads[0] if member.overloads else member
        surface[name] = str(function.returns)
        for parameter in function.parameters:
            if parameter.annotation is not None:
                surface[f"{name}({parameter.name})"] = ("" if parameter.default is None else "?") + str(parameter.annotation)
    elif isinstance(member, griffe.Attribute) and member.annotation is not None:
        surface[name] = str(member.annotation)
    elif isinstance(member, griffe.Attribute) and not isinstance(member.value, griffe.ExprName):
        surface[name] = "=" + json.dumps(ast.literal_eval(str(member.value)))


def add_members(surface: Surface, parent: str, scope: griffe.Object) -> None:
    for name, member in scope.members.items():
        if isinstance(member, griffe.Object) and name not in ("_struct", "_raw", "_fields", "_internal_init", "__await__"):
            add_member(surface, join_names(parent, name), member)


def read_sdk(target: str, directory: Path) -> Surface:
    surface: Surface = {}
    for path in sorted(directory.glob("*/**/*.py")):
        if path.stem in ("__init__", "_utilities", "_inputs", "outputs") and path.parent.name != "_types" and target == "pulumi-python":
            continue
        if target == "cdktf-python" and path.stem.startswith("_"):
            continue
        # griffe reads a property under an aliased decorator as a function, which its setter would replace.
        module = griffe.visit(path.stem, path, SETTER.sub("", path.read_text()))
        packages = path.relative_to(directory).parts[1:-1]
        parent = path.stem if target == "cdktf-python" else ".".join(part for part in packages if part != "_types")
        for name, member in module.members.items():
            if name == "_ExportableConfig":
                add_members(surface, parent, member)
            elif isinstance(member, (griffe.Class, griffe.Function)) and not (name.startswith("_") and name.endswith("State")):
                is_output = "_types" in packages and any("output_type" in str(decorator.value) for decorator in member.decorators)
                add_member(surface, join_names(parent, "outputs" if is_output else "", name), member)
    return surface


json.dump([read_sdk(sys.argv[1], Path(directory)) for directory in sys.argv[2:]], sys.stdout)
