package verify_test

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/tsapi"
)

// runNPM runs the pinned npm 12, offline and with scripts disabled.
func runNPM(t *testing.T, directory string, arguments ...string) string {
	npm := harness.GetToolPath("node", "node_modules", "npm", "bin", "npm-cli.js")
	return strings.TrimSpace(harness.Run(t, directory, "node", append([]string{npm, "--ignore-scripts", "--offline", "--silent"}, arguments...)...))
}

// The runtimes come from the enclosing project, so each package is installed without its dependencies.
func TestTypeScriptPackagesWorkAsGenerated(t *testing.T) {
	const program = `
		import * as cdktf from "cdktf";
		import * as bindings from "cdktf-provider-cloud";
		import { StorageBucket } from "cdktf-provider-cloud/lib/storage-bucket";
		import * as cloud from "@pulumi/cloud";
		import { Network } from "@pulumi/cloud/compute";
		import type * as inputs from "@pulumi/cloud/types/input";
		import { Network as NetworkOfFile } from "@pulumi/cloud/compute/network";

		declare module "@pulumi/cloud/compute/network" { interface Network { mixin?: string } }
		const mixin = (network: Network | cloud.compute.Network | NetworkOfFile) => network.mixin;
		const rule: inputs.storage.BucketLifecycleRule = { ageDays: 1 };
		const bucket = new StorageBucket(new cdktf.TerraformStack(cdktf.Testing.app(), "s"), "b", { name: "logs" });
		console.log(cloud.compute.Network === Network, bindings.storageBucket.StorageBucket === StorageBucket, bucket.nameInput, rule.ageDays);`
	prepare := map[string]func(t *testing.T, sdk string) string{
		"directory": func(_ *testing.T, sdk string) string { return sdk },
		"tarball":   func(t *testing.T, sdk string) string { return filepath.Join(sdk, runNPM(t, sdk, "pack")) },
		"bin": func(t *testing.T, sdk string) string {
			harness.RunTSC(t, sdk)
			manifest, err := os.ReadFile(filepath.Join(sdk, "package.json"))
			harness.Must(t, err)
			bin := filepath.Join(sdk, "bin")
			harness.WriteFile(t, filepath.Join(bin, "package.json"), string(manifest))
			return filepath.Join(bin, runNPM(t, bin, "pack"))
		},
	}
	for method, prepareSource := range prepare {
		t.Run(method, func(t *testing.T) {
			app := filepath.Join(harness.CreateNodeProject(t), "app")
			harness.WriteFile(t, filepath.Join(app, "package.json"), `{"private": true}`)
			arguments := []string{"install", "--omit=dev", "--legacy-peer-deps", "--no-audit"}
			for _, target := range []string{"pulumi-typescript", "cdktf-typescript"} {
				sdk := harness.Copy(t, harness.GetGoldenPath("cloud", target), filepath.Join(app, "..", target))
				runNPM(t, sdk, "pkg", "delete", "dependencies")
				arguments = append(arguments, prepareSource(t, sdk))
			}
			runNPM(t, app, arguments...)
			harness.WriteFile(t, filepath.Join(app, "main.mts"), program)
			harness.RunTSC(t, app, "--strict", "--skipLibCheck", "--module", "nodenext", "main.mts")
			if actual := harness.Run(t, app, "node", "main.mjs"); actual != "true true logs 1\n" {
				t.Errorf("the program printed %q", actual)
			}
		})
	}
}

func TestOverlaysAreExported(t *testing.T) {
	overlays := filepath.Join("testdata", "overlays")
	generate := func(target, output string) string {
		return harness.Generate(t, filepath.Join(overlays, "schema.yaml"), target, output, "--overlays", overlays)
	}
	app := harness.CreateNodeProject(t)
	harness.RunTSC(t, generate("pulumi-typescript", app), "--noEmit")
	harness.WriteFile(t, filepath.Join(app, "main.ts"), `import * as shop from "./pulumi-typescript/dist";
		console.log(shop.Basket.till === shop.Till, shop.extras.rate);`)
	harness.RunTSC(t, app, "--strict", "--skipLibCheck", "--module", "nodenext", "--noEmit", "main.ts")
	if actual := harness.Run(t, app, "node", "-p", `const shop = require("./pulumi-typescript"); [shop.Basket.till === shop.Till, shop.extras.rate].join()`); actual != "true,2\n" {
		t.Errorf("TypeScript printed %q", actual)
	}
	const program = "import pulumi_shop as shop; print(shop.Basket.till is shop.Till, shop.extras.RATE)"
	if actual := harness.Run(t, generate("pulumi-python", t.TempDir()), "python", "-c", program); actual != "True 2\n" {
		t.Errorf("Python printed %q", actual)
	}
	output, err := harness.NewCommand("", harness.BuildSchemagen(t), "generate", filepath.Join(overlays, "schema.yaml"), "--target", "pulumi-python", "--out", t.TempDir()).CombinedOutput()
	if err != nil || !strings.Contains(string(output), "warning: shop:index:Basket is an overlay") {
		t.Errorf("without the overlay, generate gave %v: %s", err, output)
	}
}

func TestEmittedDeclarationsEqualTheCompilers(t *testing.T) {
	for _, c := range []struct{ schema, target, sources, compiled string }{
		{"widgets", "pulumi-typescript", ".", "dist"}, {"awkward", "pulumi-typescript", ".", "dist"}, {"awkward", "cdktf-typescript", "src", "lib"},
	} {
		sdk := harness.Copy(t, harness.GetGoldenPath(c.schema, c.target), t.TempDir())
		actual := tsapi.ReadDeclarations(t, filepath.Join(sdk, c.compiled))
		harness.Must(t, os.RemoveAll(filepath.Join(sdk, c.compiled)))
		expected := tsapi.ReadSources(t, filepath.Join(sdk, c.sources))
		if c.target == "pulumi-typescript" {
			expected, actual = groupByModule(expected), groupByModule(actual)
		}
		if difference := cmp.Diff(expected, actual); difference != "" || len(actual) == 0 {
			t.Errorf("%s of %s differs (-tsc +ours):\n%s", c.target, c.schema, difference)
		}
	}
}

// groupByModule keeps the names that each file exports. It moves their signatures to the file's directory,
// since our index.d.ts holds the declarations that the compiler leaves in the members' files.
func groupByModule(api tsapi.API) tsapi.API {
	grouped := tsapi.API{}
	for key, signature := range api {
		file, name, _ := strings.Cut(key, ":")
		if !strings.Contains(file, "/") || strings.HasPrefix(file, "types/") {
			grouped[key] = signature
			continue
		}
		topLevelName, _, _ := strings.Cut(name, ".")
		grouped[file+":"+topLevelName] = "exported"
		if signature != "exported" && !strings.Contains("\n"+signature, "\n: "+name) {
			grouped[path.Dir(file)+"/:"+name] = signature
		}
	}
	return grouped
}
