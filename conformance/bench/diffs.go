package main

import (
	"os/exec"
	"slices"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/conformance/internal/harness"
)

func (b *bench) newSchemadiffSide(older, newer lazyPath, flags ...string) side {
	return func(out string) []*exec.Cmd {
		return newCommandList(harness.NewCommand("", harness.BuildSchemadiff(b), append([]string{older(), newer(), "--output", out + "/changes"}, flags...)...))
	}
}

func (b *bench) listDiffRows() (rows []benchmarkRow) {
	for _, pair := range []struct{ label, old, new string }{{"random 3.1.0 to 3.9.0", "random-3.1.0", smallProvider}, {"azurerm 3.62.1 to 4.74.0", "azurerm-3.62.1", azurerm}} {
		older, newer := b.getDumpPath(pair.old), b.getDumpPath(pair.new)
		for _, format := range changelog.Formats() {
			flags, targets := []string{"--format", format}, []string(nil)
			if format == "files" || format == "patch" {
				flags, targets = append(flags, "--target", "pulumi-python"), []string{"pulumi-python"}
			}
			command := benchmarkRow{job: "schemadiff " + format, input: pair.label, ownSide: b.newSchemadiffSide(older, newer, flags...)}
			rows = append(rows, b.newAPIRow(command, "diff", func() []string { return append([]string{older(), newer(), format}, targets...) }))
		}
		rows = append(rows, benchmarkRow{job: "schemadiff --style hashicorp", input: pair.label, ownSide: b.newSchemadiffSide(older, newer, "--style", "hashicorp")})
	}
	for _, older := range []string{"aws-6.24.0", "aws-5.100.0"} {
		rows = append(rows, benchmarkRow{job: "schemadiff markdown", input: older + " to " + aws, ownSide: b.newSchemadiffSide(b.getDumpPath(older), b.getDumpPath(aws))})
	}
	rows = slices.Concat(rows, b.listDecodingRows("aws bridge schema", b.getCorpusPath("bridge", "aws-6.46.0.json")),
		b.listDecodingRows("google in modules", b.getCorpusPath("pulumi", google+"-split-into-modules.json")))
	tarball := func(version string) lazyPath {
		return func() string { return harness.DownloadNPMTarball(b, "@cdktf/provider-aws", version) }
	}
	older, newer := tarball("21.21.0"), tarball("21.22.0")
	const unpackAndCompare = `mkdir a b && tar -xzf "$1" -C a && tar -xzf "$2" -C b && { diff -ruN a b >changes; [ $? = 1 ]; }`
	return append(rows,
		benchmarkRow{
			job: "schemadiff of packages", input: "@cdktf/provider-aws 21.21.0 to 21.22.0", ownSide: b.newSchemadiffSide(older, newer), minTimeRatio: 2,
			peerLabel: "tar, then diff -ruN",
			peerSide: func(out string) []*exec.Cmd {
				return newCommandList(harness.NewCommand(out, "sh", "-c", unpackAndCompare, "sh", older(), newer()))
			},
		},
	)
}

// listDecodingRows compare a Pulumi schema with a copy that has 500 edits, beside the least that another differ must do.
func (b *bench) listDecodingRows(label string, schema lazyPath) []benchmarkRow {
	edited := func() string { return b.getDerivedInput("edit", schema(), "edited.json") }
	newRow := func(input string, older lazyPath, faster float64) benchmarkRow {
		return benchmarkRow{
			job: "schemadiff markdown", input: label + input, ownSide: b.newSchemadiffSide(older, edited), minTimeRatio: faster, minMemoryRatio: 1,
			peerLabel: "decoding both with encoding/json",
			peerSide: func(string) []*exec.Cmd {
				return newCommandList(harness.NewCommand("", harness.BuildPeer(b, "pulumigen"), "decode", older(), edited()))
			},
		}
	}
	return []benchmarkRow{
		newRow(", 500 edits, one formatter", func() string { return getUneditedPath(edited()) }, 4),
		newRow(", 500 edits, reformatted", schema, 2),
	}
}

// listScaleRows check that ten times the input costs at most twelve times as much.
func (b *bench) listScaleRows() (rows []benchmarkRow) {
	const input, growth = "ten times aws", 1.0 / 12
	tenfold := func(release string) lazyPath {
		return func() string { return b.getDerivedInput("multiply", b.getDumpFile(release), release+".json") }
	}
	for _, target := range []string{"cdktf-typescript", "pulumi-python"} {
		rows = append(rows, benchmarkRow{
			job: target, input: input, ownSide: b.newGenerateCommands(tenfold(aws), target),
			peerLabel: target + " on aws", peerSide: b.newGenerateCommands(b.getDumpPath(aws), target), minTimeRatio: growth, minMemoryRatio: growth,
		})
	}
	return append(rows, benchmarkRow{
		job: "schemadiff markdown", input: input, ownSide: b.newSchemadiffSide(tenfold("aws-5.100.0"), tenfold(aws)),
		peerLabel: "schemadiff on aws", peerSide: b.newSchemadiffSide(b.getDumpPath("aws-5.100.0"), b.getDumpPath(aws)), minTimeRatio: growth, minMemoryRatio: growth,
	})
}
