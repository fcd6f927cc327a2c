package load

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

type fileKind uint8

const (
	canonicalHCL fileKind = iota
	terraformDump
	pulumiJSON
	pulumiYAML
)

const schemaArgumentFix = "give canonical HCL, a Pulumi schema, or the output of: terraform providers schema -json"

// yamlStart matches a file whose first line, comments apart, is a YAML key or document marker. HCL has neither.
var yamlStart = lazy.Regexp(`\A(?:\s*#.*\n)*\s*(?:---|%YAML|["']?[$\w]+["']?[ \t]*:)`)

// fileSignature is a kind of file that gets given for a schema.
type fileSignature struct {
	pattern          func() *regexp.Regexp
	description, fix string
}

const createDumpFix = "in its directory, run terraform init, and give the output of: terraform providers schema -json"

var (
	binaryFiles = []fileSignature{
		{lazy.Regexp(`\A(?:\x7fELF|MZ|\x{FFFD}{4}[\x07\x0c]\x00\x00\x01)`), "a program", "if it is a provider, give its path on disk"},
		{lazy.Regexp(`(?s)\APK\x03\x04.{26}tfplan`), "a saved Terraform plan", createDumpFix},
		{lazy.Regexp(`\A(?:PK\x03\x04|\x1f\x{FFFD}\x08)`), "an archive", "unpack it, and give the schema that is inside"},
		{lazy.Regexp(``), "a binary file, or UTF-16 without a byte-order mark", schemaArgumentFix},
	}
	yamlFiles = []fileSignature{
		{lazy.Regexp(`(?m)^runtime *:`), "a Pulumi project file", "give the output of: pulumi package get-schema PROVIDER"},
		{lazy.Regexp(`(?m)^(?:openapi|swagger) *:`), "an OpenAPI description", schemaArgumentFix},
	}
	textFiles = []fileSignature{
		{lazy.Regexp(`\A\[`), "a JSON array", schemaArgumentFix},
		{lazy.Regexp(`\A<`), "HTML or XML", "if it was downloaded, use the address of the raw file"},
		{lazy.Regexp(`\Aversion https://git-lfs`), "a Git LFS pointer", "fetch the file with: git lfs pull"},
		{lazy.Regexp(`(?m)^provider "[^"/]+/[^"]+" \{`), "a Terraform lock file", createDumpFix},
		{lazy.Regexp(`(?m)^(?:terraform|locals|(?:module|variable|output|provider) +"[^"]*"|(?:resource|data) +"[^"]*" +"[^"]*") *\{`), "Terraform configuration", createDumpFix},
	}
	logFiles = []fileSignature{
		{lazy.Regexp(`(?s).\{\s*"(?:format_version|provider_schemas)"\s*:|(?m:^)(?:[^\n=]*: )?\{\s*"(?:\$schema|name)"\s*:`), "JSON with other text around it",
			"keep only the JSON: log lines, a wrapper around terraform or a code fence may have added the rest"},
		{lazy.Regexp(`(?i)\A(?:\x1b\[[\d;]*m|[\s╷│])*(?:\[?(?:error|warning|warn|info|debug|fatal)[:\]]|\d+:\d\d:\d\d|\d{4}[-/]\d\d[-/]\d\d[T ]|\{"@level")`), "the log or error output of a command",
			"correct what it reports, and save only the standard output of: terraform providers schema -json"},
	}
	yamlName     = lazy.Regexp(`(?m)^(?:---|%YAML|["']?name["']?[ \t]*:)`)
	packageBlock = lazy.Regexp(`(?m)^\s*package\b`)
	// blockOrComment starts HCL, however wrong the rest is.
	blockOrComment = lazy.Regexp(`\A(?:\s*(?:#|//).*(?:\n|\z))*\s*(?:\z|/\*|[\w-]+[^\n{]*\{)`)
)

