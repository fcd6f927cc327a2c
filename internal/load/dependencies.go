package load

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

// addDependencies loads the schemas of --dependency.
func addDependencies(pkg *model.Package, names []string) (diagnostics model.Diagnostics) {
	for _, name := range names {
		if name == "-" {
			return model.Diagnostics{model.Errorf(model.Position{}, "--dependency cannot read standard input").WithFix("name a file")}
		}
		src, err := source.Open(name, nil)
		if err != nil {
			return model.AsDiagnostics(err)
		}
		schema, err := readDependency(src)
		src.Close()
		if err != nil {
			diagnostics = append(diagnostics, model.AsDiagnostics(err)...)
			continue
		}
		pkg.DependencySchemas = append(pkg.DependencySchemas, schema)
	}
	return diagnostics
}

// readDependency drops the notes, since nothing is generated from a dependency.
func readDependency(src *source.Source) (*model.Package, error) {
	schema, diagnostics := readSource(src, Options{})
	if err := diagnostics.Err(); err != nil {
		return nil, err
	}
	if schema.Host != model.PulumiHost {
		return nil, model.Errorf(schema.Pos, "--dependency takes the schema of a Pulumi package, and this is a Terraform provider's").
			WithFix("give the output of: pulumi package get-schema NAME@VERSION")
	}
	schema.Version = trimVersionPrefix(schema.Version)
	return schema, validatePackage(schema).Err()
}

// ResolveDependencies returns pkg with the schema of every package that it refers to, as an SDK needs.
// It runs the pulumi command for those that were not supplied, and does not modify pkg.
func ResolveDependencies(pkg *model.Package) (*model.Package, error) {
	references := pkg.ListExternalReferences()
	if references == nil {
		return pkg, nil
	}
	resolved := *pkg
	resolved.DependencySchemas = slices.Clone(pkg.DependencySchemas)
	var failures []error
	for _, dependency := range pkg.ListDependencies() {
		isReferenced := slices.ContainsFunc(references, func(t *model.Type) bool { return *t.Package == dependency.PackageRef })
		if !isReferenced || pkg.FindDependencySchema(dependency.PackageRef) != nil {
			continue
		}
		schema, err := fetchDependency(dependency)
		if err != nil {
			failures = append(failures, newMissingDependencyError(pkg, dependency.PackageRef, err))
			continue
		}
		resolved.DependencySchemas = append(resolved.DependencySchemas, schema)
	}
	if err := append(model.AsDiagnostics(failures...), CheckExternalReferences(&resolved)...).Err(); err != nil {
		return nil, err
	}
	return &resolved, nil
}

func newMissingDependencyError(pkg *model.Package, ref model.PackageRef, cause error) error {
	reason := cause.Error()
	for _, schema := range pkg.DependencySchemas {
		if schema.ProviderName == ref.Name {
			reason = schema.Pos.File + " has version " + schema.Version + ", and " + reason
		}
	}
	return model.Errorf(pkg.Pos, "a Pulumi SDK needs the schema of the package %s: %s", ref, reason).
		WithFix("pass --dependency FILE, with the output of: pulumi package get-schema %s@%s", ref.Name, ref.Version)
}

// CheckExternalReferences returns an error for each reference to a member that a supplied schema lacks.
func CheckExternalReferences(pkg *model.Package) (diagnostics model.Diagnostics) {
	for _, reference := range pkg.ListExternalReferences() {
		if schema := pkg.FindDependencySchema(*reference.Package); schema != nil && !schema.Declares(reference) {
			diagnostics = append(diagnostics, model.Errorf(pkg.Pos, "the schema refers to %s, which %s does not declare", reference.Token, schema.Pos.File).
				WithFix("correct the reference, or pass the schema of %s as --dependency", reference.Package))
		}
	}
	return diagnostics
}

func fetchDependency(dependency model.Dependency) (*model.Package, error) {
	if dependency.Parameterization != nil {
		return nil, errors.New("it is a parameterized package, which pulumi cannot find by name")
	}
	arguments := []string{"package", "get-schema", dependency.Name + "@" + dependency.Version}
	if dependency.DownloadURL != "" {
		arguments = append(arguments, "--server="+dependency.DownloadURL)
	}
	var stderr bytes.Buffer
	command := exec.Command("pulumi", arguments...)
	command.Env, command.Stderr = append(os.Environ(), "PULUMI_SKIP_UPDATE_CHECK=true"), &stderr
	output, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("pulumi is not on the PATH")
	} else if err != nil {
		message := strings.TrimSpace(stderr.String())
		return nil, errors.New("pulumi package get-schema failed: " + cmp.Or(message[strings.LastIndexByte(message, '\n')+1:], err.Error()))
	}
	schema, err := readDependency(&source.Source{Name: "pulumi " + strings.Join(arguments[:3], " "), Data: output})
	if err != nil {
		return nil, err
	}
	if schema.ProviderName != dependency.Name {
		return nil, errors.New("pulumi package get-schema returned the package " + schema.ProviderName)
	}
	schema.Version = dependency.Version
	return schema, nil
}
