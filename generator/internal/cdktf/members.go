package cdktf

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/xmaps"
)

// A field may not take the name of a member that it would inherit, in any language.
var (
	// These are barred from every type, by jsii or by one of the languages that it serves.
	reservedNames = "self build node system software tfResourceType importFrom moveTo constructor toString valueOf " +
		"hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString fqn interpolationForAttribute"
	elementMemberNames = reservedNames + " with cdktfStack friendlyUniqueId constructNodeMetadata rawOverrides addOverride " +
		"overrideLogicalId resetOverrideLogicalId toTerraform toHclTerraform toMetadata synthesizeAttributes " +
		"synthesizeHclAttributes terraformResourceType terraformGeneratorMetadata generateConfigForImport " +
		"isConstruct isTerraformElement registerProviderFeatureUsage"

	referenceMembers = newWordSet(reservedNames + " creationStack resolve computeFqn internalValue interpolationAsList " +
		"terraformResource terraformAttribute complexObjectIndex complexObjectIsFromSet")
	providerMembers = newWordSet(elementMemberNames + " metaAttributes terraformProviderSource isTerraformProvider functions")
	resourceMembers = newWordSet(elementMemberNames + " connection count dependsOn forEach lifecycle provider provisioners " +
		"terraformMetaArguments addMoveTarget hasResourceMove moveFromId moveToId markWriteOnlyAttribute " +
		"isTerraformResource isTerraformDataSource isTerraformEphemeralResource")
)

func newWordSet(words string) map[string]bool { return xmaps.NewSet(strings.FieldsSeq(words)) }

// memberNamer names the members of one struct after another.
type memberNamer struct {
	formattedFields map[string]*formattedField
	// usedNames holds Python names: two names that are equal in any language are equal in that one.
	usedNames map[string]bool
}

type formattedField struct {
	nameVariants
	// typeNamePart is the field's part in the name of a struct.
	typeNamePart string
}

// formatField caches its results, because a provider uses each name many times.
func (n *memberNamer) formatField(field string) *formattedField {
	known := n.formattedFields[field]
	if known == nil {
		if n.formattedFields == nil {
			n.formattedFields, n.usedNames = map[string]*formattedField{}, map[string]bool{}
		}
		name := toCamelCase(field)
		// jsii keeps "equals" and "get…" for the methods of Java.
		if name == "equals" {
			name = "equalTo"
		} else if rest, ok := strings.CutPrefix(name, "get"); ok && rest != "" && rest[0] > '9' {
			name = "fetch" + rest
		}
		known = &formattedField{deriveNameVariants(name), toPascalCase(field)}
		n.formattedFields[field] = known
	}
	return known
}

func (n *memberNamer) nameMembers(members []*Member, reserved map[string]bool) {
	clear(n.usedNames)
	var suffixes collisionSuffixes
	mayCollideWithDerived := false
	// Of two fields with one name, the official generator keeps the later and drops the other.
	for _, m := range slices.Backward(members) {
		m.nameVariants = n.formatField(m.Field.Name).nameVariants
		if reserved[m.camel] {
			m.nameVariants = deriveNameVariants(m.camel + "Attribute")
		}
		m.nameVariants = suffixes.findFreeName(m.nameVariants, n.usedNames)
		m.shadowsSetter = strings.HasPrefix(m.snake, "set_") && reserved[casing.LowerFirst(m.camel[len("set"):])]
		mayCollideWithDerived = mayCollideWithDerived || hasDerivedForm(m.snake)
	}
	if mayCollideWithDerived {
		n.escapeDerivedNames(members)
	}
}

func hasDerivedForm(name string) bool {
	verb, _, _ := strings.Cut(name, "_")
	return verb == "reset" || verb == "put" || verb == "set" || strings.HasSuffix(name, "_input")
}

// escapeDerivedNames makes derived names yield to real ones: beside "reset_x", x is reset by resetTfX.
func (n *memberNamer) escapeDerivedNames(members []*Member) {
	// Python alone cannot tell: it resets "c_d" by reset_c_d and writes "reset_c_d" reset_cd, where Go has ResetCD twice.
	takenInGo := map[string]bool{}
	for _, m := range members {
		takenInGo[m.pascal] = true
	}
	take := func(escapes *uint8, name func(Language) string) {
		for n.usedNames[name(Python)] || takenInGo[name(Go)] {
			*escapes++
		}
		n.usedNames[name(Python)], takenInGo[name(Go)] = true, true
	}
	for _, m := range members {
		if !m.IsInput() {
			continue
		}
		verb := "set"
		if m.Access == AsReference {
			verb = "put"
		}
		take(&m.setEscapes, func(language Language) string { return m.addPrefix(language, verb, m.setEscapes) })
		take(&m.inputEscapes, m.Input)
		if m.Optional {
			take(&m.resetEscapes, m.Reset)
		}
	}
}
