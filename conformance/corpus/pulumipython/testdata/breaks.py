"""Usage: breaks.py PACKAGE THEIRS OURS

Has griffe read two SDKs without running them, and lists what moving from the first to the second would break.
"""

import sys

import griffe


def main() -> int:
    package, *directorys = sys.argv[1:]
    theirs, ours = (griffe.load(package, search_paths=[directory], resolve_aliases=True, allow_inspection=False) for directory in directorys)
    breaks = [found.explain(griffe.ExplanationStyle.MARKDOWN) for found in griffe.find_breaking_changes(theirs, ours)]
    print("\n".join(breaks[:20]), f"{len(breaks)} breaking changes", sep="\n", file=sys.stderr)
    return 1 if breaks else 0


if __name__ == "__main__":
    sys.exit(main())
