package main

import (
	"os"
	"os/exec"
	"path/filepath"

	"github.com/schemagen/schemagen/conformance/internal/cdktfpeer"
	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// newCompilerCommand runs TypeScript 6, the latest that Pulumi's runtime accepts.
func newCompilerCommand(directory string, arguments ...string) *exec.Cmd {
	tsc := harness.GetToolPath("node", "node_modules", "typescript", "bin", "tsc")
	return harness.NewCommand(directory, "node", append([]string{"--max-old-space-size=16384", tsc}, arguments...)...)
}

// listCompiledTypeScriptRows compares our TypeScript targets, which write JavaScript and declarations too, with each peer followed by tsc.
func (b *bench) listCompiledTypeScriptRows() []benchmarkRow {
	rows := []benchmarkRow{{
		job: "pulumi-typescript, compiled", input: google, ownSide: b.newGenerateCommands(b.getDumpPath(google), "pulumi-typescript"), minTimeRatio: 50, minMemoryRatio: 2,
		peerLabel: "Pulumi typescript, then tsc", peerSide: func(out string) []*exec.Cmd {
			harness.Must(b, os.Symlink(harness.GetToolPath("node", "node_modules"), filepath.Join(out, "node_modules")))
			generate := b.newPulumiGeneratorSide(func() string { return b.getPulumiSchema(google) }, "typescript")(out)
			return append(generate, newCompilerCommand(out, "--project", "typescript"))
		},
	}}
	for _, release := range []string{google, aws} {
		rows = append(rows, benchmarkRow{
			job: "cdktf-typescript, compiled", input: release, ownSide: b.newGenerateCommands(b.getDumpPath(release), "cdktf-typescript"), minTimeRatio: 50, minMemoryRatio: 2,
			peerLabel: "provider-generator, then tsc", peerSide: func(out string) []*exec.Cmd {
				harness.Must(b, os.Symlink(harness.GetToolPath("peers", "node_modules"), filepath.Join(out, "node_modules")))
				harness.WriteFile(b, filepath.Join(out, "tsconfig.json"), `{"include": ["providers"], "compilerOptions": {
					"target": "es2022", "module": "nodenext", "strict": true, "skipLibCheck": true, "types": ["node"], "declaration": true, "rootDir": ".", "outDir": "lib"}}`)
				peer := cdktfpeer.Job{Dump: b.getDumpFile(release), Runtime: "cdktn"}
				return []*exec.Cmd{peer.Generate(out), newCompilerCommand(out)}
			},
		})
	}
	return rows
}
