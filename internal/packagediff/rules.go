package packagediff

import "github.com/schemagen/schemagen/diff"

const (
	symbolAddedRule        = "api-added"
	symbolRemovedRule      = "api-removed"
	symbolRetypedRule      = "api-retyped"
	symbolRequiredRule     = "api-now-required"
	symbolOptionalRule     = "api-now-optional"
	symbolValueChangedRule = "api-value-changed"
	symbolDeprecatedRule   = "api-deprecated"
	nameReusedRule         = "api-name-reused"
	secretRemovedRule      = "api-secret-removed"
	tokenChangedRule       = "api-token-changed"
	docValueAdded          = "doc-value-added"
	docValueRemoved        = "doc-value-removed"
	docTextChanged         = "doc-text-changed"
	docExampleAdded        = "doc-example-added"
	docExampleRemoved      = "doc-example-removed"
	docExampleChanged      = "doc-example-changed"
	nameChanged            = "name-changed"
	codeChanged            = "code-changed"
	fileChanged            = "file-changed"
	repeatedEdit           = "repeated-edit"
	derivedChanged         = "derived-files-changed"
	layoutChanged          = "layout-changed"
)

// Rules returns every rule for published packages.
func Rules() []diff.Rule {
	const examples = "An example is fenced code in a docstring or a doc comment, known by the heading above it. No program is affected."
	return []diff.Rule{{
		ID: symbolAddedRule, Summary: "A package has a new public class, function, argument or field.",
		Explanation: "It is compatible, unless users have to supply it: a required argument, an abstract method, or a required member of an " +
			"interface, dataclass or `TypedDict` that they fill in. The types, accessors and exports that come with it are part of the same entry.",
	}, {
		ID: symbolRemovedRule, Summary: "A package no longer has a public class, function, argument or field.",
		Explanation: "Code that names it stops working. A rename shows as a removal and an addition. " +
			"This includes a CommonJS export, an entry point of `package.json` whose file is gone, and a module that the package itself still imports.",
	}, {
		ID: symbolRetypedRule, Summary: "A public symbol of a package has another type.",
		Explanation: "It is compatible when what users supply grows wider, when what they receive grows narrower, or when a class " +
			"gains a base. Any other change is breaking, and in Go every one but the loss of a pointer receiver. Spellings of one type, such as `Optional[str]` " +
			"and `builtins.str | None`, are not a change.",
	}, {
		ID: symbolRequiredRule, Summary: "An argument or field of a package must now be supplied.",
		Explanation: "Code that leaves it out stops working.",
	}, {
		ID: symbolOptionalRule, Summary: "An argument or field of a package may now be left out.",
		Explanation: "It is compatible for code that supplies it, and breaking when the new type is not, or when code also reads it.",
	}, {
		ID: symbolValueChangedRule, Summary: "A default or a constant in a package has another value.",
		Explanation: "Code still compiles, and may behave differently, so the change is risky. It is breaking for a string value of an enum.",
	}, {
		ID: symbolDeprecatedRule, Summary: "A public symbol of a package is now deprecated.",
		Explanation: "It has gained a `deprecated` decorator, a `@deprecated` tag or a `Deprecated:` paragraph. It still works.",
	}, {
		ID: nameReusedRule, Summary: "The name of a list in a Pulumi SDK may now stand for another Terraform field.",
		Explanation: "The bridge gives the list `tag` the name `tags` until the provider also has a field `tags`. A new member with the singular name, and " +
			"the type and description of the plural one, is the sign of that. It is breaking, since programs then set the other field. " +
			"Where neither has a description the packages cannot prove it: compare the schemas.",
	}, {
		ID: secretRemovedRule, Summary: "A property in a Pulumi SDK is no longer marked as a secret.",
		Explanation: "Risky: its value now shows in previews, and is stored unencrypted in the state.",
	}, {
		ID: tokenChangedRule, Summary: "A resource or function in a Pulumi SDK has another type token.",
		Explanation: "Breaking: existing resources are replaced unless an alias names the old token, and policies and transforms that match it stop applying.",
	}, {
		ID: docValueAdded, Summary: "A description in a package lists a new allowed value.",
		Explanation: "The list is read from a sentence such as \"Possible values are: `A`, `B`\". Programs that exist are not affected.",
	}, {
		ID: docValueRemoved, Summary: "A description in a package no longer lists an allowed value.",
		Explanation: "Code that passes the value still compiles, but the provider may reject it, so the change is risky. For an output it is compatible.",
	}, {
		ID: docTextChanged, Summary: "A description, a comment or a document in a package changed.",
		Explanation: "No program is affected. Edits that a generator repeats are left out of the text that is shown.",
	},
		{ID: docExampleAdded, Summary: "A package's documentation has a new example.", Explanation: examples},
		{ID: docExampleRemoved, Summary: "A package's documentation lost an example.", Explanation: examples},
		{ID: docExampleChanged, Summary: "An example in a package's documentation changed.", Explanation: examples},
		{
			ID: nameChanged, Summary: "A package's metadata gives it another name.",
			Explanation: "Whatever depends on it or imports it must name it anew. A Go module's path changes with every major version.",
		}, {
			ID: codeChanged, Summary: "Code or data in a package changed, and no other rule accounts for it.",
			Explanation: "The change is in a function's body, a private symbol, a file that has no scanner, or a manifest's entry points, " +
				"install scripts or supported runtimes. What it does is unknown, so it is risky. Read it with `--format files`, and agree to it with `--accept`.",
		}, {
			ID: fileChanged, Summary: "A package's manifest changed, or a document or an empty file came or went.",
			Explanation: "A manifest, such as `package.json`, is listed when more than its version changed. Check the dependencies that it shows.",
		}, {
			ID: repeatedEdit, Summary: "One edit recurs across the files of a package.",
			Explanation: "This is the mark of a new generator or version stamp. The edit must be in three files or more (six, when it is to prose alone), and in a tenth " +
				"of those that changed or in 25. It must keep behaviour: an edit to " +
				"docs, comments, imports, annotations, formatting or a version stamp. Any other repeated edit is one `code-changed` entry.",
		}, {
			ID: derivedChanged, Summary: "Files that are computed from the rest of a package changed.",
			Explanation: "These are source maps, jsii assemblies, checksum lists, lock files, and lines that state the package's own version.",
		}, {
			ID: layoutChanged, Summary: "Declarations in a package were moved, reordered or reformatted.",
			Explanation: "Their names and types are the same. Python arguments are paired by name, so this assumes keyword arguments.",
		}}
}
