package randomschema

import "strings"

// reservedWords are keywords, and names that the generated files or their runtimes use.
var reservedWords = strings.Fields(`
	and as assert async await break case catch chan class const continue debugger def default defer del delete do elif else
	enum eval except export extends false finally for from func function global go goto if implements import in instanceof
	interface is lambda let map match namespace new nil none nonlocal not null or package pass private public raise range
	return select static struct super switch this throw true try type typeof undefined var void while with yield
	any array arguments bool boolean builtins bytes classmethod dict error float float64 int len list number object promise
	property record self set staticmethod str string symbol typing mapping optional sequence union overload warnings
	constructor prototype __proto__ __init__ __class__ __dict__ _self to_string value_of has_own_property then name length
	main init internal vendor testdata test windows linux js doc index con aux nul readme go_mod bin lib src node_modules
	pulumi pulumix utilities runtime release config provider providers inputs outputs input output types enums args opts
	options props state get result resource resource_name resource_state custom_resource urn id ctx context reflect errors
	element_type elem to_output apply apply_t pulumi_type is_instance version items keys values key value secret alias
	cdktf constructs jsii scope node fqn count depends_on for_each lifecycle connection provisioners friendly_unique_id
	internal_value terraform_resource terraform_attribute terraform_resource_type tf_resource_type raw_overrides
	cdktf_stack creation_stack complex_object_index resolve compute_fqn add_override import_from move_to to_terraform
	generate_config_for_import get_string_attribute interpolation_for_attribute synthesize_attributes meta_attributes
	is_construct is_empty_object resolvable_value functions timeouts dynamic data`)

// edgeCaseNames are names that no Terraform SDK would allow, and a dump or a hand-written schema still can hold.
var edgeCaseNames = []string{
	"1st", "2", "3_d", "_", "__", "-", "a-b", "a b", "a.b", "a/b", "../up", "$ref", "@type", "a\"b", "a'b", "a\\b", "a`b", "a,b",
	"a\nb", "*/", "${x}", "%s", "<b>", "größe", "Größe", "名前", "ǆ", "ß", "ﬁle", "file", "x²", "🙂", "İ", "ı", "",
}

// derivations make the names that a generator might derive from a name, and its twins by case and separators.
var derivations = []func(string) string{
	addAffix("reset_", ""), addAffix("put_", ""), addAffix("get_", ""), addAffix("set_", ""), addAffix("new_", ""), addAffix("lookup_", ""),
	addAffix("to_", "_output"), addAffix("data_", ""), addAffix("_", ""), addAffix("", "_"), addAffix("", "s"), addAffix("", "2"), addAffix("", "_2"),
	addAffix("", "_input"), addAffix("", "_output"), addAffix("", "_args"), addAffix("", "_args_dict"), addAffix("", "_array"), addAffix("", "_map"),
	addAffix("", "_ptr"), addAffix("", "_list"), addAffix("", "_config"), addAffix("", "_state"), addAffix("", "_result"), addAffix("", "_type"),
	addAffix("", "_output_reference"), addAffix("", "_to_terraform"), addAffix("", "_test"), addAffix("", "_windows"), addAffix("", "_id"),
	strings.ToUpper,
	func(name string) string { return strings.ReplaceAll(name, "_", "") },
	func(name string) string { return strings.ReplaceAll(name, "_", "-") },
}

func addAffix(before, after string) func(string) string {
	return func(name string) string { return before + name + after }
}

// descriptionPhrases end a comment, a string or an element in some language.
var descriptionPhrases = []string{
	"Plain words.", "*/", "/*", `"""`, `'''`, `"`, `\`, `\u00`, `\N{x}`, `\x`, "`", "```", "```go\n", "${a}", "$${", "%{ if }", "%s %d",
	"{{ . }}", "</script>", "<!--", "\n", "\n\n", "\r", "\t", "\x00", "\x1b[0m", "\f", "\u2028", "\u0085", "\ufeff", "\u202e", "é 名 🙂",
	"e\u0301", "\n# Title\n", "\n    code\n", "\n* `name` - item\n", "\n1. one\n", "\nEOT\n", "\n---\n", "\ngo:build ignore\n",
	"\n+build ignore\n", "\nline x:1\n", "@deprecated", "@internal", "@ts-ignore", "type: ignore", "[a](b)", "[a]: b", "`get_id`", " ",
}
