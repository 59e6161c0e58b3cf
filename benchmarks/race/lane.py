"""One contender, client and worker together, in a process of its own that runs heats on request."""

import asyncio
import multiprocessing
import os
import time
from dataclasses import dataclass, field
from importlib import import_module

from benchmarks.race.scene import SHOP, TOOL_SECONDS
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import connect
from deskhand.settings import Settings

NO_TELEMETRY = {"OPENAI_AGENTS_DISABLE_TRACING": "1", "LANGSMITH_TRACING": "false"}


@dataclass(frozen=True)
class Heat:
    text: str
    requests: int
    at_once: int = 1
    is_slow: bool = False


@dataclass
class Times:
    seconds: float = 0
    latencies: list[float] = field(default_factory=list)
    history_bytes: list[int] = field(default_factory=list)
    history_events: list[int] = field(default_factory=list)
    tool_calls: int = 0


class Lane:
    def __init__(self, name, addresses, model_url):
        processes = multiprocessing.get_context("spawn")
        self.name = name
        self._pipe, theirs = processes.Pipe()
        self.process = processes.Process(target=_main, args=(name, addresses, model_url, theirs))
        self.process.start()
        theirs.close()

    async def run(self, heat):
        self._pipe.send(heat)
        return await asyncio.to_thread(self._pipe.recv)

    def close(self):
        self.process.kill()
        self.process.join()


def _main(*arguments):
    os.environ.update(NO_TELEMETRY)
    asyncio.run(_serve(*arguments))


async def _serve(name, addresses, model_url, pipe):
    settings = Settings(model="mock", OPENAI_BASE_URL=model_url)
    async with connect(settings, Registry(settings).with_tools(SHOP.slowed), addresses) as client:
        SHOP.client, SHOP.model_url = client, model_url
        async with import_module(f"benchmarks.race.contenders.{name}").entered(SHOP) as ask:
            while heat := await asyncio.to_thread(pipe.recv):
                pipe.send(await _run(heat, ask))


async def _run(heat, ask):
    SHOP.delays, SHOP.calls = TOOL_SECONDS if heat.is_slow else {}, 0
    times, turns, workflows = Times(), iter(range(heat.requests)), []

    async def customer():
        for _ in turns:
            asked = time.perf_counter()
            workflow_id = await ask(heat.text)
            times.latencies.append(time.perf_counter() - asked)
            if workflow_id:
                workflows.append(SHOP.client.temporal.get_workflow_handle(workflow_id))
                if heat.at_once == 1:  # its last task must not slow the next request
                    await _closed(workflows[-1])

    began = time.perf_counter()
    await asyncio.gather(*(customer() for _ in range(heat.at_once)))
    await asyncio.gather(*map(_closed, workflows[-heat.at_once :]))
    times.seconds, times.tool_calls = time.perf_counter() - began, SHOP.calls
    for workflow in workflows if heat.at_once == 1 else ():
        events = (await workflow.fetch_history()).events
        times.history_bytes.append(sum(event.ByteSize() for event in events))
        times.history_events.append(len(events))
    return times


async def _closed(workflow):
    await workflow.result()
