package main

import (
	"os/exec"
	"slices"
	"strings"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/cdktfpeer"
	"github.com/schemagen/schemagen/conformance/internal/harness"
)

var pulumiLanguages = []string{"python", "typescript", "go"}

// lazyPath defers building an input until a row that needs it runs.
type lazyPath func() string

func (b *bench) getDumpPath(release string) lazyPath {
	return func() string { return b.getDumpFile(release) }
}

func (b *bench) getCorpusPath(parts ...string) lazyPath {
	return func() string { return harness.GetCorpusPath(b, parts...) }
}

func newCommandList(command *exec.Cmd) []*exec.Cmd { return []*exec.Cmd{command} }

func (b *bench) newSchemagenCommands(args ...string) []*exec.Cmd {
	return newCommandList(harness.NewCommand("", harness.BuildSchemagen(b), args...))
}

func (b *bench) newGenerateCommands(schema lazyPath, target string, flags ...string) side {
	return func(out string) []*exec.Cmd {
		return b.newSchemagenCommands(append([]string{"generate", schema(), "--target", target, "--out", out}, flags...)...)
	}
}

func (b *bench) newPulumiGeneratorSide(schema lazyPath, languages ...string) side {
	return func(out string) (commands []*exec.Cmd) {
		for _, language := range languages {
			commands = append(commands, harness.NewCommand("", harness.BuildPeer(b, "pulumigen"), language, schema(), out+"/"+language))
		}
		return commands
	}
}

// newTargetRow compares a target with its peer, if it has one that finishes on that release.
func (b *bench) newTargetRow(target, release string) benchmarkRow {
	r := benchmarkRow{job: target, input: release, ownSide: b.newGenerateCommands(b.getDumpPath(release), target)}
	runtime, language, _ := strings.Cut(target, "-")
	peer := func() cdktfpeer.Job { return cdktfpeer.Job{Dump: b.getDumpFile(release), Runtime: "cdktn"} }
	switch {
	case runtime == "pulumi" && language != "schema" && release != aws:
		r.peerLabel, r.peerSide = "Pulumi "+language, b.newPulumiGeneratorSide(func() string { return b.getPulumiSchema(release) }, language)
		if release == google && language != "typescript" {
			r.minTimeRatio, r.minMemoryRatio = 20, 2
		}
	case target == "cdktf-typescript":
		r.peerLabel, r.peerSide = "provider-generator", func(out string) []*exec.Cmd { return newCommandList(peer().Generate(out)) }
	case runtime == "cdktf" && (release == smallProvider || release == kubernetes):
		r.peerLabel, r.peerSide = "jsii "+language, func(out string) []*exec.Cmd { return peer().ListPipelineCommands(b, out, language) }
		r.minTimeRatio, r.minMemoryRatio = 100, 10
	}
	if release == smallProvider {
		r.minTimeRatio, r.minMemoryRatio = 5, 0
	}
	return r
}

func (b *bench) listGenerationRows() (rows []benchmarkRow) {
	for _, release := range slices.Concat([]string{smallProvider, google, aws}, heldOutProviders) {
		for _, target := range schemagen.Targets() {
			rows = append(rows, b.newTargetRow(target, release))
		}
	}
	rows = append(rows, b.listCompiledTypeScriptRows()...)
	rows = append(rows, b.newTargetRow("cdktf-python", kubernetes), b.newTargetRow("cdktf-go", kubernetes))
	published := b.getCorpusPath("pulumi", "harness-0.6.0.json")
	for _, language := range pulumiLanguages {
		rows = append(rows, benchmarkRow{
			job: "pulumi-" + language, input: "harness", ownSide: b.newGenerateCommands(published, "pulumi-"+language, "--package-version", "0.6.0"),
			peerLabel: "Pulumi " + language, peerSide: b.newPulumiGeneratorSide(published, language), minTimeRatio: 10,
		})
	}
	for _, pair := range [][2]string{{"cdktf-typescript", aws}, {"cdktf-typescript", google}, {"pulumi-python", google}} {
		target, release := pair[0], pair[1]
		rows = append(rows, benchmarkRow{
			job: target + " from HCL", input: release, ownSide: b.newGenerateCommands(func() string { return b.getCanonicalSchema(release) }, target),
			peerLabel: target + " from the dump", peerSide: b.newGenerateCommands(b.getDumpPath(release), target), minTimeRatio: 0.5,
		})
	}
	withDocs := func(target string) side {
		return func(out string) []*exec.Cmd {
			return b.newGenerateCommands(b.getDumpPath(google), target, "--docs", harness.GetCorpusPath(b, "docs", google))(out)
		}
	}
	return append(rows,
		benchmarkRow{
			job: "three Pulumi SDKs with docs and examples", input: google, ownSide: withDocs("pulumi-python,pulumi-typescript,pulumi-go"),
			peerLabel: "Pulumi, without docs", peerSide: b.newPulumiGeneratorSide(func() string { return b.getPulumiSchema(google) }, pulumiLanguages...), minTimeRatio: 30,
		},
		benchmarkRow{job: "docs with --docs", input: google, ownSide: withDocs("docs")},
		benchmarkRow{
			job: "site with --docs", input: google, ownSide: withDocs("site"), minTimeRatio: 1.0 / 10, maxMegabytes: 300,
			peerLabel: "cp -r of the site", peerSide: func(out string) []*exec.Cmd {
				site := b.getOrBuildInput("site with docs", func(directory string) string {
					harness.ReadOutput(b, withDocs("site")(directory)[0])
					return directory
				})
				return newCommandList(harness.NewCommand("", "cp", "-r", site, out))
			},
		},
	)
}
