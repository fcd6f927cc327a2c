import * as pulumi from "@pulumi/pulumi";
import { MockMonitor } from "@pulumi/pulumi/runtime/mocks";

/** What the engine was sent, by resource name or function token. */
export const sent = new Map<string, any>();

/** What the provider answers, by resource name or function token. */
export const answers = new Map<string, Record<string, unknown>>();

export const ready = pulumi.runtime.setMocks({
    newResource({ name, type, id, inputs, custom }) {
        sent.set(name, { type, id, inputs, custom });
        return { id: id || `${name}-id`, state: { ...inputs, ...answers.get(name) } };
    },
    call({ token, inputs }) {
        sent.set(token, inputs);
        return answers.get(token) ?? {};
    },
});

// The mock monitor has no methods, so they are answered as functions are.
Object.assign(MockMonitor.prototype, {
    call(this: MockMonitor, request: unknown, done: (error: unknown, response: unknown) => void) {
        void this.invoke(request, (error, response) => done(error, Object.assign(response, { getReturndependenciesMap() {} })));
    },
});

export function known<T>(output: pulumi.OutputInstance<T>): Promise<T> {
    return new Promise((resolve) => output.apply(resolve));
}

/** Returns the inputs of a resource once the engine has them. */
export async function inputsOf(resource: pulumi.Resource): Promise<any> {
    return sent.get((await known(resource.urn)).split("::").pop()!).inputs;
}

/** Returns the value inside a secret as it goes on the wire, and undefined for anything else. */
export function secretValue(wire: any): unknown {
    return wire?.[pulumi.runtime.specialSigKey] === pulumi.runtime.specialSecretSig ? wire.value : undefined;
}

/** Returns the options that a class gives to its base. */
export function optionsOf(create: (opts: pulumi.ResourceOptions) => void): pulumi.CustomResourceOptions {
    let seen = {};
    create({ transformations: [({ opts }) => void (seen = opts)] });
    return seen;
}
