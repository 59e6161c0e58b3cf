"""A shop on the real servers, with a database and a task queue of its own."""

import contextlib
import functools
import uuid
from dataclasses import dataclass, replace
from pathlib import Path

import asyncpg

import worker
from deskhand.core.actions import Decision
from deskhand.core.events import Replied
from deskhand.core.plans.plan import Plan
from deskhand.db import event_log
from deskhand.desk.approvals import Staff
from deskhand.packs.loading.registry import Registry
from deskhand.packs.store.backends.platforms import platform_for
from deskhand.runtime.client import Addresses, Client, compose, connect
from deskhand.settings import Settings
from tests.support import PAYING_AT_ONCE, eventually
from tests.support.history import activities_in
from tests.support.tuning import tune_postgres


@dataclass
class Shop:
    client: Client
    pack: str

    @property
    def db(self):
        return self.client.pool

    def message(self, content, customer="c1001", **options):
        content = content if isinstance(content, str) else Plan.parse({"steps": content})
        return compose(
            self.client.registry, content, pack=self.pack, customer_id=customer, **options
        )

    async def send(self, content, conversation=None, request_id=None, **options):
        return await self.client.submit(self.message(content, **options), conversation, request_id)

    async def ask(self, content, **options):
        """A message, or a list of steps."""
        return await self.client.reply_to(await self.send(content, **options))

    async def call(self, tool, customer="c1001", **args):
        view = await self.ask([{"id": "only", "tool": tool, "args": args}], customer=customer)
        return view.steps[0].result, view

    @property
    def staff(self):
        return Staff(self.client)

    async def decide(self, view, approve=True, by="supervisor", note=None):
        return await self.staff.decide(
            view.actions[0].id, Decision(approve=approve, by=by, note=note)
        )

    async def until(self, view, *states):
        """The request, once it has been told that its actions are in these states."""

        async def told():
            now, log = await self.client.view(view.request_id), await self.log(view)
            marks = {mark for reply in log.all(Replied) for mark in reply.told}
            is_told = all(f"{action.id}:{action.news}" in marks for action in log.actions.values())
            is_there = [action.state for action in now.actions] == list(states)
            return is_told and is_there and await self.client.view(view.request_id)

        return await eventually(told)

    async def ledger(self):
        rows = await self.db.fetch("SELECT order_id, to_customer FROM store.ledger ORDER BY at")
        return [(order, str(amount)) for order, amount in rows]

    async def log(self, view):
        return await event_log.of_request(self.db, view.request_id)

    async def history(self, view):
        handle = self.client.temporal.get_workflow_handle(view.workflow_id)
        await handle.result()
        return await handle.fetch_history()

    async def replay(self, view):
        return await worker.replay(await self.history(view), self.client.temporal.data_converter)

    async def signal(self, action, **fields):
        """The `decide` signal that `approvals list` gives for it."""
        queue = await self.staff.with_proofs(await self.staff.queue())
        return next(entry.signal for entry in queue if entry.id == action.id) | fields

    async def activities(self, view):
        """Their names, without the local tries that left the work to a regular activity."""
        return [one.name for one in activities_in(await self.history(view)) if not one.gave_way]


@dataclass
class Servers:
    addresses: Addresses
    cloning: str = ""  # options for CREATE DATABASE

    @classmethod
    async def prepare(cls, addresses):
        servers, settings = cls(addresses, await tune_postgres(addresses.database_url)), Settings()
        template = await servers.new_database("demo", template="template1")
        async with connect(settings, _built_in(settings.pack), template) as client:
            await client.load_demo()
        return servers

    async def new_database(self, name=None, template="demo"):
        name = name or f"test_{uuid.uuid4().hex}"
        await execute(
            self.addresses.database_url,
            f"CREATE DATABASE {name} TEMPLATE {template} {self.cloning}",
        )
        url = self.addresses.database_url.replace("/postgres?", f"/{name}?")
        if template == "demo":
            await execute(url, f"UPDATE deskhand.installation SET id = '{name[-8:]}'")
        return replace(self.addresses, database_url=url)

    @contextlib.asynccontextmanager
    async def shop(
        self, lab=None, model=None, with_worker=True, cached_workflows=500, skills=(), **options
    ):
        if model:
            options = {"model": "scripted", "OPENAI_BASE_URL": model.url, **options}
        if isinstance(skills, Path):
            options, skills = {**options, "skills": skills}, ()
        settings = Settings(**{"policy": PAYING_AT_ONCE, **options})
        registry = registry_for(settings, lab, skills)
        async with contextlib.AsyncExitStack() as stack:
            name = f"test_{uuid.uuid4().hex}"
            addresses = await self.new_database(name)
            stack.push_async_callback(
                execute, self.addresses.database_url, f"DROP DATABASE {name} WITH (FORCE)"
            )
            client = await stack.enter_async_context(connect(settings, registry, addresses))
            if with_worker:
                await stack.enter_async_context(worker.running(client, cached_workflows))
            yield Shop(client, "lab" if lab else "store")


def registry_for(settings, lab, skills):
    """Reading the packs is most of the cost of a shop, so the built-in ones are read once."""
    folders = (settings.skills, settings.pack_path, settings.languages, settings.connectors)
    if lab or skills or any(folders) or platform_for(settings):
        return Registry(settings, [lab.pack] if lab else [], skills)
    return _built_in(settings.pack).with_settings(settings)


@functools.cache
def _built_in(pack):
    return Registry(Settings(pack=pack))


async def execute(url, statement):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()


def refund(order, *skus, id="refund", reason="no longer needed", **more):
    return {
        "id": id,
        "tool": "apply_refund",
        "args": {"order_id": order, "reason": reason, "skus": skus},
        **more,
    }


def states(view):
    return [action.state for action in view.actions]


def steps_of(view):
    return {step.id: step for step in view.steps}


def statuses(view):
    return {step.id: step.status for step in view.steps}
