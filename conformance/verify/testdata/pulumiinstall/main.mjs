import { Network } from "@pulumi/cloud/compute";
import * as pulumi from "@pulumi/pulumi";

await pulumi.runtime.setMocks({
    newResource({ type }) {
        console.log(type);
        return { id: "id", state: {} };
    },
    call: () => ({}),
});
new Network("main", { cidr: "10.0.0.0/16" });
