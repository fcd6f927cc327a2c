package typescript

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/printer"
)

// getAbbreviations returns a local name for each type that most properties have, by the type's text.
// The compiler parses and binds every declaration that a program imports, and these types are a quarter of that work.
var getAbbreviations = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for name, value := range map[string]struct{ input, output string }{
		"String":     {"string", "string"},
		"Number":     {"number", "number"},
		"Boolean":    {"boolean", "boolean"},
		"StringList": {"pulumi.Input<string>[]", "string[]"},
		"StringMap":  {"{ [key: string]: pulumi.Input<string> }", "{ [key: string]: string }"},
	} {
		names["pulumi.Input<"+value.input+">"] = "$" + name + "Input"
		names["pulumi.Input<"+value.input+" | undefined>"] = "$Optional" + name + "Input"
		names["pulumi.Output<"+value.output+">"] = "$" + name + "Output"
		names["pulumi.Output<"+value.output+" | undefined>"] = "$Optional" + name + "Output"
	}
	return names
})

// mentionsAbbreviation matches a file in which the schema may have taken one of those names.
var mentionsAbbreviation = lazy.Regexp(`\$(?:Optional)?(?:String|Number|Boolean)`)

// abbreviateModuleFiles shortens the declaration files that the import of a module makes the compiler read.
func (s *sdkPlanner) abbreviateModuleFiles(files []target.File) {
	isRead := map[string]bool{}
	s.Root.Walk(func(m *TSModule) {
		if m == s.Root {
			return
		}
		directory := strings.TrimSuffix(m.Dir, "/")
		for _, stem := range []string{directory + "/index", "types/input/" + directory} {
			isRead[compiledLayout.OutputDirectory+stem+".d.ts"] = true
		}
	})
	for i, file := range files {
		if isRead[file.Path] {
			files[i].Print = func(p *printer.Printer) {
				start := len(p.Buf)
				file.Print(p)
				abbreviateTypes(p, start)
			}
		}
	}
}

// abbreviateTypes rewrites the declarations from offset start on, in place, and appends the aliases that they then use.
func abbreviateTypes(p *printer.Printer, start int) {
	abbreviations, source, used := getAbbreviations(), p.Buf[start:], map[string]string{}
	if mentionsAbbreviation().Match(source) {
		return
	}
	p.Buf = p.Buf[:start]
	for line := range bytes.Lines(source) {
		// A name is shorter than its type, so the output never overtakes the input.
		property, annotation := splitProperty(line)
		name := abbreviations[string(annotation)]
		if name == "" {
			p.Buf = append(p.Buf, line...)
			continue
		}
		if used[name] == "" {
			used[name] = string(annotation)
		}
		p.Buf = append(p.Buf, property...)
		p.End(": ", name, ";")
	}
	for _, name := range slices.Sorted(maps.Keys(used)) {
		// Through the tuple the type keeps its own name, which editors and error messages show.
		p.End("type ", name, " = [", used[name], "][0];")
	}
}

// splitProperty returns the text before and after the colon of a line that can be a property, and otherwise no annotation.
func splitProperty(line []byte) (property, annotation []byte) {
	declaration, isComplete := bytes.CutSuffix(line, []byte(">;\n"))
	if !isComplete || bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("*")) {
		return nil, nil
	}
	property, annotation, _ = bytes.Cut(line[:len(declaration)+len(">")], []byte(": "))
	return property, annotation
}
