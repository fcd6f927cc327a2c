import asyncio
import os

import pulumi_app as app
import pulumi_base as base
from pulumi.runtime import settings, stack


def program() -> None:
    login = base.auth.LoginArgs(password="secret-1")
    app.Site("site", key=base.auth.Key("key"), level=base.auth.Level.HIGH, login=login, unused={"max_size": 3})


async def main() -> None:
    address = os.environ["PULUMI_MONITOR"]
    settings.configure(settings.Settings(project="project", stack="stack", monitor=address, engine=address, dry_run=False))
    await settings._load_monitor_feature_support()
    await stack.run_in_stack(program)


asyncio.run(main())
