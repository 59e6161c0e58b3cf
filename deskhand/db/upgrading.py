"""Taking a database over from the release 63d945a, once the last of its processes has gone.

They cannot work beside this code: they share its task queue, but cannot read sealed histories.
"""

import asyncio
import contextlib
import logging
import time
from collections.abc import Mapping
from pathlib import Path

from deskhand.core.contracts import Installation
from deskhand.core.errors import DeskhandError
from deskhand.db.connection import Pool
from deskhand.db.migrate import LOCK, migrate

logger = logging.getLogger(__name__)

Standby = contextlib.AbstractAsyncContextManager[object]

WAITING = "Waiting for the earlier release to stop"
LOOK_SECONDS = 0.1
QUIET_LOOKS = 5  # a busy process may be caught between two statements that name no table
PATIENCE_SECONDS = 5

# That release's processes do not announce themselves. But a worker reads the database every second,
# and an API every two once it has been called. Others that are waiting here, or migrating, do not
# count. There is no row if the database is new, or has been taken over.
_ITS_CONNECTIONS = r"""
    SELECT ARRAY(
        SELECT pid FROM pg_stat_activity
        WHERE datname = current_database() AND backend_type = 'client backend'
          AND (state <> 'idle' OR state_change > now() - interval '4 seconds')
          AND query ~ '\mdeskhand\.' AND query !~ 'pg_stat_activity'
          AND pid NOT IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND objid = $1)
        ORDER BY pid
    )
    WHERE to_regclass('deskhand.events') IS NOT NULL AND to_regclass('deskhand.history_key') IS NULL
"""


async def prepare(pool: Pool, packs: Mapping[str, Path], standby: Standby | None) -> Installation:
    """Migrate, but never under the earlier release.

    A process with a `standby` waits in it for as long as that takes. Any other soon gives up.
    """
    if not await is_to_be_taken_over(pool):
        return await migrate(pool, packs)
    async with standby or contextlib.nullcontext():
        await _until_it_has_gone(pool, is_patient=standby is not None)
        logger.info("Migrating the database")
        return await migrate(pool, packs)


async def is_to_be_taken_over(pool: Pool) -> bool:
    return await pool.fetchval(_ITS_CONNECTIONS, LOCK) is not None


async def _until_it_has_gone(pool: Pool, *, is_patient: bool) -> None:
    deadline, quiet_looks, has_told = time.monotonic() + PATIENCE_SECONDS, 0, False
    while quiet_looks < QUIET_LOOKS:
        pids = await pool.fetchval(_ITS_CONNECTIONS, LOCK)
        quiet_looks = 0 if pids else quiet_looks + 1
        if pids and not has_told:
            logger.info("%s. In pg_stat_activity it has the pids %s", WAITING, pids)
            has_told = True
        if pids and not is_patient and time.monotonic() > deadline:
            raise DeskhandError(
                "An earlier release of Deskhand is still using the database, so it was not "
                "migrated. Stop that release's `serve` and `worker`, and run `deskhand up`."
            )
        await asyncio.sleep(LOOK_SECONDS)
