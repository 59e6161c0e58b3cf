"""A shop's workers and API processes, each of the last release or of this code."""

import asyncio
import json
import os
import subprocess
import sys

from deskhand.db.upgrading import WAITING
from deskhand.ops.embedded.daemons import Daemon
from deskhand.ops.embedded.services import WORKER_READY
from tests.support import ROOT
from tests.support.ports import private_port

SECRET = "both releases read their tokens with this secret"
APIS = ("api-1", "api-2")
STRAY = "stray-api"  # it is idle and forgotten, so it outlives the upgrade

# Run by the release, so that the orders are stored as it stored them.
_PLACE_ORDERS = """
import asyncio, json, os, sys
from deskhand.db.connection import open_pool
from deskhand.packs.store.demo.orders import DemoOrder, place
from deskhand.registry import Registry
from deskhand.settings import Settings

async def main():
    pool = await open_pool(os.environ["DATABASE_URL"], size=1, statement_cache=100)
    ctx = Registry(Settings())["store"].context(pool)
    for order in json.load(sys.stdin):
        await place(ctx, DemoOrder(**order))

asyncio.run(main())
"""


class Fleet:
    def __init__(self, rig, release, outside_url):
        self.release = release
        self._ports = {name: private_port() for name in (*APIS, STRAY)}
        self._home = rig.settings.home
        self._daemons = {}
        self._variables = {
            "DESKHAND_HOME": str(self._home),
            "TEMPORAL_ADDRESS": rig.addresses.temporal,
            "DATABASE_URL": rig.addresses.database_url,
            "DESKHAND_TOKEN_SECRET": SECRET,
            # The shop's file is the one that it wrote for the release.
            "DESKHAND_CONNECTORS": str(release / "benchmarks/faults/connectors.yaml"),
            "OUTSIDE_URL": outside_url,
        }

    async def __aenter__(self):
        return self

    async def __aexit__(self, *failure):
        for daemon in self._daemons.values():
            await asyncio.to_thread(daemon.kill)

    def url_of(self, name):
        return f"http://127.0.0.1:{self._ports[name]}"

    async def open_shop(self, orders):
        await self._run(self.release / "starter.py", "up", "--demo", "--no-worker")
        await self._run("-c", _PLACE_ORDERS, input=json.dumps(orders).encode())

    async def start(self, name, code):
        """Returns when the process says that it is at work, or that it waits for its turn."""
        port = self._ports.get(name)
        command = ["serve", "--port", str(port)] if port else ["worker"]
        log = f"{'old' if code == self.release else 'new'}-{name}"
        daemon = self._daemons[name] = Daemon(log, self._home)
        daemon.start(
            [sys.executable, code / "starter.py", *command],
            ready_words="Serving at" if port else WORKER_READY,
            **self._as_in(code),
        )
        await asyncio.to_thread(
            daemon.wait_until, lambda: daemon.has_spoken() or WAITING in daemon.output()
        )

    async def replace(self, name):
        await asyncio.to_thread(self._daemons[name].stop)
        await self.start(name, ROOT)

    async def until_at_work(self, name):
        daemon = self._daemons[name]
        await asyncio.to_thread(daemon.wait_until, daemon.has_spoken)

    async def _run(self, *arguments, **options):
        command, options = [sys.executable, *arguments], options | self._as_in(self.release)
        done = await asyncio.to_thread(subprocess.run, command, capture_output=True, **options)
        assert done.returncode == 0, done.stderr.decode()

    def _as_in(self, code):
        return {"env": os.environ | self._variables | {"PYTHONPATH": str(code)}, "cwd": self._home}
