package examples

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/randomexpression"
	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/model"
)

// RequireRandomProvider is the block that lets OpenTofu apply a configuration of the random provider offline.
const RequireRandomProvider = `terraform {
  required_providers {
    random = { source = "registry.terraform.io/hashicorp/random" }
  }
}
`

const (
	// batchSize keeps the configuration of one batch below the size limit of an example.
	batchSize = 200
	// evaluationError is the output of an expression that OpenTofu fails to evaluate, such as an index out of range.
	evaluationError = "evaluation error"
)

// batch holds the valid expressions of one seed and OpenTofu's values, by output name.
type batch struct {
	expressions    map[string]randomexpression.Expression
	expectedValues map[string]any
}

// CompareRandomExpressions requires that each Pulumi language converts at least 95% of the expressions of some seeds,
// and that each converted program exports OpenTofu's values. With typeCheck, the programs must also type-check.
func CompareRandomExpressions(t *testing.T, firstSeed, seedCount uint64, typeCheck bool) {
	filePath := filepath.Join(t.TempDir(), "content.txt")
	harness.WriteFile(t, filePath, randomexpression.FileContent)
	var batches []batch
	for seed := range seedCount {
		batches = append(batches, evaluateBatch(t, firstSeed+seed, filePath))
	}
	pkg, _, err := schemagen.Load(harness.GetRootPath("schemas", "random"), schemagen.SourceOptions{})
	harness.Must(t, err)
	job := generator.NewJob(pkg)
	for _, target := range []string{"pulumi-python", "pulumi-typescript", "pulumi-go"} {
		t.Run(target, func(t *testing.T) {
			converted, programs := convertBatches(t, job, target, batches)
			sdk := harness.GetGoldenPath("random", target)
			if typeCheck {
				for _, failure := range TypeCheck(t, target, sdk, programs) {
					t.Error(failure)
				}
			}
			for i, exports := range CollectExports(t, target, sdk, programs) {
				for _, name := range slices.Sorted(maps.Keys(converted[i])) {
					if expected := batches[i].expectedValues[name]; !reflect.DeepEqual(dropNullMembers(exports[name]), dropNullMembers(expected)) {
						t.Errorf("%s\nexports %#v, expected %#v", randomexpression.FormatConfiguration(selectExpression(converted[i], name), "%s"), exports[name], expected)
					}
				}
			}
		})
	}
}

func evaluateBatch(t *testing.T, seed uint64, filePath string) batch {
	b := batch{expressions: map[string]randomexpression.Expression{}}
	for i, expression := range randomexpression.Generate(seed, batchSize, filePath) {
		b.expressions[fmt.Sprint("result", i)] = expression
	}
	directory := t.TempDir()
	harness.WriteFile(t, filepath.Join(directory, "main.tf"), RequireRandomProvider+randomexpression.FormatConfiguration(b.expressions, `try(%s, "`+evaluationError+`")`))
	b.expectedValues = harness.ApplyWithTofu(t, directory)
	maps.DeleteFunc(b.expressions, func(name string, _ randomexpression.Expression) bool {
		return b.expectedValues[name] == evaluationError
	})
	if len(b.expressions) < batchSize*3/4 {
		t.Fatalf("only %d of the %d expressions of seed %d are valid", len(b.expressions), batchSize, seed)
	}
	return b
}

// convertBatches returns, for each batch, the expressions that convert alone and one program that exports them all.
func convertBatches(t *testing.T, job *generator.Job, target string, batches []batch) (converted []map[string]randomexpression.Expression, programs []string) {
	convert := func(expressions map[string]randomexpression.Expression) (string, error) {
		return generator.ConvertExample(job, target, model.Example{HCL: randomexpression.FormatConfiguration(expressions, "%s")})
	}
	validCount, convertedCount := 0, 0
	for _, b := range batches {
		accepted := map[string]randomexpression.Expression{}
		for name, expression := range b.expressions {
			_, err := convert(selectExpression(b.expressions, name))
			if _, rejected := errors.AsType[*program.Diagnostic](err); rejected {
				t.Logf("stays HCL: %s: %v", expression.Source, err)
				continue
			}
			harness.Must(t, err)
			accepted[name] = expression
		}
		code, err := convert(accepted)
		harness.Must(t, err)
		converted, programs = append(converted, accepted), append(programs, code)
		validCount, convertedCount = validCount+len(b.expressions), convertedCount+len(accepted)
	}
	t.Logf("%d of %d valid expressions convert (%.1f%%)", convertedCount, validCount, 100*float64(convertedCount)/float64(validCount))
	if convertedCount*100 < validCount*95 {
		t.Error("fewer than 95% convert")
	}
	return converted, programs
}

func selectExpression(expressions map[string]randomexpression.Expression, name string) map[string]randomexpression.Expression {
	return map[string]randomexpression.Expression{name: expressions[name]}
}

// dropNullMembers removes null members from the maps in a value, as Pulumi does when it serializes one.
func dropNullMembers(value any) any {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			dropNullMembers(item)
		}
	case map[string]any:
		maps.DeleteFunc(value, func(_ string, member any) bool { return dropNullMembers(member) == nil })
	}
	return value
}
