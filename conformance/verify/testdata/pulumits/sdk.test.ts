import assert from "node:assert/strict";
import { before, test } from "node:test";

import * as widgets from "@example/widgets";
import { Gear } from "@example/widgets/parts";
import type * as inputs from "@example/widgets/types/input";
import * as corners from "@pulumi/corners";
import * as pulumi from "@pulumi/pulumi";
import * as random from "@pulumi/random";

import { answers, inputsOf, known, optionsOf, ready, secretValue, sent } from "./mocks";

before(() => ready);

test("a file loads when its class is first used", () => {
    const loaded = (): boolean => Object.keys(require.cache).some((file) => file.endsWith("shuffle.js"));
    assert.equal(loaded(), false);
    assert.equal(typeof random.Shuffle, "function");
    assert.equal(loaded(), true);
});

test("an ES module imports a class by name", async () => {
    const { Pet } = await import("@pulumi/random");
    assert.equal(Pet, random.Pet);
});

test("a Terraform resource keeps the plugin's token, and marks its secrets", async () => {
    answers.set("password", { result: "drawn" });
    const password = new random.Password("password", { length: 8, minLower: 0 });
    assert.equal(await known(password.result), "drawn");
    assert.equal(sent.get("password").type, "random:index/password:Password");
    assert.deepEqual(await inputsOf(password), { length: 8, minLower: 0 });
    assert.ok(optionsOf((opts) => new random.Password("other", { length: 1 }, opts)).additionalSecretOutputs?.includes("result"));
    assert.ok(random.Password.isInstance(password) && !random.Pet.isInstance(password) && !random.Pet.isInstance(null));
});

test("a required argument is checked by the compiler and again at run time", () => {
    // @ts-expect-error: length is required.
    assert.throws(() => new random.Password("short", {}), /required property 'length'/);
});

test("get sends the ID and the state", async () => {
    const found = widgets.Widget.get("found", "w-1", { serialNumber: "7" });
    assert.deepEqual(await inputsOf(found), { serialNumber: "7" });
    assert.equal(sent.get("found").id, "w-1");
});

test("options carry the version, aliases and replacement triggers, after the program's own", () => {
    const opts = optionsOf((opts) => new widgets.Widget("aliased", { name: "a" }, { ...opts, aliases: [{ name: "old" }] }));
    assert.deepEqual(opts.aliases, [{ name: "old" }, { type: "widgets:index:Gadget" }]);
    assert.deepEqual([opts.version, opts.replaceOnChanges], ["1.4.0", ["batch"]]);
    const served = optionsOf((opts) => new corners.Index("served", {}, opts));
    assert.deepEqual([served.version, served.pluginDownloadURL], ["2.1.0-rc.1", "https://example.com/plugins"]);
});

test("objects get their defaults, even when they arrive later", async () => {
    const finish: inputs.parts.FinishArgs = { coats: 0 };
    for (const [name, given] of Object.entries({ now: finish, later: Promise.resolve(finish), output: pulumi.output(finish) })) {
        const gear = new Gear(name, { teeth: widgets.parts.Teeth.Fine, finish: given });
        assert.deepEqual(await inputsOf(gear), { teeth: 32, finish: { coats: 0, colour: widgets.Colour.Red } });
    }
    process.env.CORNERS_ODD = "5";
    const { outer } = await inputsOf(new corners.Object("nested", { outer: { inner: {} }, toString: "given" }));
    assert.deepEqual(outer, { level: "a", inner: { label: 'a "b" */ \u2028', 'odd `name"': 5 } });
});

test("constants are sent, a zero stays a secret zero, and nothing comes from Object.prototype", async () => {
    const { kind, count, ...rest } = await inputsOf(new corners.Object("object", { count: 0 } as corners.ObjectArgs));
    assert.deepEqual([kind, secretValue(count), rest], ["object", 0, {}]);
});

test("a nested property that is named like a member of Object.prototype gets its default", async () => {
    const send = async (name: string, inherited: object) => (await inputsOf(new corners.Object(name, { inherited } as corners.ObjectArgs))).inherited;
    assert.deepEqual(await send("omitted", {}), { toString: "text", constructor: 3 });
    assert.deepEqual(await send("given", { toString: "", constructor: 0 }), { toString: "", constructor: 0 });
    assert.deepEqual(await send("instance", new (class {})()), { toString: "text", constructor: 3 });
});

