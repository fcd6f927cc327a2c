package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// listFirstUseRows time an SDK's cost to a program with one resource: loading it, or compiling against it.
func (b *bench) listFirstUseRows() []benchmarkRow {
	split := func() string { return b.getPulumiSchema(google) }
	ours := func(language string) lazyPath {
		return func() string { return b.getGeneratedSDK(split(), "pulumi-"+language) }
	}
	theirs := func(language string) lazyPath {
		return func() string {
			return b.getOrBuildInput("Pulumi's "+language, func(dir string) string {
				harness.Run(b, "", harness.BuildPeer(b, "pulumigen"), language, split(), dir)
				return dir
			})
		}
	}
	flat := func() string { return b.getGeneratedSDK(b.getDumpFile(google), "pulumi-python") }
	const useNetwork = "import pulumi_google as google; google.%sComputeNetwork; google.%[1]sComputeNetworkArgs(name='n')"
	inPython := func(job, around string, faster float64) benchmarkRow {
		return benchmarkRow{
			job: job, input: google, ownSide: b.newPythonSide(flat, fmt.Sprintf(around, fmt.Sprintf(useNetwork, ""))), minTimeRatio: faster,
			peerLabel: "Pulumi's SDK in modules", peerSide: b.newPythonSide(b.addMetadata(theirs("python")), fmt.Sprintf(around, fmt.Sprintf(useNetwork, "compute."))),
		}
	}
	const afterRuntime = "import pulumi, time; start = time.perf_counter(); %s; open('" + ownTimeFileName + "', 'w').write(str(time.perf_counter() - start))"
	afterImport := inPython("first use in Python, after import pulumi", afterRuntime, 10)
	afterImport.peerLabel += ", after import pulumi"
	theirDeclarations := b.compileDeclarations(theirs("typescript"))
	inGo := func(job, directory string, faster float64) benchmarkRow {
		return benchmarkRow{
			job: job, input: google, ownSide: b.newGoBuildSide(ours("go"), directory), minTimeRatio: faster,
			peerLabel: "Pulumi's Go SDK", peerSide: b.newGoBuildSide(theirs("go"), "compute"),
		}
	}
	return []benchmarkRow{
		inPython("first use in Python", "%s", 0),
		afterImport,
		{
			job: "tsc of one resource", input: google, ownSide: b.newTypeCheckSide(ours("typescript"), rootImportProgram), minTimeRatio: 1,
			peerLabel: "Pulumi's TypeScript SDK", peerSide: b.newTypeCheckSide(theirDeclarations, rootImportProgram),
		},
		{
			job: "tsc of a module import, above a program with no SDK", input: google, ownSide: b.newTypeCheckSide(ours("typescript"), moduleImportProgram), minTimeRatio: 3,
			peerLabel: "Pulumi's TypeScript SDK, with a module import", peerSide: b.newTypeCheckSide(theirDeclarations, moduleImportProgram),
			baseline: b.newTypeCheckSide(ours("typescript"), runtimeOnlyProgram),
		},
		inGo("cold go build of one resource", "compute", 2),
		inGo("cold go build of one resource from its own package", "compute/computenetwork", 10),
		{
			job: "synthesis of one resource in Python", input: aws, minTimeRatio: 5,
			ownSide:   b.newPythonSide(func() string { return b.getGeneratedSDK(b.getDumpFile(aws), "cdktf-python") }, fmt.Sprintf(bucketSynthesisProgram, "cdktf_provider_aws")),
			peerLabel: "the prebuilt package", peerSide: b.newPythonSide(b.installPrebuiltAWS, fmt.Sprintf(bucketSynthesisProgram, "cdktf_cdktf_provider_aws")),
		},
	}
}

const bucketSynthesisProgram = `import cdktf
from %s.provider import AwsProvider
from %[1]s.s3_bucket import S3Bucket
app = cdktf.App(outdir="out")
stack = cdktf.TerraformStack(app, "stack")
AwsProvider(stack, "aws")
S3Bucket(stack, "bucket", bucket="name")
app.synth()`

