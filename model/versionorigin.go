package model

// VersionSource is the kind of input that gave a package its version.
type VersionSource string

// The sources of a version, in order of precedence.
const (
	VersionFromFlag     VersionSource = "flag"
	VersionFromSchema   VersionSource = "schema"
	VersionFromLockFile VersionSource = "lock file"
	VersionFromFileName VersionSource = "file name"
	VersionFromGitTag   VersionSource = "git tag"
)

// VersionOrigin describes where a version came from. It is zero when there is no version.
type VersionOrigin struct {
	Source VersionSource
	// Location is the path of the lock file, the file name or the tag. It is empty for a flag and for the schema.
	Location string
}

// IsInferred reports whether neither the user nor the schema stated the version.
func (o VersionOrigin) IsInferred() bool { return o.Location != "" }

// String completes "the version comes from", as in "the git tag v1.2.0".
func (o VersionOrigin) String() string {
	if o.IsInferred() {
		return "the " + string(o.Source) + " " + o.Location
	}
	return "the " + string(o.Source)
}
