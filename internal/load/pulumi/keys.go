package pulumi

import (
	"bytes"
	"strings"
)

// specKeys maps each key of Pulumi's schema format, as written there and in lower case, to the former.
var specKeys = func() map[string][]byte {
	keys := map[string][]byte{}
	for key := range strings.FieldsSeq(`$ref additionalProperties aliases allowedPackageNames attribution baseProvider config const default
		defaultInfo defaults dependencies deprecationMessage description discriminator displayName downloadURL enum environment
		extensionParameterization functions homepage inputProperties inputs isComponent isOverlay items keywords language license logoUrl
		mapping meta methods moduleFormat multiArgumentInputs name namespace oneOf outputs overlaySupportedLanguages parameter
		parameterization plain pluginDownloadURL properties propertyName provider publisher replaceOnChanges repository required
		requiredInputs resources secret stateInputs supportPack type types value variables version willReplaceOnChanges`) {
		keys[key], keys[strings.ToLower(key)] = []byte(key), []byte(key)
	}
	return keys
}()

// readSpecObject reads an object whose keys belong to the format. Like Pulumi, it matches them in any letter case.
func (r *reader) readSpecObject(member func(key []byte)) {
	r.ScanObject(func(key []byte) { member(normalizeKey(key)) })
}

func normalizeKey(key []byte) []byte {
	// The first two are most of the keys of a schema.
	if string(key) == "type" || string(key) == "description" || specKeys[string(key)] != nil {
		return key
	}
	if known := specKeys[string(bytes.ToLower(key))]; known != nil {
		return known
	}
	return key
}