// newPythonSide runs a program once beforehand, which leaves the bytecode and caches of an installed package.
func (b *bench) newPythonSide(sdk lazyPath, program string) side {
	return func(out string) []*exec.Cmd {
		command := func() *exec.Cmd {
			c := harness.NewCommand(out, "python", "-c", program)
			c.Env = append(c.Env, "PYTHONDONTWRITEBYTECODE=", "PYTHONPATH="+sdk())
			return c
		}
		b.getOrBuildInput("warm "+sdk(), func(dir string) string { harness.ReadOutput(b, command()); return dir })
		return newCommandList(command())
	}
}

// addMetadata adds what an installer would, since Pulumi's SDK looks up its own version.
func (b *bench) addMetadata(sdk lazyPath) lazyPath {
	return func() string {
		harness.WriteFile(b, filepath.Join(sdk(), "pulumi_google-7.33.0.dist-info", "METADATA"), "Metadata-Version: 2.1\nName: pulumi_google\nVersion: 7.33.0\n")
		return sdk()
	}
}

func (b *bench) installPrebuiltAWS() string {
	return b.getOrBuildInput("prebuilt aws", func(dir string) string {
		harness.Run(b, dir, "python", "-m", "zipfile", "--extract", harness.DownloadWheel(b, "cdktf-cdktf-provider-aws", "21.22.0"), ".")
		return dir
	})
}

const (
	rootImportProgram   = `import * as google from "google"; export const link = new google.compute.ComputeNetwork("n").selfLink;`
	moduleImportProgram = `import * as compute from "google/compute"; export const link = new compute.ComputeNetwork("n").selfLink;`
	runtimeOnlyProgram  = `import * as pulumi from "@pulumi/pulumi"; declare const network: pulumi.CustomResource; export const link = network.id;`
)

// compileDeclarations returns the declaration files of an SDK that comes as sources.
func (b *bench) compileDeclarations(sdk lazyPath) lazyPath {
	return func() string {
		return b.getOrBuildInput("declarations of "+sdk(), func(directory string) string {
			sources := harness.Copy(b, sdk(), filepath.Join(harness.CreateNodeProject(b), "sdk"))
			harness.WriteFile(b, filepath.Join(sources, "tsconfig.json"), `{"compilerOptions": {"declaration": true, "module": "nodenext", "rootDir": "."}}`)
			harness.RunTSC(b, sources, "--noCheck", "--emitDeclarationOnly", "--outDir", directory)
			return directory
		})
	}
}

// newTypeCheckSide checks a program against an installed SDK.
func (b *bench) newTypeCheckSide(sdk lazyPath, program string) side {
	return func(string) []*exec.Cmd {
		app := b.getOrBuildInput("project with "+sdk(), func(string) string {
			app := filepath.Join(harness.CreateNodeProject(b), "app")
			harness.Copy(b, sdk(), filepath.Join(app, "node_modules", "google"))
			return app
		})
		harness.WriteFile(b, filepath.Join(app, "main.ts"), program)
		return newCommandList(newCompilerCommand(app, "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node", "main.ts"))
	}
}

const goNetworkProgram = `package main

import (
	compute "github.com/pulumi/pulumi-terraform-provider/sdks/go/google/v7/google/%s"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		_, err := compute.NewComputeNetwork(ctx, "n", nil)
		return err
	})
}
`

// newGoBuildSide builds a program that imports a directory of the SDK. It compiles the SDK afresh,
// by a flag that is new each time and has no effect. Pulumi's own library stays cached.
func (b *bench) newGoBuildSide(sdk lazyPath, directory string) side {
	return func(out string) []*exec.Cmd {
		harness.WriteFile(b, filepath.Join(out, "main.go"), fmt.Sprintf(goNetworkProgram, directory))
		workspace := harness.NewGoWorkspace(b, sdk())
		workspace.Go(b, sdk(), "build", "github.com/pulumi/pulumi/sdk/v3/go/pulumi", "github.com/pulumi/pulumi/sdk/v3/go/pulumi/config", "github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals")
		fresh := "-gcflags=github.com/pulumi/pulumi-terraform-provider/...=-D=" + strings.ReplaceAll(out, "/", "_")
		return newCommandList(workspace.Command(out, "go", "build", fresh, "main.go"))
	}
}