test("a class and an enum can be named Object", () => {
    const value: corners.enums.Object = corners.enums.Object.A;
    const instance: corners._default.Object = new corners._default.Object(value);
    assert.ok(corners._default.Object.isInstance(instance));
});

test("a secret that is null is left out", async () => {
    assert.deepEqual(await inputsOf(new widgets.Widget("open", { name: "w", unlockCode: null as never })), { name: "w" });
});

test("a provider reads the environment, and sends all but strings as JSON", async () => {
    process.env.WIDGETS_URL = "https://factory.example.com";
    process.env.WIDGETS_TOKEN = "key";
    const provider = new widgets.Provider("provider");
    const { endpoint, retries, token } = await inputsOf(provider);
    assert.deepEqual([endpoint, retries, secretValue(token)], ["https://factory.example.com", "3", "key"]);
    assert.ok(widgets.Provider.isInstance(provider));
    assert.equal(secretValue((await inputsOf(new corners.Provider("hosts", { hosts: ["a"] }))).hosts), '["a"]');
});

test("configuration comes from the stack, then the environment, then the default", () => {
    assert.equal(corners.config.default_, true);
    process.env.CORNERS_DEFAULT = "false";
    // As in Pulumi's SDKs, a variable that is false does not override the default.
    assert.equal(corners.config.default_, true);
    pulumi.runtime.setAllConfig({ "corners:default": "false", "corners:odd-name": "a", "corners:inner": '{"label":"x"}' });
    assert.deepEqual([corners.config.default_, corners.config.odd_name, corners.config.inner], [false, "a", { label: "x" }]);
});

test("a function has a direct form and an output form", async () => {
    answers.set("widgets:index:getWidget", { name: "w", colour: "red" });
    assert.equal((await widgets.getWidget({ name: "w" })).colour, "red");
    assert.equal(await known(widgets.getWidgetOutput({ name: pulumi.output("later") }).colour), "red");
    assert.deepEqual(sent.get("widgets:index:getWidget"), { name: "later" });

    answers.set("corners:index:add", { result: 12 });
    assert.equal(await corners.add(undefined, 2), 12);
    assert.deepEqual(sent.get("corners:index:add"), { opts: 10, class: 2 });
});

test("a component is remote, and a method sends its resource", async () => {
    const line = new widgets.assembly.v1.Line("line", { stations: 2 });
    answers.set("widgets:assembly/v1:Line/inspect", { report: "fine" });
    assert.equal(await known(line.inspect({ thorough: true }).report), "fine");
    assert.equal(sent.get("line").custom, false);
    assert.deepEqual(Object.keys(sent.get("widgets:assembly/v1:Line/inspect")).sort(), ["__self__", "thorough"]);

    answers.set("corners:index:Object/size", { size: 4 });
    assert.equal(await known(new corners.Object("sized").size()), 4);
    assert.equal(sent.get("corners:index:Object/size").unit, undefined);
    answers.set("corners:index:Promise/count", { res: 3 });
    assert.equal(await new corners.Promise("counted").count(), 3);
});

test("a reference comes back as an instance of its class", async () => {
    const widget = new widgets.Widget("referred", { name: "w" });
    const held = await known(new Gear("holder", { teeth: 8, widget }).widget);
    assert.ok(held instanceof widgets.Widget);
    assert.equal(await known(held.name), "w");
});

test("a nested secret is marked, and an empty variable is unset", async () => {
    Object.assign(process.env, { CORNERS_REGION: "", CORNERS_DEFAULT_REGION: "north" });
    const login = { user: "u", password: "p" };
    const { logins, region } = await inputsOf(new corners.Account("account", { logins: [login] }));
    assert.deepEqual(secretValue(logins), [{ user: "u", password: "p" }]);
    assert.deepEqual([region, login.password], ["north", "p"]);
    assert.deepEqual((await inputsOf(new corners.Account("public", { logins: [{ user: "u" }] }))).logins, [{ user: "u" }]);
});

test("a result is secret when it contains a secret", async () => {
    for (const login of [{ user: "u" }, { user: "u", password: "p" }]) {
        answers.set("corners:index:getLogin", { login });
        const result = corners.getLoginOutput();
        assert.deepEqual([await known(result), await pulumi.isSecret(result)], [{ login }, "password" in login]);
    }
});
