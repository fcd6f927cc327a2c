package reference

import (
	"maps"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// findOutputOnlyTypes returns the tokens of the named types that an output refers to and no input does.
func findOutputOnlyTypes(pkg *model.Package) map[string]bool {
	if pkg.Host != model.PulumiHost {
		return nil
	}
	inputs, outputs := map[string]bool{}, map[string]bool{}
	for _, owner := range pkg.Owners {
		collectTokens(GetReturnType(owner), outputs)
		for _, f := range owner.Body.Fields {
			output, _ := f.In(model.OutputView)
			collectTokens(output.Type, outputs)
			if f.IsInput() {
				input, _ := f.In(model.InputView)
				collectTokens(input.Type, inputs)
			}
		}
	}
	maps.DeleteFunc(outputs, func(token string, _ bool) bool { return inputs[token] })
	return outputs
}

// collectTokens adds each named type that is reachable from t, which may be nil.
func collectTokens(t *model.Type, tokens map[string]bool) {
	if t == nil || t.Named != nil && tokens[t.Token] {
		return
	}
	if t.Named != nil {
		tokens[t.Token] = true
	}
	if t.Shape != nil {
		for _, f := range t.Shape.Fields {
			collectTokens(f.Type, tokens)
		}
	}
	collectTokens(t.Elem, tokens)
	for _, member := range t.Members {
		collectTokens(member, tokens)
	}
}

// linkRelatedPages sets [Page.RelatedPages] in both directions.
func (s *PageSet) linkRelatedPages() {
	functions := map[string]*Page{}
	for _, page := range s.Pages {
		if page.Owner.Kind == model.DataSource || page.Owner.Kind == model.PulumiFunction {
			functions[strings.ToLower(page.Owner.Name)] = page
		}
	}
	for _, page := range s.Pages {
		if page.Owner.Kind != model.Resource {
			continue
		}
		for _, name := range listFunctionNames(page.Owner) {
			if function := functions[strings.ToLower(name)]; function != nil {
				page.RelatedPages, function.RelatedPages = append(page.RelatedPages, function), append(function.RelatedPages, page)
			}
		}
	}
}

// listFunctionNames returns the names that a function paired with resource may have, then those of its methods.
func listFunctionNames(resource *model.Owner) []string {
	parts := strings.SplitN(resource.Name, ":", 3)
	if len(parts) < 3 {
		return []string{resource.Name}
	}
	module, _, _ := strings.Cut(parts[1], "/")
	getter := "get" + parts[2]
	names := []string{parts[0] + ":" + parts[1] + ":" + getter, parts[0] + ":" + module + "/" + getter + ":" + getter}
	if resource.Pulumi != nil {
		names = append(names, slices.Sorted(maps.Values(resource.Pulumi.Methods))...)
	}
	return names
}
