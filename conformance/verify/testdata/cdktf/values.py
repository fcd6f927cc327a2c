"""When values are copied, and what the runtime makes of a struct. The expectations are those of official bindings."""

import json
from typing import Any

import cdktf
from cdktf_provider_awkward import nesting, provider, types


def new_stack() -> cdktf.TerraformStack:
    stack = cdktf.TerraformStack(cdktf.Testing.app(), "main")
    provider.AwkwardProvider(stack, "awkward", features={})
    return stack


def synthesised(stack: cdktf.TerraformStack, *path: str) -> Any:
    found = json.loads(cdktf.Testing.synth(stack))
    for key in path:
        found = found[key]
    return found


def test_a_struct_follows_its_lists_until_a_construct_takes_it() -> None:
    stack, rows = new_stack(), [[1.0]]
    config: Any = types.TypesConfig(required_text="text", matrix=rows, count=2)
    rows.append([2])
    types.Types(stack, "types", **config._values)
    config.matrix.append([3])
    assert synthesised(stack, "resource", "awkward_types", "types") == {"required_text": "text", "matrix": [[1], [2]], "count": 2}


def test_changing_what_a_getter_returned_changes_nothing() -> None:
    stack = new_stack()
    nested: Any = nesting.Nesting(stack, "nesting", one_block={"key": "one"}, list_block=[{"key": "kept"}])
    nested.list_block_input.clear()
    nested.list_block.internal_value.clear()
    assert synthesised(stack, "resource", "awkward_nesting", "nesting", "list_block") == [{"key": "kept"}]


def test_a_struct_is_data_to_functions_and_overrides() -> None:
    stack, struct = new_stack(), nesting.NestingListBlock(key="k")
    cdktf.TerraformLocal(stack, "encoded", cdktf.Fn.jsonencode([struct]))
    assert synthesised(stack, "locals", "encoded") == '${jsonencode([{"key" = "k"}])}'
    stack.add_override("locals.merged", struct)
    stack.add_override("locals.merged.more", 1)
    stack.add_override("locals.changed", struct)
    stack.add_override("locals.changed.key", "other")
    assert synthesised(stack, "locals", "merged") == {"key": "k", "more": 1}
    assert synthesised(stack, "locals", "changed") == {"key": "other"}


def test_a_subclass_may_have_values_of_its_own() -> None:
    class Subclass(types.Types):
        def __init__(self, stack: cdktf.TerraformStack) -> None:
            super().__init__(stack, "types", required_text="text")
            self._values = {"own": True}

    stack = new_stack()
    Subclass(stack)
    assert synthesised(stack, "resource", "awkward_types", "types") == {"required_text": "text"}


for name, test in list(globals().items()):
    if name.startswith("test_"):
        test()
