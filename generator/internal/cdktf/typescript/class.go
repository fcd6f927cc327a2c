package typescript

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

// printModule prints a construct and all its types.
func (f *filePrinter) printModule(class *cdktf.Class) {
	f.class = class
	f.Line(`import * as `, f.runtimeAlias, ` from "`, f.runtimeAlias, `";`)
	f.Line(`import type { Construct } from "constructs";`)
	f.Line(`import * as release from "../_release.js";`)
	f.Line(`import * as runtime from "../_runtime.js";`)
	if f.hasFunctions() {
		f.Line("import { ", f.pkg.Functions.Name, ` } from "../`, string(cdktf.FunctionsModule), `/index.js";`)
	}
	f.printInputs(class.Config, class.ConfigBase())
	for _, s := range class.Structs {
		f.printInputs(s, "")
		f.printMappers(s)
		if s.HasReferenceClasses {
			f.printReference(s)
			for depth := range s.Collections {
				f.printCollection(s, depth+1)
			}
		}
	}
	f.printConstruct()
}

func (f *filePrinter) hasFunctions() bool { return f.class == f.pkg.Provider && f.pkg.Functions != nil }

func (f *filePrinter) printConstruct() {
	c := f.class
	f.Blank()
	f.printDoc(f.pkg.FormatClassDoc(c, f.docWriter.FormatOwner(c.Owner)), c.Owner, c.Owner.Deprecation)
	f.Line("export class ", c.Name, " extends ", f.runtimeAlias, ".", c.Base(), " {")
	f.Line("  static readonly tfResourceType = ", tssyntax.Quote(c.TerraformType), ";")
	if c.Importable() {
		f.Blank()
		f.Line("  /** Imports the existing object importFromId, and has Terraform write its configuration. */")
		f.Line("  static generateConfigForImport(scope: Construct, importToId: string, importFromId: string, provider?: ",
			f.runtimeAlias, ".TerraformProvider): ", f.runtimeAlias, ".ImportableResource {")
		f.Line("    return new ", f.runtimeAlias, ".ImportableResource(scope, importToId, { terraformResourceType: ",
			c.Name, ".tfResourceType, importId: importFromId, provider });")
		f.Line("  }")
	}
	f.printConstructor()
	f.printAccessors(c.Config)
	if f.hasFunctions() {
		name := f.pkg.Functions.Name
		f.Put("\n  /** The functions that this provider defines. */\n")
		f.Line("  get functions(): ", name, ` { return this._values.reference("functions", () => new `, name, "(this.terraformResourceType)); }")
	}
	mark := ""
	if slices.ContainsFunc(c.Config.Members, func(m *cdktf.Member) bool { return m.WriteOnly }) {
		mark = "(value) => this.markWriteOnlyAttribute(value)"
	}
	f.Blank()
	f.Line("  protected override synthesizeAttributes(): { [name: string]: any } { return this._values.toTerraform(", mark, "); }")
	f.Line("  protected override synthesizeHclAttributes(): { [name: string]: any } { return this._values.toHclTerraform(", mark, "); }")
	f.Line("}")
}

func (f *filePrinter) printConstructor() {
	c := f.class
	f.Put("\n  private readonly _values: runtime.Values;\n\n")
	f.Put("  constructor(scope: Construct, id: string, config: ", c.Config.Name)
	f.PutIf(!c.Config.HasRequired(), " = {}")
	f.End(") {")
	rest := "...config"
	if c == f.pkg.Provider {
		rest = "terraformProviderSource: release.source"
	}
	f.Line("    super(scope, id, { ", rest, ", ...release.identify(", c.Name, ".tfResourceType) });")
	f.Put("    this._values = new runtime.Values(")
	f.printShapeName(c.Config)
	f.Put(", config);\n  }\n")
}

func (f *filePrinter) printFunctions() {
	f.Line(`import * as `, f.runtimeAlias, ` from "`, f.runtimeAlias, `";`)
	f.Put("\n/** The functions that the provider defines. */\n")
	f.Line("export class ", f.pkg.Functions.Name, " {")
	f.Put(`  private readonly providerLocalName: string;

  /** The argument is the provider's key in required_providers. */
  constructor(providerLocalName: string) {
    this.providerLocalName = providerLocalName;
  }
`)
	for _, method := range f.pkg.Functions.Methods {
		f.printMethod(method)
	}
	f.Line("}")
}

func (f *filePrinter) printMethod(m *cdktf.Method) {
	f.Blank()
	f.Prefix = "  "
	f.printDoc(f.docWriter.FormatText(m.Owner, m.FormatDoc(language, f.docWriter.FormatOwner(m.Owner))), m.Owner, m.Owner.Deprecation)
	f.Prefix = ""
	f.Put("  ", m.Name(language), "(")
	arguments := make([]string, len(m.Parameters))
	for i, p := range m.Parameters {
		f.PutIf(i > 0, ", ")
		f.printParameter(p)
		if arguments[i] = p.Name(language); p.IsVariadic {
			arguments[i] = "..." + arguments[i]
		}
	}
	f.Put("): ")
	f.printTokenType(m.Returns)
	f.End(" {")
	call := f.runtimeAlias + ".TerraformProviderFunction.invoke(this.providerLocalName, " +
		tssyntax.Quote(m.Owner.Name) + ", [" + strings.Join(arguments, ", ") + "])"
	if token := m.Returns.Token(); token != "" && m.Returns.Kind != cdktf.Bool {
		call = f.runtimeAlias + ".Token.as" + token + "(" + call + ")"
	}
	f.Put("    return ", call, ";\n  }\n")
}

func (f *filePrinter) printParameter(p cdktf.Parameter) {
	f.Put(p.Name(language))
	f.PutIf(p.IsOptional, "?")
	f.Put(": ")
	f.printParameterType(p)
}

func (f *filePrinter) printParameterType(p cdktf.Parameter) {
	if p.IsVariadic {
		f.Put("Array<")
		defer f.Put(">")
	}
	f.printInputType(p.Type)
	if p.IsNullable && !p.Type.TakesResolvable() && p.Type.Kind != cdktf.Any {
		f.printResolvableUnion()
	}
}
