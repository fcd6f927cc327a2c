package pulumi

import (
	"slices"

	"github.com/schemagen/schemagen/model"
)

// SingleResult is the property name under which secret rules address a result that is not an object.
const SingleResult = "result"

// SecretRule locates secrets in one property.
type SecretRule struct {
	Property *Property
	// Object is nil when the property itself is secret. Otherwise it is a type
	// that contains secrets, which the property holds inside Depth lists and maps.
	Object *Object
	Depth  int
}

// Secrets is the set of objects that contain a secret property, at any depth.
// Each SDK prints their rules as a table, which its runtime helpers apply to values.
type Secrets map[*Object]bool

// FindSecrets returns the objects of the whole package that contain a secret.
func (p *Package) FindSecrets() Secrets {
	return p.findContainers(func(property *Property) bool { return property.Secret }, (*Type).VisitLeaves)
}

// ListObjects returns the objects of p, and then those that it imports, that contain a secret.
func (s Secrets) ListObjects(p *Package) (objects []*Object) {
	keys := map[string]bool{}
	for _, object := range slices.Concat(p.Objects, p.importedObjects) {
		if s[object] && !keys[object.SecretKey()] {
			keys[object.SecretKey()] = true
			objects = append(objects, object)
		}
	}
	return objects
}

// FindRules returns the rules that locate every secret in the properties. A union has a rule for each member that contains one.
func (s Secrets) FindRules(properties ...*Property) (rules []SecretRule) {
	for _, property := range properties {
		if property.Secret {
			rules = append(rules, SecretRule{Property: property})
		} else if len(s) > 0 {
			rules = s.appendNestedRules(rules, property, property.Type, 0)
		}
	}
	return rules
}

func (s Secrets) appendNestedRules(rules []SecretRule, property *Property, t *Type, depth int) []SecretRule {
	switch {
	case t.Kind == model.List || t.Kind == model.Map:
		return s.appendNestedRules(rules, property, t.Elem, depth+1)
	case s[t.Resolve().Object]:
		return append(rules, SecretRule{property, t.Resolve().Object, depth})
	}
	for _, member := range t.Members {
		rules = s.appendNestedRules(rules, property, member, depth)
	}
	return rules
}

// FindInputRules returns the rules of a resource's inputs and state together.
func (s Secrets) FindInputRules(r *Resource) []SecretRule {
	rules := s.FindRules(r.Inputs...)
	inputCount := len(rules)
	for _, rule := range s.FindRules(r.State...) {
		isDuplicate := slices.ContainsFunc(rules[:inputCount], func(other SecretRule) bool {
			return other.Property.Name == rule.Property.Name && other.Object == rule.Object && other.Depth == rule.Depth
		})
		if !isDuplicate {
			rules = append(rules, rule)
		}
	}
	return rules
}

// FindResultRules returns the rules of a function's or method's result.
func (s Secrets) FindResultRules(f *Function) []SecretRule {
	if f.Returns != nil && f.Returns.Object == nil {
		return s.FindRules(&Property{Name: SingleResult, Type: f.Returns})
	}
	properties, _ := f.Result()
	return s.FindRules(properties...)
}

// SecretKey identifies the object in a table of secret rules. Types of a Terraform package can share a token, but not a name.
func (o *Object) SecretKey() string {
	if o.Owner != nil {
		return model.JoinPath(o.Module, o.Name)
	}
	return o.Token
}
