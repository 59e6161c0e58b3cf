"""Wires settings, packs, activities and workflows into a worker: `python worker.py`."""

import asyncio
import contextlib
import functools
import gc
import logging
import sys
from collections.abc import AsyncIterator
from datetime import timedelta

from temporalio.client import WorkflowHistory
from temporalio.converter import DataConverter
from temporalio.runtime import Runtime as CoreRuntime
from temporalio.runtime import TelemetryConfig
from temporalio.service import RPCError
from temporalio.worker import Replayer, UnsandboxedWorkflowRunner, Worker
from temporalio.worker.workflow_sandbox import SandboxedWorkflowRunner, SandboxRestrictions

from activities.action import ActionActivities
from activities.chatwoot import ChatwootActivities
from activities.daily import DailyActivities
from activities.delivery import DeliveryActivities
from activities.model_work import ModelWork
from activities.request import RequestActivities
from activities.sites import SiteActivities
from activities.sync import SyncActivities
from activities.tools import tool_activities
from activities.visitors import VisitorActivities
from deskhand.channels.chatwoot.api import Chatwoot
from deskhand.channels.chatwoot.inbox import Inbox
from deskhand.channels.configured import channels_of
from deskhand.channels.mail.late_replies import keep_mailing
from deskhand.channels.mail.polling import keep_polling
from deskhand.channels.outgoing import Outgoing
from deskhand.channels.webhooks import delivering
from deskhand.conversation.routing.reader import train_classifiers
from deskhand.db import heartbeats
from deskhand.knowledge.indexing import keep_embedded
from deskhand.ops.daily import schedule_jobs
from deskhand.ops.embedded.services import WORKER_READY
from deskhand.ops.embedded.shutdown import stop_on_signal
from deskhand.ops.monitor import keep_watch
from deskhand.ops.site_import import schedule_refresh
from deskhand.ops.sweeper import Sweeper
from deskhand.runtime.client import Client
from deskhand.runtime.temporal import CONVERTER
from deskhand.runtime.worker import Runtime
from deskhand.sync.changes import keeping_in_step
from workflows.action import ActionWorkflow
from workflows.chatwoot import ChatwootWorkflow
from workflows.code import CodeWorkflow
from workflows.daily import DailyWorkflow
from workflows.delivery import DeliveryWorkflow
from workflows.request import RequestWorkflow
from workflows.sites import RefreshSitesWorkflow
from workflows.sync import ScheduledSyncWorkflow, SyncWorkflow

logger = logging.getLogger("deskhand.worker")
logger.setLevel(logging.INFO)  # at any log level, since `up` waits to read that it is ready

WORKFLOWS = [
    RequestWorkflow,
    ActionWorkflow,
    RefreshSitesWorkflow,
    DeliveryWorkflow,
    CodeWorkflow,
    ChatwootWorkflow,
    SyncWorkflow,
    ScheduledSyncWorkflow,
    DailyWorkflow,
]

# Every replay checks the workflows in the sandbox. A worker runs them without it, as they hold no
# state and it would cost a tenth of the worker's time.
SANDBOX = SandboxedWorkflowRunner(SandboxRestrictions.default.with_passthrough_modules("deskhand"))


@contextlib.asynccontextmanager
async def running(client: Client, cached_workflows: int = 250) -> AsyncIterator[Runtime]:
    runtime = Runtime(client)
    if client.settings.model:
        from deskhand.llm.endpoint import endpoints_for  # the openai package is slow to import

        runtime.endpoints = endpoints_for(client.settings)
    client.registry.open_backends()
    await train_classifiers(client.registry)
    gc.freeze()  # what is loaded by now stays, so no collection need pause to look through it
    # Most of a request's objects are gone before any collection, and the rest do not pile up.
    gc.set_threshold(10_000, 2, 2)
    model_work = ModelWork(runtime)
    requests, actions = RequestActivities(runtime, model_work), ActionActivities(runtime)
    sites = SiteActivities(runtime)
    visitors = VisitorActivities(runtime)
    outgoing = Outgoing(client, channels_of(client))
    deliveries = DeliveryActivities(outgoing)
    chatwoot = Chatwoot.of(client.settings)
    inbox = Inbox(client, chatwoot) if chatwoot else None
    syncs = SyncActivities(runtime)
    worker = Worker(
        client.temporal,
        task_queue=client.installation.task_queue,
        workflows=WORKFLOWS,
        activities=[
            requests.plan,
            requests.replan,
            requests.reason,
            requests.summarize,
            actions.await_action,
            actions.review,
            actions.record_decision,
            actions.commit,
            sites.list_sites,
            sites.refresh_site,
            deliveries.send,
            deliveries.give_up,
            visitors.order_status,
            visitors.mail_code,
            *([ChatwootActivities(inbox).read] if inbox else []),
            syncs.start_all,
            syncs.begin,
            syncs.step,
            DailyActivities(client).run,
            *tool_activities(runtime, model_work),
        ],
        workflow_runner=UnsandboxedWorkflowRunner(),
        max_cached_workflows=cached_workflows,
        # These two let another worker take over within seconds when this one dies.
        sticky_queue_schedule_to_start_timeout=timedelta(seconds=1),
        max_heartbeat_throttle_interval=timedelta(seconds=1),
        graceful_shutdown_timeout=timedelta(seconds=client.settings.shutdown_grace),
    )
    chores = [
        Sweeper(runtime).run(),
        outgoing.run(),
        *([inbox.run()] if inbox else []),
        keep_polling(client),
        keep_mailing(client),
        keep_watch(runtime),
        keep_embedded(client.pool, client.settings),
    ]
    packs = [agent.pack for agent in client.registry.agents.values()]
    upkeep = [pack.background(client.pool, client.settings) for pack in packs if pack.background]
    background = [asyncio.ensure_future(chore) for chore in (*chores, *upkeep)]
    try:
        async with delivering(runtime), worker:
            await heartbeats.beat(client.pool)  # so that health is good as soon as it is ready
            yield runtime
    finally:
        for task in background:
            task.cancel()
        await model_work.close()
        for endpoint in runtime.endpoints:
            await endpoint.close()


async def run_until_signalled(client: Client) -> None:
    stop = stop_on_signal(client.settings)
    async with running(client) as runtime, keeping_in_step(runtime):
        try:
            await schedule_refresh(client)  # its setting may have changed
            await schedule_jobs(client)
        except RPCError as error:
            logger.warning("A schedule could not be set: %s", error.message)
        queue, model = client.installation.task_queue, client.settings.model or "none"
        logger.info("%s (task queue: %s, model: %s)", WORKER_READY, queue, model)
        await stop.wait()
    logger.info("The worker has stopped")


async def replay(
    history: WorkflowHistory, converter: DataConverter = CONVERTER
) -> Exception | None:
    """Why this code could not resume that history, if it could not. Sealed ones need their converter."""
    replayer = Replayer(
        workflows=WORKFLOWS, workflow_runner=SANDBOX, data_converter=converter, runtime=_silent()
    )
    return (await replayer.replay_workflow(history, raise_on_replay_failure=False)).replay_failure


@functools.cache
def _silent() -> CoreRuntime:
    """Temporal's core would print each mismatch too, as a raw structure."""
    return CoreRuntime(telemetry=TelemetryConfig(logging=None))


if __name__ == "__main__":
    from starter import main

    main(["worker", *sys.argv[1:]])
