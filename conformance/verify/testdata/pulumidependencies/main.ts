import * as base from "@example/base";
import * as app from "@pulumi/app";
import * as pulumi from "@pulumi/pulumi";

async function program(): Promise<void> {
    new app.Site("site", { key: new base.auth.Key("key"), level: base.auth.Level.High, login: { password: "secret-1" }, unused: { maxSize: 3 } });
}

// The declarations omit the two functions with which Pulumi's host starts a program.
const host = pulumi.runtime as unknown as Record<string, (program?: unknown) => Promise<void>>;
void host.awaitFeatureSupport().then(() => host.runInPulumiStack(program));
