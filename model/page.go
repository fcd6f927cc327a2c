package model

import "strings"

// Page is an owner's documentation beyond its summary and its fields. All its text is Markdown,
// written as in Terraform, with no blank line at either end and no heading above level three.
type Page struct {
	Category string
	// Notes are the sections that no other field holds, in the page's order.
	Notes    []Section
	Examples []Example
	// Import explains how to adopt existing infrastructure.
	Import string
	// ImportIDs are the accepted forms of an import ID, such as "{{project}}/{{name}}".
	ImportIDs []string
	Timeouts  []Timeout
	// HasIDArgument indicates that the docs list "id" as an argument. A schema marks it optional either way.
	HasIDArgument bool
}

// Section is a piece of prose. Its title may be empty.
type Section struct {
	Title string
	Text  string
}

// Example is a piece of Terraform configuration with the prose that introduces it.
// Any part may be empty: prose that follows the last piece is an example without code.
type Example struct {
	Title string
	Text  string
	// HCL is the code, ending in a newline. It need not be valid.
	HCL string
	// Pos is the first line of the code.
	Pos Position
}

// Timeout is how long an operation may take by default, as the docs write it.
type Timeout struct {
	// Operation is "create", "read", "update", "delete" or "default".
	Operation string
	// Default is a duration such as "20 minutes". It is empty when the docs give none.
	Default string
}

// DocsURL returns where the Terraform Registry shows a provider's docs. Links between pages start with it.
func (p *Package) DocsURL() string {
	_, namespace, name := p.Address()
	return "https://registry.terraform.io/providers/" + namespace + "/" + name + "/latest/docs"
}

// JoinImportCommands puts each import command that a backslash continues on one line.
func JoinImportCommands(text string) string {
	if !strings.Contains(text, "\\\n") {
		return text
	}
	var joined strings.Builder
	continued := false
	for line := range strings.Lines(text) {
		if continued {
			line = strings.TrimLeft(line, " \t")
		}
		head, continues := strings.CutSuffix(line, "\\\n")
		continued = continues && (continued || strings.Contains(line, "terraform import") || strings.Contains(line, "tofu import"))
		if continued {
			line = head
		}
		joined.WriteString(line)
	}
	return joined.String()
}

// CutImportCommand splits a line such as `$ terraform import aws_vpc.main "vpc-1"`, without quotes or a trailing comment.
func CutImportCommand(line string) (address, id string, found bool) {
	words := strings.Fields(strings.TrimLeft(line, " \t$%>"))
	if len(words) < 4 || words[0] != "terraform" && words[0] != "tofu" || words[1] != "import" {
		return "", "", false
	}
	id = strings.Join(words[3:], " ")
	// A # inside quotes is part of the ID.
	quoted := 0
	if id[0] == '"' || id[0] == '\'' {
		quoted = strings.IndexByte(id[1:], id[0]) + 1
	}
	if comment := strings.Index(id[quoted:], " #"); comment >= 0 {
		id = id[:quoted+comment]
	}
	if quote := id[:1]; (quote == `"` || quote == "'") && strings.Count(id, quote) == 2 && strings.HasSuffix(id, quote) {
		id = id[1 : len(id)-1]
	}
	return words[2], id, true
}
