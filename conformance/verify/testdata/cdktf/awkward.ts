// The cases that official bindings lack or get wrong. awkward.py builds the same stack.

import * as cdktn from "cdktn";
import { derived, ephemeralAwkwardToken, firewall, nesting, provider, shadow, types } from "./cdktf-typescript/src/index.js";

const app = new cdktn.App({ outdir: "out", skipValidation: true });
const stack = new cdktn.TerraformStack(app, "main");
new cdktn.LocalBackend(stack, { path: "state" });
const awkward = new provider.AwkwardProvider(stack, "awkward", { features: {}, endpoint: [{ url: "one" }] });
const token = new ephemeralAwkwardToken.EphemeralAwkwardToken(stack, "token", { scope: "read" });
const each = cdktn.TerraformIterator.fromList(["a", "b"]);

const typed = new types.Types(stack, "types", {
  requiredText: "text",
  secretWo: token.value,
  anything: { lifecycle: { ports: [80, 443], rules: [{ "a b": true }] } },
  matrix: [[1, 2], [3]],
  listMap: { "Mixed/Key": ["x"] },
  object: { size: 1 },
  objectListMap: { first: [{ name: "n" }] },
});
const nested = new nesting.Nesting(stack, "nesting", {
  oneBlock: { key: "old" },
  groupBlock: { key: "group" },
  mapBlock: { label: { key: "mapped" } },
  setBlock: each.dynamic({ key: each.value }),
  singleAttribute: { key: "single" },
  listAttribute: [],
  mapAttribute: { "two words": { key: typed.readObjectMap.get("first").name } },
});
nested.oneBlock.key = typed.readObjectGrid.get(1).get(2).name;
nested.singleBlock.key = "set through its reference";

new firewall.Firewall(stack, "typed", { name: "typed", statement: { all: [{ match: { pattern: "p" }, any: each.dynamic({}) }] } });
new firewall.Firewall(stack, "raw", { name: "raw" }).statement = [{ all: { match: [{ pattern: "p", not_in_schema: 1 }] } }];

const names = new derived.Derived(stack, "derived", { x: "gone", resetX: "kept", dashedName: "dash" });
names.resetTfX();
names.putTfRule([{ value: "put" }]);
new shadow.Shadow(stack, "shadow", { selfAttribute: "self", property: "property", typing: { fqnAttribute: "fqn" } });

new cdktn.TerraformLocal(stack, "called", awkward.functions.joinAll(cdktn.Token.nullValue(), ["a", 1]));
app.synth();

// A folded block is still typed.
// @ts-expect-error
const misspelled: firewall.FirewallConfig = { name: "n", statement: { all: [{ macth: {} }] } };
