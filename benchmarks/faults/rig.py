"""Real servers and worker processes in a home of their own, to be killed at will."""

import asyncio
import os
import sys
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from deskhand.ops.embedded.daemons import Daemon
from deskhand.ops.embedded.services import WORKER_READY, Services
from deskhand.settings import Settings
from tests.support import ROOT
from tests.support.home import kill
from tests.support.ports import give_private_ports

CONNECTORS = Path(__file__).with_name("connectors.yaml")
WORKERS = ("worker-1", "worker-2")
VICTIMS = (*WORKERS, "temporal", "postgres")


class Rig:
    def __init__(self, home, outside_url, policy=None, shop=None, post=None):
        """With no live `shop`, Deskhand holds the orders, and the bank pays for them."""
        keys = shop.admin.environment if shop else {}
        self.settings = Settings(home=home, policy=policy, **(keys or {"connectors": CONNECTORS}))
        self.kills = Counter()
        self.diary = []
        self._backend = keys or {"DESKHAND_CONNECTORS": str(CONNECTORS)}
        self._mail = post.environment if post else {}
        self._outside_url = outside_url
        self._services = Services(self.settings, ROOT / "worker.py")
        self._daemons = {name: Daemon(name, home) for name in VICTIMS}

    async def __aenter__(self):
        give_private_ports(self.settings.home)
        self.addresses = await asyncio.to_thread(self._services.start, "none")
        return self

    async def __aexit__(self, *failure):
        for name in WORKERS:
            await self.kill(name)
        await asyncio.to_thread(self._services.stop)

    def log_of(self, name):
        return self._daemons[name].log.read_text("utf-8", errors="replace")

    def worker_on(self, port):
        for name in WORKERS:
            if any(
                c.laddr.port == port for c in self._daemons[name].process().net_connections("tcp")
            ):
                return name
        raise LookupError(f"No worker is calling from port {port}")

    async def kill(self, name):
        if process := self._daemons[name].process():
            await asyncio.to_thread(kill, process.pid)

    async def crash(self, name, seconds):
        self.kills[name.partition("-")[0]] += 1
        self.diary.append((datetime.now(UTC), "kill", f"{name}: killed"))
        await self.kill(name)
        await asyncio.sleep(seconds)
        await self.start(name)

    async def start(self, name):
        if name in WORKERS:
            await asyncio.to_thread(self._start_worker, self._daemons[name])
        else:
            restarted = await asyncio.to_thread(self._services.start, "none")
            assert restarted == self.addresses, "another program took a port meanwhile"

    def _start_worker(self, worker):
        variables = {
            "DESKHAND_HOME": str(self.settings.home),
            "TEMPORAL_ADDRESS": self.addresses.temporal,
            "DATABASE_URL": self.addresses.database_url,
            "DESKHAND_POLICY": str(self.settings.policy or ""),
            "OUTSIDE_URL": self._outside_url,
            "OPENAI_BASE_URL": f"{self._outside_url}/v1",
            "DESKHAND_MODEL": "unreliable",
            "DESKHAND_MODEL_TIMEOUT": "2",
            "DESKHAND_MODEL_COOLDOWN": "1",
            **self._backend,
            **self._mail,
        }
        command, env = [sys.executable, ROOT / "worker.py"], os.environ | variables
        worker.start(command, ready_words=WORKER_READY, env=env, cwd=self.settings.home)
        worker.wait_until(worker.has_spoken)
