"""Usage: load_everything.py SDK...

Imports every file of each generated SDK, fetches every name that a module exports,
and has the Pulumi runtime resolve every type that it would read.
"""

import importlib
import sys
import traceback
from pathlib import Path

import pulumi
from pulumi import _types
from pulumi.runtime import rpc


def resolve(member: object) -> None:
    if not isinstance(member, type):
        return
    if _types.is_input_type(member):
        _types.input_type_types(member)
    elif _types.is_output_type(member):
        _types.output_type_types(member)
    elif issubclass(member, pulumi.Resource):
        _types.resource_types(member)
        for nested in vars(member).values():
            resolve(nested)


def load(sdk: Path) -> int:
    names = 0
    for file in sorted(sdk.rglob("*.py")):
        dotted = ".".join(file.relative_to(sdk).with_suffix("").parts).removesuffix(".__init__")
        module = importlib.import_module(dotted)
        for name in getattr(module, "__all__", []):
            resolve(getattr(module, name))
            names += 1
    return names


def forget(sdk: Path) -> None:
    """Several SDKs share a name, so each must leave no trace."""
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(sdk)):
            del sys.modules[name]
    rpc._RESOURCE_MODULES.clear()
    rpc._RESOURCE_PACKAGES.clear()


def main() -> int:
    sys.dont_write_bytecode = True
    failures = 0
    for sdk in (Path(argument).resolve() for argument in sys.argv[1:]):
        sys.path.insert(0, str(sdk))
        try:
            print(f"{sdk}: {load(sdk)} names")
        except Exception:
            failures += 1
            print(f"{sdk}: {traceback.format_exc(limit=-2)}", file=sys.stderr)
        sys.path.pop(0)
        forget(sdk)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
