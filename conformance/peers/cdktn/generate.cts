// Runs the official generator on a dump: node generate.cts DUMP OUT RUNTIME [VERSION]
// It writes TypeScript to OUT/providers/NAME.

const fs: typeof import("node:fs") = require("node:fs");
const official: typeof import("@cdktn/provider-generator") = require("@cdktn/provider-generator");

type Section = Record<string, unknown>;

const [dump, out, runtime, version] = process.argv.slice(2);

/** The generator knows only CDK Terrain. Without that fork's additions, its output is valid on cdktf. */
function withoutAdditions(key: string, value: Section): unknown {
  const isFunctions = key === "functions" && Object.values(value).every((f) => (f as Section | null)?.return_type);
  return key === "ephemeral_resource_schemas" || isFunctions || (key === "write_only" && typeof value === "boolean") ? undefined : value;
}

async function main(): Promise<void> {
  const schema = JSON.parse(fs.readFileSync(dump, "utf8"), runtime === "cdktf" ? withoutAdditions : undefined);
  if (version) {
    schema.provider_versions = Object.fromEntries(Object.keys(schema.provider_schemas).map((address) => [address, version]));
  }
  await official.generateProviderBindingsFromSchema(out, schema);
  for (const path of runtime === "cdktf" ? fs.globSync(`${out}/**/*.ts`) : []) {
    fs.writeFileSync(path, fs.readFileSync(path, "utf8").replaceAll("cdktn", "cdktf"));
  }
}

void main();
