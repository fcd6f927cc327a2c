package load

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/model"
)

const (
	consumerSchema = `{"name":"site","resources":{"site:index:Site":{"inputProperties":{
  "subject":{"$ref":"/tls/v4.6.1/schema.json#/types/tls:index%2FSubject:Subject"},
  "provider":{"$ref":"/tls/v4.6.1/schema.json#/provider"}}}}}`
	dependencySchema = `{"name":"tls","version":"4.7.0","types":{"tls:index/Subject:Subject":{"type":"object"}}}`
)

func resolveDependenciesWith(t *testing.T, dependencies ...string) (*model.Package, error) {
	t.Helper()
	options := Options{Stdin: strings.NewReader(consumerSchema)}
	for _, content := range dependencies {
		options.Dependencies = append(options.Dependencies, writeFile(t, filepath.Join(t.TempDir(), "dependency.json"), content))
	}
	pkg, diagnostics := ReadPackage("-", options)
	if pkg == nil {
		t.Fatal(diagnostics)
	}
	return ResolveDependencies(pkg)
}

func TestDependenciesComeFromTheFlag(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := resolveDependenciesWith(t, dependencySchema); err != nil {
		t.Error(err)
	}
	for expected, dependencies := range map[string][]string{
		"tls 4.6.1: pulumi is not on the PATH":  nil,
		"has version 5.0.0":                     {strings.Replace(dependencySchema, "4.7.0", "5.0.0", 1)},
		"refers to tls:index/Subject:Subject, ": {`{"name":"tls"}`},
	} {
		if _, err := resolveDependenciesWith(t, dependencies...); err == nil || !strings.Contains(err.Error(), expected) || !strings.Contains(err.Error(), "--dependency") {
			t.Errorf("got %v, expected %q", err, expected)
		}
	}
}

func TestDependenciesComeFromThePulumiCommand(t *testing.T) {
	directory := t.TempDir()
	script := "#!/bin/sh\n[ \"$*\" = 'package get-schema tls@4.6.1' ] && echo '" + dependencySchema + "'\n"
	if err := os.WriteFile(filepath.Join(directory, "pulumi"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", directory)
	pkg, err := resolveDependenciesWith(t)
	if err != nil || pkg.FindDependencySchema(model.PackageRef{Name: "tls", Version: "4.6.1"}) == nil {
		t.Errorf("the schema is missing: %v", err)
	}
}
