"""Connecting to Postgres."""

import contextlib
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, TypeAlias
from urllib.parse import urlsplit

import asyncpg
from asyncpg.pool import PoolConnectionProxy
from pydantic_core import from_json, to_json

from deskhand.core.errors import DeskhandError

if TYPE_CHECKING:
    Pool: TypeAlias = asyncpg.Pool[asyncpg.Record]
    Connection: TypeAlias = asyncpg.Connection[asyncpg.Record] | PoolConnectionProxy[asyncpg.Record]
else:  # asyncpg's classes are generic only in their stubs
    Pool = asyncpg.Pool
    Connection = asyncpg.Connection | PoolConnectionProxy
Queryable: TypeAlias = Pool | Connection

# Errors that say nothing about the statement, so that the same one may work in a moment.
OUTAGES = (
    OSError,
    asyncpg.ConnectionDoesNotExistError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.InsufficientResourcesError,
    asyncpg.InternalClientError,
    asyncpg.InterfaceError,
    asyncpg.LockNotAvailableError,
    asyncpg.OperatorInterventionError,
    asyncpg.PostgresConnectionError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.TransactionRollbackError,
    asyncpg.TransactionTimeoutError,
)

# Postgres has `transaction_timeout` from version 17.
_TIMEOUTS = """
    SELECT set_config(name, $1, true)
    FROM unnest('{lock_timeout, idle_in_transaction_session_timeout, transaction_timeout}'::text[]) name
    WHERE current_setting(name, true) IS NOT NULL
"""


def is_outage(error: BaseException) -> bool:
    """Not a bad parameter, which is an InterfaceError too, nor a file that a tool cannot open."""
    is_of_a_file = isinstance(error, OSError) and error.filename is not None
    return isinstance(error, OUTAGES) and not (isinstance(error, ValueError) or is_of_a_file)


async def open_pool(
    url: str, *, size: int, statement_cache: int, remedy: str | None = None
) -> Pool:
    try:
        return await asyncpg.create_pool(
            url,
            init_size=1,
            min_size=0,  # a floor would be refilled in the background, with a traceback for each try
            max_size=size,
            timeout=10,
            statement_cache_size=statement_cache,
            init=_use_json,
            reset=_keep_session,
        )
    except (OSError, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        cause = "the URL is malformed" if isinstance(error, ValueError) else error or "timed out"
        remedy = remedy or "Check DATABASE_URL, or unset it to use the embedded server."
        raise DeskhandError(
            f"Cannot reach Postgres at {without_password(url)}: {cause}. {remedy}"
        ) from None


@contextlib.asynccontextmanager
async def short_transaction(pool: Pool, seconds: float = 30) -> AsyncIterator[Connection]:
    """One whose locks do not outlast this time, even if this process hangs or is cut off.

    asyncpg's `executemany` hangs if it is cancelled between two batches, so avoid it in one.
    """
    async with pool.acquire() as db, db.transaction():
        await db.execute(_TIMEOUTS, f"{seconds:.3f}s")
        yield db


def without_password(url: str) -> str:
    try:
        parts = urlsplit("//" + url.rpartition("@")[2] if "@" in url else url)
    except ValueError:
        return "DATABASE_URL"
    return parts.netloc + parts.path if "=" not in parts.path else "DATABASE_URL"


async def _use_json(connection: Connection) -> None:
    await connection.set_type_codec(
        "jsonb", schema="pg_catalog", encoder=lambda v: to_json(v).decode(), decoder=from_json
    )


async def _keep_session(connection: Connection) -> None:
    """Pooled connections hold no session state, so releasing one needs no round trip."""
