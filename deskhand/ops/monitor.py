"""A worker's rounds: its own health, the shop's backlog, and what nobody came for."""

import asyncio
import logging
from datetime import timedelta

from deskhand.core.events import metrics
from deskhand.db import attachments, claims, heartbeats, outbox
from deskhand.db.backlog import backlog
from deskhand.runtime.temporal import RPC_TIMEOUT
from deskhand.runtime.worker import Runtime

logger = logging.getLogger(__name__)

ROUND_SECONDS = 5.0
WEBHOOKS_ARE_KEPT = timedelta(days=30)


async def keep_watch(runtime: Runtime) -> None:
    while True:
        try:
            async with asyncio.timeout(2 * RPC_TIMEOUT.total_seconds()):
                await _go_round(runtime)
            metrics.WORKER_UP.set(1)
        except Exception as error:
            metrics.WORKER_UP.set(0)
            logger.warning("Postgres or Temporal does not answer: %s", type(error).__name__)
        await asyncio.sleep(ROUND_SECONDS)


async def _go_round(runtime: Runtime) -> None:
    await outbox.drop_older_than(runtime.pool, WEBHOOKS_ARE_KEPT)
    await attachments.drop_unused(runtime.pool)
    await claims.drop_abandoned(runtime.pool)
    for kind, count, seconds in await backlog(runtime.pool):
        metrics.BACKLOG.labels(kind).set(count)
        metrics.BACKLOG_AGE.labels(kind).set(seconds)
    await runtime.workflows.client.service_client.check_health(timeout=RPC_TIMEOUT)
    await heartbeats.beat(runtime.pool)
