package tfconfig

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"

	"github.com/schemagen/schemagen/internal/text"
)

// maxVariableFileDepth is how far beneath a module its variable files are found, as in envs/prod/main.tfvars.
const maxVariableFileDepth = 3

// variableFile is a .tfvars or .tfvars.json file.
type variableFile struct {
	// attributes is nil for a file that cannot be read, which may set any variable.
	attributes hcl.Attributes
}

func (m *Module) listVariableFiles() []variableFile {
	if m.variableFiles != nil {
		return m.variableFiles
	}
	m.variableFiles = []variableFile{}
	_ = fs.WalkDir(os.DirFS(m.Directory), ".", func(name string, entry fs.DirEntry, _ error) error { // The visitor returns no error.
		switch {
		case entry == nil:
		case entry.IsDir() && (strings.Count(name, "/")+1 >= maxVariableFileDepth || slices.Contains(skippedDirectories, entry.Name())):
			return fs.SkipDir
		case !entry.IsDir() && path.Ext(strings.TrimSuffix(strings.ToLower(name), ".json")) == ".tfvars":
			m.variableFiles = append(m.variableFiles, readVariableFile(filepath.Join(m.Directory, name)))
		}
		return nil
	})
	return m.variableFiles
}

func readVariableFile(name string) variableFile {
	content, err := readRegularFile(name)
	content = text.Decode(content)
	if err != nil || checkNesting(content, name, hcl.InitialPos, hclsyntax.LexConfig) != nil {
		return variableFile{}
	}
	parse := hclsyntax.ParseConfig
	if bytes.HasPrefix(bytes.TrimSpace(content), []byte("{")) {
		parse = hcljson.ParseWithStartPos
	}
	file, diagnostics := parse(content, name, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return variableFile{}
	}
	attributes, _ := file.Body.JustAttributes() // A block sets no variable.
	return variableFile{attributes}
}

// isInVariableFile reports whether a variable file may set a variable.
func (m *Module) isInVariableFile(name string) bool {
	return slices.ContainsFunc(m.listVariableFiles(), func(file variableFile) bool { return file.attributes == nil || file.attributes[name] != nil })
}

// isNullInVariableFile reports whether a variable file sets a variable to null.
func (m *Module) isNullInVariableFile(name string) bool {
	return slices.ContainsFunc(m.listVariableFiles(), func(file variableFile) bool {
		if file.attributes[name] == nil {
			return false
		}
		value, _ := file.attributes[name].Expr.Value(nil) // An invalid expression gives an unknown value.
		return value.IsNull()
	})
}
