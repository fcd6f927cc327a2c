import asyncio

import pulumi
from pulumi.runtime import mocks
from pulumi_cloud import compute


class Engine(mocks.Mocks):
    def new_resource(self, args):
        print(args.typ)
        return "id", {}

    def call(self, args):
        return {}, []


asyncio.set_event_loop(asyncio.new_event_loop())
pulumi.runtime.set_mocks(Engine())
pulumi.runtime.test(lambda: compute.Network("main", cidr="10.0.0.0/16").urn)()
