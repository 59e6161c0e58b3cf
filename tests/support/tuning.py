"""What makes the servers that tests share cheap. No test crashes them or cuts their power."""

import shlex
from urllib.parse import urlsplit

import asyncpg

from deskhand.ops.embedded.programs import find_temporal

_OFF_IN_POSTGRES = ("fsync", "synchronous_commit", "full_page_writes")
_TEMPORAL = (
    # Each shop has a task queue of its own, whose every partition is served for minutes after.
    "matching.numTaskqueueReadPartitions=1",
    "matching.numTaskqueueWritePartitions=1",
    "frontend.WorkerHeartbeatsEnabled=false",
    "system.forceSearchAttributesCacheRefreshOnRead=false",
    "history.visibilityProcessorMaxPollRPS=5",
)


def tuned_temporal(settings, folder):
    """A program to use as DESKHAND_TEMPORAL_BIN."""
    program, script = shlex.quote(str(find_temporal(settings))), folder / "temporal"
    flags = " ".join(f"--dynamic-config-value={value}" for value in _TEMPORAL)
    # With one thread, Go does not spin in search of work on cores that the tests need.
    script.write_text(f'#!/bin/sh\nGOMAXPROCS=1 GOGC=400 exec {program} "$@" {flags}\n')
    script.chmod(0o755)
    return script


async def tune_postgres(url):
    """Returns the options with which it clones a database fastest."""
    db = await asyncpg.connect(url)
    try:
        for setting in _OFF_IN_POSTGRES:
            await db.execute(f"ALTER SYSTEM SET {setting} = off")
        await db.execute("SELECT pg_reload_conf()")
        if db.get_server_version().major < 16:
            return ""
        # The same password, but each connection hashes it once and not 4,096 times.
        await db.execute("SET scram_iterations = 1")
        await db.execute(f"ALTER ROLE deskhand PASSWORD '{urlsplit(url).password}'")
        return "STRATEGY FILE_COPY"
    finally:
        await db.close()
