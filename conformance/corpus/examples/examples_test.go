package examples_test

import (
	"cmp"
	"errors"
	"flag"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/examples"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/model"
)

var sampleSize = flag.Int("sample", 0, "type-check a seeded sample of this many examples, and not all")

// minimumShares gives the percentage of all examples that must convert.
var minimumShares = map[string]float64{"google-7.33.0": 92, "azurerm-4.74.0": 92, "aws-6.24.0": 85}

func TestExamplesConvertAndTypeCheck(t *testing.T) {
	for _, release := range slices.Sorted(maps.Keys(minimumShares)) {
		t.Run(release, func(t *testing.T) {
			schema, job := loadRelease(t, release)
			for _, target := range []string{"pulumi-python", "pulumi-typescript", "pulumi-go", "cdktf-typescript", "cdktf-python", "cdktf-go"} {
				t.Run(target, func(t *testing.T) {
					sources, programs, share := convertAllExamples(t, job, target)
					if share < minimumShares[release] {
						t.Errorf("%.2f%% convert, expected at least %.0f%%", share, minimumShares[release])
					}
					if *sampleSize > 0 {
						rand.New(rand.NewPCG(1, 0)).Shuffle(len(programs), func(i, j int) {
							sources[i], sources[j], programs[i], programs[j] = sources[j], sources[i], programs[j], programs[i]
						})
						programs = programs[:min(*sampleSize, len(programs))]
					}
					failures := examples.TypeCheck(t, target, harness.Generate(t, schema, target, t.TempDir()), programs)
					t.Logf("%d of %d type-check", len(programs)-len(failures), len(programs))
					for _, i := range slices.Sorted(maps.Keys(failures))[:min(len(failures), 25)] {
						t.Errorf("%s:%d: %.400s", filepath.Base(sources[i].Pos.File), sources[i].Pos.Line, failures[i])
					}
				})
			}
		})
	}
}

func convertAllExamples(t *testing.T, job *generator.Job, target string) (sources []model.Example, programs []string, share float64) {
	causes, exampleCount, foreignCount := map[program.Cause]int{}, 0, 0
	for _, owner := range job.Package.Owners {
		for _, source := range cmp.Or(owner.Page, &model.Page{}).Examples {
			if source.HCL == "" {
				continue
			}
			exampleCount++
			code, err := generator.ConvertExample(job, target, source)
			if diagnostic, rejected := errors.AsType[*program.Diagnostic](err); rejected {
				causes[diagnostic.Cause]++
				continue
			}
			harness.Must(t, err)
			if strings.Contains(code, "Declare this with the SDK of the provider") {
				foreignCount++
			}
			sources, programs = append(sources, source), append(programs, code)
		}
	}
	share = 100 * float64(len(programs)) / float64(exampleCount)
	t.Logf("%d of %d convert (%.2f%%); the rest: %v", len(programs), exampleCount, share, causes)
	t.Logf("%d keep another provider's block as a comment; without them %.2f%% convert", foreignCount, 100*float64(len(programs)-foreignCount)/float64(exampleCount))
	return sources, programs, share
}

func TestCDKTFExamplesPassTofuValidate(t *testing.T) {
	for _, release := range []string{"random-3.9.0", "local-2.9.0"} {
		t.Run(release, func(t *testing.T) {
			schema, job := loadRelease(t, release)
			// The examples of ephemeral resources stay HCL, since this runtime has none.
			_, programs, _ := convertAllExamples(t, job, "cdktf-typescript")
			if len(programs) == 0 {
				t.Fatal("no example converts")
			}
			for _, directory := range examples.SynthesizeStacks(t, harness.Generate(t, schema, "cdktf-typescript", t.TempDir()), programs, false) {
				harness.RunTofu(t, directory, "validate")
			}
		})
	}
}

func loadRelease(t *testing.T, release string) (schema string, job *generator.Job) {
	schema = harness.GetCorpusPath(t, "terraform", release+".json")
	pkg, _, err := schemagen.Load(schema, schemagen.SourceOptions{Docs: harness.GetCorpusPath(t, "docs", release)})
	harness.Must(t, err)
	return schema, generator.NewJob(pkg)
}
