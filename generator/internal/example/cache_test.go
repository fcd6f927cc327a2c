package example_test

import (
	"testing"

	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/model"
)

func TestSelectedSDKsShareOneReadOfAnExample(t *testing.T) {
	programs, writeCount := map[*program.Program]bool{}, 0
	newSDK := func(id string) *target.Target {
		return &target.Target{ID: id, WriteExample: func(_ *target.Job, p *program.Program) (string, error) {
			programs[p] = true
			writeCount++
			return id, nil
		}}
	}
	job := loadJob(t, "testdata/lab.hcl")
	job.Selected = []*target.Target{newSDK("a"), {ID: "docs"}, newSDK("b")}
	for _, id := range []string{"b", "a", "b"} {
		// Each target builds its own entry, so it is not the one in job.Selected.
		if conversion := example.Convert(job, newSDK(id), model.Example{HCL: "locals {\n  a = 1\n}\n"}); conversion.Code != id {
			t.Errorf("%s gets %+v", id, conversion)
		}
	}
	if len(programs) != 1 || writeCount != 2 {
		t.Errorf("%d reads and %d writes, expected 1 and 2", len(programs), writeCount)
	}
}
