// Command pulumigen runs Pulumi's own binder and SDK generators, as "pulumi package gen-sdk" does.
//
//	pulumigen bind|decode SCHEMA...
//	pulumigen python|typescript|go SCHEMA OUT [DEPENDENCY...]
//
// "decode" only reads each file into Pulumi's PackageSpec: the least that a schema differ built on it must do.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	gogen "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"gopkg.in/yaml.v3"
)

func main() {
	if err := runCommand(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runCommand(args []string) error {
	switch {
	case len(args) > 1 && (args[0] == "decode" || args[0] == "bind"):
		var specs []*schema.PackageSpec
		for _, file := range args[1:] {
			spec, err := decodeSchema(file)
			if err == nil && args[0] == "bind" {
				_, err = bindSchema(spec)
			}
			if specs = append(specs, spec); err != nil {
				return err
			}
		}
		runtime.KeepAlive(specs)
		return nil
	case len(args) >= 3:
		return generateSDK(args[0], args[1], args[2], args[3:])
	}
	return errors.New("usage: pulumigen bind|decode SCHEMA... or pulumigen LANGUAGE SCHEMA OUT [DEPENDENCY...]")
}

func decodeSchema(file string) (*schema.PackageSpec, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	spec := &schema.PackageSpec{}
	if filepath.Ext(file) == ".yaml" {
		return spec, yaml.Unmarshal(data, spec)
	}
	return spec, json.Unmarshal(data, spec)
}

func bindSchema(spec *schema.PackageSpec, dependencies ...string) (*schema.Package, error) {
	loader := &fileLoader{dependencies, map[string]*schema.Package{}}
	pkg, diagnostics, err := schema.BindSpec(*spec, loader, schema.ValidationOptions{AllowDanglingReferences: true})
	if err == nil && diagnostics.HasErrors() {
		err = diagnostics
	}
	return pkg, err
}

func generateSDK(language, file, out string, dependencies []string) error {
	spec, err := decodeSchema(file)
	if err != nil {
		return err
	}
	pkg, err := bindSchema(spec, dependencies...)
	if err != nil {
		return err
	}
	const tool = "pulumi"
	var files map[string][]byte
	switch language {
	case "python":
		files, err = python.GeneratePackage(tool, pkg, nil, nil)
	case "typescript":
		files, err = nodejs.GeneratePackage(tool, pkg, nil, nil, false, nil)
	case "go":
		files, err = gogen.GeneratePackage(tool, pkg, nil)
	default:
		err = fmt.Errorf("unknown language %q", language)
	}
	for name, content := range files {
		path := filepath.Join(out, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666))
	}
	return err
}
