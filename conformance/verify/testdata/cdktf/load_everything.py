"""Imports each module of the bindings in the current directory, and reads its tables of fields."""

import glob
import importlib
import sys

sys.path.insert(0, ".")
root = importlib.import_module(glob.glob("cdkt*")[0])
for name in root.__all__:
    for member in vars(getattr(root, name)).values():
        getattr(member, "_fields", dict)()
    # Letting go of each module keeps the largest providers small.
    delattr(root, name)
    del sys.modules[f"{root.__name__}.{name}"]
print(len(root.__all__), "modules")
