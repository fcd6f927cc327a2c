import * as pulumi from "@pulumi/pulumi";
import { Till } from "./till";

export class Basket extends pulumi.ComponentResource {
    static readonly till = Till;
}