// detectFormat distinguishes the kinds of schema file, and names the files that are mistaken for them.
func detectFormat(doc jsonscan.Document) (fileKind, error) {
	content := bytes.TrimSpace(doc.Data)
	start := content[:min(len(content), 1<<16)]
	switch {
	case len(content) == 0:
		return 0, newFormatMismatchError(doc, "an empty file")
	case bytes.IndexByte(start[:min(len(start), 1024)], 0) >= 0:
		return 0, rejectKnownFormat(doc, start, binaryFiles)
	case content[0] == '{':
		return detectJSONFormat(doc)
	case yamlStart().Match(content) && !yamlName().Match(content) && findLogOutput(doc) != nil:
		return 0, findLogOutput(doc)
	case yamlStart().Match(content):
		return pulumiYAML, rejectKnownFormat(doc, start, yamlFiles)
	case packageBlock().Match(start):
		return canonicalHCL, nil
	}
	err := rejectKnownFormat(doc, start, textFiles)
	if logOutput := findLogOutput(doc); logOutput != nil {
		err = logOutput
	}
	if err == nil && !blockOrComment().Match(start) {
		err = newFormatMismatchError(doc, "text that is neither HCL, JSON nor YAML")
	}
	return canonicalHCL, err
}

// rejectKnownFormat returns nil for a file that is none of the kinds.
func rejectKnownFormat(doc jsonscan.Document, start []byte, kinds []fileSignature) error {
	for _, kind := range kinds {
		if kind.pattern().Match(start) {
			return newFormatMismatchError(doc, kind.description).WithFix("%s", kind.fix)
		}
	}
	return nil
}

// detectJSONFormat stops at the first key that decides, so it seldom reads far.
func detectJSONFormat(doc jsonscan.Document) (fileKind, error) {
	var (
		s    jsonscan.Scanner
		seen = map[string]bool{}
	)
	s.Reset(doc, doc.Whole())
	for s.EnterContainer('{'); s.HasMore(); s.Skip() {
		key := strings.ToLower(s.String())
		switch seen[key] = true; key {
		case "provider_schemas":
			return terraformDump, nil
		case "planned_values", "resource_changes":
			return 0, newFormatMismatchError(doc, "a Terraform plan")
		case "lineage", "values":
			return 0, newFormatMismatchError(doc, "Terraform state")
		case "deployment", "checkpoint":
			return 0, newFormatMismatchError(doc, "a Pulumi stack export")
		case "openapi", "swagger":
			return 0, newFormatMismatchError(doc, "an OpenAPI description")
		case "resources", "types", "functions":
			// In a package.json, "types" is a file's name.
			if !seen["terraform_version"] && (key != "types" || s.Peek() == '{') {
				return pulumiJSON, nil
			}
		}
	}
	switch {
	case s.Err() != nil:
		return 0, s.Err()
	case seen["terraform_version"]:
		return 0, newFormatMismatchError(doc, "Terraform state or a plan")
	case seen["format_version"]:
		return terraformDump, nil
	case seen["name"] && (seen["scripts"] || seen["main"] || seen["devdependencies"] || seen["lockfileversion"]):
		return 0, newFormatMismatchError(doc, "an npm package's manifest")
	case seen["name"]:
		return pulumiJSON, nil
	case seen["resource"] || seen["terraform"]:
		return 0, newFormatMismatchError(doc, "Terraform configuration").WithFix(createDumpFix)
	}
	if err := findLogOutput(doc); err != nil {
		return 0, err
	}
	return 0, newFormatMismatchError(doc, `JSON with neither "provider_schemas" nor "name"`)
}

// findLogOutput returns an error if the file holds log lines, with or without a schema after them.
func findLogOutput(doc jsonscan.Document) error { return rejectKnownFormat(doc, doc.Data, logFiles) }

func newFormatMismatchError(doc jsonscan.Document, description string) model.Diagnostic {
	return model.Errorf(model.Position{File: doc.File}, "this is %s, not a provider schema", description).WithFix(schemaArgumentFix)
}
