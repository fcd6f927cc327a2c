package pulumi

import (
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

var packagePath = lazy.Regexp(`(?:^|/)([-\w]+)/v?([^/]+)/schema\.json$`)

// completeVersion adds the minor and patch numbers that Pulumi lets a reference omit.
func completeVersion(version string) string {
	version = strings.TrimPrefix(version, "v")
	return version + strings.Repeat(".0", max(0, 2-strings.Count(version, ".")))
}

// readExternalReference returns the type of a reference whose location, the part before its #,
// names another package. It returns nil when location names this package.
func (r *reader) readExternalReference(offset int, location, section, token string) *model.Type {
	r.dependsOnDocument = true
	match := packagePath().FindStringSubmatch(unescapeToken(location))
	if match == nil {
		r.reportError(offset, "write it as /NAME/vVERSION/schema.json#/types/TOKEN", "this reference does not name a package and its version")
		return model.DynamicType
	}
	ref := &model.PackageRef{Name: match[1], Version: completeVersion(match[2])}
	switch {
	case ref.Name == r.pkg.Name && (r.pkg.Version == "" || ref.Version == completeVersion(r.pkg.Version)):
		return nil
	case section == "provider" && token == "":
		return &model.Type{Kind: model.ResourceRef, Token: "pulumi:providers:" + ref.Name, Package: ref}
	case section == "resources" && isToken(token):
		return &model.Type{Kind: model.ResourceRef, Token: token, Package: ref}
	case section == "types" && isToken(token):
		return &model.Type{Kind: model.External, Token: token, Package: ref}
	}
	r.reportError(offset, "end it with #/types/TOKEN, #/resources/TOKEN or #/provider", "this reference names no member of the package %s", ref)
	return model.DynamicType
}

func isToken(token string) bool {
	return strings.Count(token, ":") == 2 && token[0] != ':' && token[len(token)-1] != ':'
}

// readDependency reads one element of "dependencies". With a parameterization, the outer name and version are the base plugin's.
func (r *reader) readDependency() (dependency model.Dependency) {
	var (
		parameterized model.PackageRef
		parameter     string
	)
	readRef := func(ref *model.PackageRef, key []byte) {
		switch string(key) {
		case "name":
			ref.Name = r.Text()
		case "version":
			ref.Version = strings.TrimPrefix(r.Text(), "v")
		default:
			r.skipMember(append([]byte("dependencies."), key...))
		}
	}
	r.readSpecObject(func(key []byte) {
		switch string(key) {
		case "downloadURL":
			dependency.DownloadURL = r.Text()
		case "parameterization":
			r.readSpecObject(func(key []byte) {
				if string(key) == "value" {
					parameter = r.String()
				} else {
					readRef(&parameterized, key)
				}
			})
		default:
			readRef(&dependency.PackageRef, key)
		}
	})
	if dependency.Name == "" {
		r.reportError(r.Offset(), `give it a "name"`, "this dependency has no name")
	}
	if parameterized.Name != "" {
		dependency.Parameterization = &model.Parameterization{BaseName: dependency.Name, BaseVersion: dependency.Version, Parameter: parameter}
		dependency.PackageRef = parameterized
	}
	return dependency
}
