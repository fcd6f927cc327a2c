"""The cases that official bindings lack or get wrong. awkward.ts builds the same stack."""

import sys
from typing import Any

import cdktn
from cdktn_provider_awkward import derived, ephemeral_awkward_token, firewall, nesting, provider, shadow, types

assert "cdktn_provider_awkward.acl" not in sys.modules, "only the modules in use are imported"

app = cdktn.App(outdir="out", skip_validation=True)
stack = cdktn.TerraformStack(app, "main")
cdktn.LocalBackend(stack, path="state")
awkward = provider.AwkwardProvider(stack, "awkward", features={}, endpoint=[{"url": "one"}])
token = ephemeral_awkward_token.EphemeralAwkwardToken(stack, "token", scope="read")
each = cdktn.TerraformIterator.from_list(["a", "b"])

anything = {"lifecycle": {"ports": [80, 443], "rules": [{"a b": True}]}}
typed = types.Types(
    stack,
    "types",
    required_text="text",
    secret_wo=token.value,
    anything=anything,
    matrix=[[1, 2], (3,)],
    list_map={"Mixed/Key": ["x"]},
    object=types.TypesObject(size=1),
    object_list_map={"first": [{"name": "n"}]},
)
anything["lifecycle"].clear()
nested = nesting.Nesting(
    stack,
    "nesting",
    one_block={"key": "old"},
    group_block={"key": "group"},
    map_block={"label": {"key": "mapped"}},
    set_block=each.dynamic({"key": each.value}),
    single_attribute={"key": "single"},
    list_attribute=[],
    map_attribute={"two words": {"key": typed.read_object_map.get("first").name}},
)
nested.one_block.key = typed.read_object_grid.get(1).get(2).name
nested.single_block.key = "set through its reference"

firewall.Firewall(stack, "typed", name="typed").put_statement(all=[{"match": {"pattern": "p"}, "any": each.dynamic({})}])
firewall.Firewall(stack, "raw", name="raw").statement = [{"all": {"match": [{"pattern": "p", "not_in_schema": 1}]}}]

names = derived.Derived(stack, "derived", x="gone", reset_x="kept", dashed_name="dash")
names.reset_tf_x()
names.put_tf_rule([{"value": "put"}])
shadow.Shadow(stack, "shadow", self_attribute="self", property="property", typing={"fqn_attribute": "fqn"})

cdktn.TerraformLocal(stack, "called", awkward.functions.join_all(cdktn.Token.null_value(), ["a", 1]))
app.synth()

assert nested.one_block_input == nesting.NestingOneBlock(key=nested.one_block.key_input or "")
cdktn.TerraformLocal(stack, "struct", types.TypesObject(size=1))
assert stack.to_terraform()["locals"]["struct"] == {"size": 1}

mistakes: list[Any] = [[{"kye": "k"}], [{}], [{"key": 1}], "text", {"key": "k"}, [{"key": None}], [{"key": typed}], typed]
for mistake in mistakes:
    try:
        nested.put_list_block(mistake)
    except TypeError:
        continue
    raise AssertionError(f"accepted {mistake}")
