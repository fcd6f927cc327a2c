package schemagen_test

import (
	"fmt"
	"log"
	"os"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/diff"
)

func ExampleGenerate() {
	pkg, _, err := schemagen.Load("schemas/cloud/2.0.0", schemagen.SourceOptions{})
	if err != nil {
		log.Fatal(err)
	}
	out, _ := os.MkdirTemp("", "sdk")
	defer func() { _ = os.RemoveAll(out) }()

	options := schemagen.GenerateOptions{Out: out, Targets: []string{"pulumi-python", "cdktf-typescript"}}
	first, _ := schemagen.Generate(pkg, options)
	second, _ := schemagen.Generate(pkg, options)
	fmt.Println(first.UpToDate(), second.UpToDate())
	// Output: false true
}

func ExampleDiff() {
	changes, _, err := schemagen.Diff("schemas/cloud/1.1.0", "schemas/cloud/2.0.0", schemagen.DiffOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(changes.Old.Version, "to", changes.New.Version, "breaks something:", changes.Totals()[diff.Breaking] > 0)
	// Output: 1.1.0 to 2.0.0 breaks something: true
}
