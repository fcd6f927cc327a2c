package surface

import (
	"encoding/json"
	"go/constant"
	"go/types"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/schemagen/schemagen/conformance/internal/goapi"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/generator/testbinding/cdktf"
	"github.com/schemagen/schemagen/model"
)

var goLibraries = map[string][]string{
	"pulumi-go": {"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config", "github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals", "github.com/pulumi/pulumi/sdk/v3/go/pulumix", "maps"},
	"cdktf-go":  {cdktf.GoRuntime, "github.com/aws/jsii-runtime-go", "maps"},
}

func readGo(t harness.T, target string, directories []string) (surfaces []Surface) {
	t.Helper()
	checker := goapi.NewChecker(t, goLibraries[target]...)
	for _, directory := range directories {
		manifest, err := os.ReadFile(filepath.Join(directory, "go.mod"))
		harness.Must(t, err)
		module, err := checker.Load(directory, modfile.ModulePath(manifest))
		harness.Must(t, err)
		surface, root := Surface{}, module.Path
		for _, pkg := range module.Packages {
			if target == "pulumi-go" && pkg.Scope().Lookup("NewProvider") != nil && root == module.Path {
				root = pkg.Path()
			}
		}
		for _, pkg := range module.Packages {
			for _, name := range pkg.Scope().Names() {
				surface.addGoObject(strings.TrimPrefix(strings.TrimPrefix(pkg.Path(), root), "/"), pkg.Scope().Lookup(name))
			}
		}
		surfaces = append(surfaces, surface)
	}
	return surfaces
}

func formatGoType(typ types.Type) string {
	return types.TypeString(typ, func(*types.Package) string { return "" })
}

func (s Surface) addGoObject(parent string, object types.Object) {
	if !object.Exported() {
		return
	}
	name := model.JoinPath(parent, object.Name())
	switch object := object.(type) {
	case *types.Const:
		s[name] = "=" + object.Val().String()
		if object.Val().Kind() == constant.String {
			encoded, _ := json.Marshal(constant.StringVal(object.Val())) // A string always encodes.
			s[name] = "=" + string(encoded)
		}
	case *types.Var:
		if !object.Embedded() {
			s[name] = formatGoType(object.Type())
		}
	case *types.Func:
		s.addGoFunction(name, object.Signature())
	case *types.TypeName:
		s[name] = ""
		s.addGoMembers(name, types.Unalias(object.Type()).(*types.Named))
	}
}

func (s Surface) addGoMembers(name string, named *types.Named) {
	for method := range named.Methods() {
		s.addGoObject(name, method)
	}
	switch underlying := named.Underlying().(type) {
	case *types.Struct:
		for field := range underlying.Fields() {
			s.addGoObject(name, field)
		}
	case *types.Interface:
		for method := range underlying.ExplicitMethods() {
			s.addGoObject(name, method)
		}
	}
}

func (s Surface) addGoFunction(name string, signature *types.Signature) {
	s[name] = ""
	if results := signature.Results(); results.Len() == 1 {
		s[name] = formatGoType(results.At(0).Type())
	} else if results.Len() > 1 {
		s[name] = formatGoType(results)
	}
	for i := range signature.Params().Len() {
		parameter := signature.Params().At(i)
		typ := formatGoType(parameter.Type())
		if signature.Variadic() && i == signature.Params().Len()-1 {
			typ = "..." + strings.TrimPrefix(typ, "[]")
		}
		s[name+"("+parameter.Name()+")"] = typ
	}
}
