package main

import (
	"context"
	"io"
	"os/exec"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// apiCalls do what the command of the same name does, through the Go API.
var apiCalls = map[string]func(out string, args []string) error{
	"generate": func(out string, args []string) error {
		pkg, _, err := schemagen.Load(args[0], schemagen.SourceOptions{})
		if err == nil {
			_, err = schemagen.Generate(pkg, schemagen.GenerateOptions{Out: out, Targets: args[1:]})
		}
		return err
	},
	"import": func(out string, args []string) error {
		_, err := schemagen.Import(context.Background(), args[0], schemagen.ImportOptions{Out: out})
		return err
	},
	"check": func(_ string, args []string) error {
		return schemagen.Check(args[0], schemagen.SourceOptions{}).Diagnostics.Err()
	},
	"fmt": func(_ string, args []string) error {
		_, err := schemagen.Format(args[0], false)
		return err
	},
	"diff": func(_ string, args []string) error {
		format, err := changelog.FindFormat(args[2])
		if err != nil {
			return err
		}
		options := schemagen.DiffOptions{Files: format.Files, FilesAlone: format.Files == changelog.WholeFiles, Targets: args[3:]}
		document, _, err := schemagen.Diff(args[0], args[1], options)
		if err != nil {
			return err
		}
		return format.Write(io.Discard, document)
	},
}

// callAPI takes the name of a call, an output directory and the call's arguments.
func callAPI(b *bench, args []string) { harness.Must(b, apiCalls[args[0]](args[1], args[2:])) }

// newAPIRow compares a call of the Go API with the command that does the same.
func (b *bench) newAPIRow(command benchmarkRow, call string, args func() []string) benchmarkRow {
	return benchmarkRow{
		job: "Go API: " + command.job, input: command.input, peerLabel: command.job + " on the command line", peerSide: command.ownSide,
		ownSide: func(out string) []*exec.Cmd {
			return newCommandList(b.newSelfCommand(append([]string{"api", call, out}, args()...)...))
		},
	}
}
