package examples

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// installSDK builds a TypeScript SDK into a new project, and compiles the programs there.
func installSDK(t harness.T, sdk string, programs []string) (dir string) {
	dir = filepath.Join(harness.CreateNodeProject(t), "app")
	harness.RunTSC(t, harness.Copy(t, sdk, filepath.Join(dir, "node_modules", readNPMName(t, sdk))))
	writePrograms(t, dir, "ts", programs)
	harness.WriteFile(t, filepath.Join(dir, "tsconfig.json"),
		`{"include": ["*.ts"], "compilerOptions": {"skipLibCheck": true, "target": "ES2022", "module": "nodenext", "types": ["node"]}}`)
	harness.RunTSC(t, dir)
	return dir
}

// SynthesizeStacks runs CDKTF programs in TypeScript, and returns the directory of each one's configuration.
func SynthesizeStacks(t harness.T, sdk string, programs []string, asHCL bool) (directories []string) {
	dir := installSDK(t, sdk, programs)
	harness.Run(t, dir, "node", "--eval", fmt.Sprintf(`for (let i = 0; i < %d; i++) {
		process.env.SYNTH_HCL_OUTPUT = %q;
		const app = new (require("cdktf").App)({ outdir: "out" + i });
		new (require("./example" + i).ExampleStack)(app, "example");
		app.synth();
	}`, len(programs), map[bool]string{true: "true"}[asHCL]))
	for i := range programs {
		directories = append(directories, filepath.Join(dir, fmt.Sprint("out", i), "stacks", "example"))
	}
	return directories
}

// CollectExports runs Pulumi programs against mocks that return each resource's inputs, and returns what each exports.
func CollectExports(t harness.T, target, sdk string, programs []string) []map[string]any {
	var run func(i int) string
	switch target {
	case "pulumi-typescript":
		dir := installSDK(t, sdk, programs)
		run = func(i int) string {
			return harness.Run(t, dir, "node", "--eval", nodeMocks, fmt.Sprint("./example", i))
		}
	case "pulumi-python":
		dir := t.TempDir()
		writePrograms(t, dir, "py", programs)
		run = func(i int) string {
			return harness.Run(t, sdk, "python", "-c", pythonMocks, filepath.Join(dir, fmt.Sprintf("example%d.py", i)))
		}
	default:
		binary := buildGo(t, sdk, programs)
		run = func(i int) string { return harness.Run(t, sdk, binary, strconv.Itoa(i)) }
	}
	exports := make([]map[string]any, len(programs))
	for i := range programs {
		harness.Must(t, json.Unmarshal([]byte(run(i)), &exports[i]))
	}
	return exports
}

// buildGo links all programs into one binary, whose argument is the index of the program to run.
func buildGo(t harness.T, sdk string, programs []string) (binary string) {
	dir := t.TempDir()
	var imports, cases string
	for i, program := range programs {
		name := fmt.Sprint("example", i)
		source := strings.NewReplacer("package main", "package "+name, "func main() {\n\tpulumi.Run(", "func Main(run func(pulumi.RunFunc)) {\n\trun(").Replace(program)
		harness.WriteFile(t, filepath.Join(dir, name, "main.go"), source)
		imports += fmt.Sprintf("import \"example.com/programs/%s\"\n", name)
		cases += fmt.Sprintf("case \"%d\":\n%s.Main(run)\n", i, name)
	}
	harness.WriteFile(t, filepath.Join(dir, "go.mod"), "module example.com/programs\n\ngo 1.27\n")
	harness.WriteFile(t, filepath.Join(dir, "main.go"), "package main\nimport \"os\"\n"+imports+"func main() {\nswitch os.Args[1] {\n"+cases+"}\n}")
	harness.WriteFile(t, filepath.Join(dir, "mocks.go"), goMocks)
	harness.NewGoWorkspace(t, sdk, dir).Go(t, dir, "build", "-ldflags=-w", "-o", "programs")
	return filepath.Join(dir, "programs")
}

const nodeMocks = `const pulumi = require("@pulumi/pulumi");
pulumi.runtime.setMocks({ newResource: r => ({ id: r.name, state: r.inputs }), call: f => f.inputs })
	.then(() => pulumi.output({ ...require(process.argv[1]) }).apply(all => console.log(JSON.stringify(all))));`

const pythonMocks = `import asyncio, json, sys, pulumi
class Mocks(pulumi.runtime.Mocks):
    def new_resource(self, args): return args.name, args.inputs
    def call(self, args): return args.args, []
asyncio.set_event_loop(asyncio.new_event_loop())
pulumi.runtime.set_mocks(Mocks())
exports = {}
pulumi.export = exports.__setitem__
@pulumi.runtime.test
def run():
    exec(compile(open(sys.argv[1], encoding="utf-8").read(), sys.argv[1], "exec"), {})
    return pulumi.Output.from_input(exports).apply(lambda all: print(json.dumps(all)))
run()`

const goMocks = `package main

import (
	"encoding/json"
	"os"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

type mocks struct{}

func (mocks) NewResource(r pulumi.MockResourceArgs) (string, resource.PropertyMap, error) { return r.Name, r.Inputs, nil }
func (mocks) Call(f pulumi.MockCallArgs) (resource.PropertyMap, error)                    { return f.Args, nil }

func run(program pulumi.RunFunc) {
	done := make(chan error)
	err := pulumi.RunErr(func(ctx *pulumi.Context) error {
		if err := program(ctx); err != nil {
			return err
		}
		pulumi.Map(ctx.GetCurrentExportMap()).ToMapOutput().ApplyT(func(all map[string]any) bool {
			done <- json.NewEncoder(os.Stdout).Encode(all)
			return true
		})
		return <-done
	}, pulumi.WithMocks("project", "stack", mocks{}))
	if err != nil {
		panic(err)
	}
}`
