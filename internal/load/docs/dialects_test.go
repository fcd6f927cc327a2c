package docs_test

import "testing"

type descriptionsByPath = map[string]string

var dialects = []struct {
	name, sketch, reference string
	expected                descriptionsByPath
}{
	{"flags on the next line and a divider", "a z disk{ size }", `
* 'disk' -
  (Required)
  The disk.
  Structure is [documented below](#nested_disk).

<a name="nested_disk"></a>The 'disk' block supports:

* 'size' -
  (Optional, [Beta](../guides/versions.html))
  How big.

- - -

* 'z' - (Optional) First line.
    Second line.`, descriptionsByPath{"disk": "The disk.", "disk.size": "How big.", "z": "First line.\nSecond line."}},

	{"values and keys stay in their parent", "name sort", `
* 'sort' - (Optional) One of:
  * 'name': By name.
  * 'size': By size, where:
    * empty comes first.
* 'name' - (Required) The name.`, descriptionsByPath{"sort": "One of:\n* 'name': By name.\n* 'size': By size, where:\n  * empty comes first.", "name": "The name."}},

	{"a nested block called timeout", "service{ timeout{ idle } } timeouts{ create }", `
### timeout

* 'idle' - (Optional) How long.`, descriptionsByPath{"service.timeout.idle": "How long."}},

	{"blocks introduced in plain words", "load_balancer{ port } registries{ port }", `
For **registries** the following are supported:

* 'port' - (Optional) Registered.

Load balancers support the following:

* 'port' - (Optional) Balanced.`, descriptionsByPath{"registries.port": "Registered.", "load_balancer.port": "Balanced."}},

	{"a table of fields", "mode tls{ key }", `
### tls

| Name | Type | Description |
|---|---|---|
| 'key' | string | (Required) This \| that. |`, descriptionsByPath{"tls.key": "This | that."}},

	{"an argument after a divider, listed again as an attribute", "a b", `
* 'a' - (Required) First.

---

* 'b' - (Optional) To set.

## Attributes Reference

* 'b' - To read.`, descriptionsByPath{"a": "First.", "b": "To set."}},

	{"unindented values", "name sort", `
* 'sort' - (Optional) Valid values are:
* 'name' - By name.
* 'size' - By size.
* 'name' - (Required) The name.`, descriptionsByPath{"sort": "Valid values are:\n* 'name' - By name.\n* 'size' - By size.", "name": "The name."}},

	{"keys beneath a block", "rule{ kind }", `
* 'rule' - (Optional) Keyed by:
  * 'pdf': Documents.

The 'rule' block supports:

* 'kind' - (Required) The key.`, descriptionsByPath{"rule": "Keyed by:\n* 'pdf': Documents.", "rule.kind": "The key."}},

	{"notes follow unindented", "a b", `
* 'a' - (Optional) First.

~> **Note:** Careful.

More.

* 'b' - (Optional) Second.`, descriptionsByPath{"a": "First.\n\n~> **Note:** Careful.\n\nMore.", "b": "Second."}},

	{"one name in two blocks, in the page's order", "in{ tls{ key } } out{ tls{ key } }", `
The 'out' block supports:
* 'tls' - (Optional) Outer.

The 'tls' block supports:
* 'key' - (Optional) Out key.

The 'in' block supports:
* 'tls' - (Optional) Inner.
The 'tls' block supports:
* 'key' - (Optional) In key.`, descriptionsByPath{"out.tls": "Outer.", "out.tls.key": "Out key.", "in.tls": "Inner.", "in.tls.key": "In key."}},

	{"a parent is named", "in{ tls{ key } } out{ tls{ key } }", `
A 'tls' block within the 'out' block supports the following:

* 'key' - (Optional) Out key.

---

The 'in.tls' block supports:

* 'key' - (Optional) In key.`, descriptionsByPath{"out.tls.key": "Out key.", "in.tls.key": "In key."}},

	{"a block is documented once", "in{ tls{ key } } out{ tls{ key } }", `
A 'tls' block supports the following:

* 'key' - (Optional) Key.`, descriptionsByPath{"out.tls.key": "Key.", "in.tls.key": "Key."}},

	{"one introduction for four blocks", "a{ k } b{ k } c{ k } d{ k }", `
A 'a', 'b', 'c' or 'd' block supports the following:

* 'k' - (Optional) Key.`, descriptionsByPath{"a.k": "Key.", "b.k": "Key.", "c.k": "Key.", "d.k": "Key."}},

	{"a block is called by its type", "left{ k } right{ k }", `
* 'left' - (Optional) A 'side' block.
* 'right' - (Optional) A 'side' block.

A 'side' block supports the following:

* 'k' - (Optional) Key.`, descriptionsByPath{"left": "A 'side' block.", "right": "A 'side' block.", "left.k": "Key.", "right.k": "Key."}},

	{"a second reference lists attributes", "id maps{ id name }", `
* 'id' - (Optional) Filter.

## Argument Reference

* 'maps' - Each has:
	* 'id' - Its ID.
	* 'name' - Its name.`, descriptionsByPath{"id": "Filter.", "maps": "Each has:", "maps.id": "Its ID.", "maps.name": "Its name."}},

	{"headings", "name rule{ name action{ name } } log_config{ name } default_cache{ ttl } ordered_cache{ ttl } usage_limit{ name }", `
* 'name' - (Required, Forces new resource) Own.
* 'default_cache' - (Optional) See [below](#cache-behavior-arguments).
* 'ordered_cache' - (Optional) See [below](#cache-behavior-arguments).

### rule

* 'name' - (Optional) Rule.

#### 'rule' 'action' Block

What to do.

* 'name' - (Optional) Action.

### log_config Configuration Block

The 'log_config' configuration block supports the following arguments:

* 'name' - (Optional) Log.

### Cache Behavior Arguments

* 'ttl' (Optional) - Seconds.

### Usage Limit

* 'name' - (Optional) Limit.`, descriptionsByPath{
		"name": "Own.", "rule.name": "Rule.", "rule.action": "What to do.", "rule.action.name": "Action.", "log_config.name": "Log.", "usage_limit.name": "Limit.",
		"default_cache": "See below.", "ordered_cache": "See below.", "default_cache.ttl": "Seconds.", "ordered_cache.ttl": "Seconds.",
	}},

	{"blocks named like sections", "import{ name } parameters{ name } signature{ name }", `
### import

* 'name' - (Optional) Import.

#### parameters

* 'name' - (Optional) Parameter.

### Signature

* 'name' - (Optional) Signature.

Attributes Reference
--------------------

* 'import' - What came in.`, descriptionsByPath{"import": "What came in.", "import.name": "Import.", "parameters.name": "Parameter.", "signature.name": "Signature."}},

	{"tfplugindocs", "id a{ id b{ id } }", `
### Optional

- 'a' (Block List, Max: 1) Outer. (see [below for nested schema](#nestedblock--a))

<a id="nestedblock--a--b"></a>
### Nested Schema for 'a.b'

Read-Only:

- 'id' (String, Sensitive) Deep.

<a id="nestedblock--a"></a>
### Nested Schema for 'a'

Required:

- 'id' (String)`, descriptionsByPath{"a": "Outer.", "a.b.id": "Deep."}},

	{"paths and several names", "member members disk{ size }", `
* 'member/members' - (Required only for bindings) Who.
* 'disk.0.size' - How big.`, descriptionsByPath{"member": "(Required only for bindings) Who.", "members": "(Required only for bindings) Who.", "disk.size": "How big."}},

	{"code hides headings and bullets", "a b", `
* 'a' - (Optional) Like this:

'''
## Import
* 'b' - (Optional) Wrong.
'''

'''
'''

<!--
* 'b' - (Optional) Hidden.
-->

* 'b' - (Optional) Right.`, descriptionsByPath{"a": "Like this:\n\n'''\n## Import\n* 'b' - (Optional) Wrong.\n'''", "b": "Right."}},

	{"a block that the schema lacks", "name", `
* 'beta' - (Optional) Soon.

~> **Note:** About beta.

The 'beta' block supports:

* 'name' - (Optional) Of beta.`, descriptionsByPath{}},

	{"links", "a", `
* 'a' - (Optional) See [x](other.html#top), [y](../d/other.html.markdown), [z][1], [w](/docs/state.html) and [a-z]([0-9]+).

[1]: https://example.com/z`, descriptionsByPath{"a": "See [x](https://registry.terraform.io/providers/example/test/latest/docs/resources/other#top), " +
		"[y](https://registry.terraform.io/providers/example/test/latest/docs/data-sources/other), [z](https://example.com/z), " +
		"[w](https://www.terraform.io/docs/state.html) and [a-z]([0-9]+)."}},
}

const referenceHeader = "# test_thing\n\n## Argument Reference\n\nThe following arguments are supported:\n"

func TestDialects(t *testing.T) {
	for _, c := range dialects {
		t.Run(c.name, func(t *testing.T) {
			assertEqual(t, collectDescriptions(loadResource(t, c.sketch, referenceHeader+c.reference)), c.expected)
		})
	}
}
