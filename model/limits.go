package model

// The limits on a schema. Each is far above the largest real provider.
const (
	// MaxInputBytes limits one schema: a file, or all the files of a directory.
	MaxInputBytes = 1 << 30
	// MaxStreamBytes limits a schema from a pipe, whose size is not known until it has been read.
	MaxStreamBytes = 1 << 28
	// MaxDepth limits how deep fields and types may nest.
	MaxDepth = 64
	// MaxOwnerFields limits the fields of one owner, with every use of a shape counted.
	MaxOwnerFields = 2_000_000
	// MaxPackageFields limits the fields of all owners, counted the same way.
	MaxPackageFields = 20_000_000
	// MaxGeneratedTypes and MaxGeneratedFields limit what an SDK declares: the nested types
	// and the fields of all owners, with the repeated shapes of a folded owner counted once.
	MaxGeneratedTypes  = 200_000
	MaxGeneratedFields = 2_000_000
)
