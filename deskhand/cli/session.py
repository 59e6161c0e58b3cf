"""What every command shares: settings, services, output and exit codes."""

import asyncio
import contextlib
import io
import logging
import sys
from collections.abc import Awaitable, Callable, Iterator
from functools import cached_property
from typing import Any, TypeVar

import asyncpg
import typer
from pydantic_core import to_json
from rich.console import Console
from temporalio.service import RPCError

from deskhand.cli.hooks import Hooks
from deskhand.core.errors import DeskhandError, InvalidInput
from deskhand.core.events import Received
from deskhand.core.plans.plan import Plan
from deskhand.core.text import clean
from deskhand.db.connection import is_outage, open_pool
from deskhand.db.migrate import migrate
from deskhand.db.upgrading import Standby, is_to_be_taken_over
from deskhand.ops.embedded.services import Services, WorkerWish
from deskhand.ops.telemetry.traces import temporal_plugins
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import Client, compose, connect
from deskhand.settings import load_settings

T = TypeVar("T")


class Session:
    def __init__(self, hooks: Hooks, as_json: bool) -> None:
        self.hooks = hooks
        self.as_json = as_json
        self.settings = load_settings()
        self.services = Services(self.settings, hooks.worker_script, watched=True)
        # With --json this console is silent, so commands need not ask before they print.
        self.console = Console(quiet=as_json, markup=False, highlight=False, emoji=False)

    @cached_property
    def registry(self) -> Registry:
        return Registry(self.settings)

    def compose(self, content: str | Plan, pack: str | None, **details: Any) -> Received:
        """Whoever has the command line can speak as staff, so a pack for staff needs no name."""
        pack = pack or self.settings.pack
        if self.registry[pack].pack.for_staff:
            details |= {"customer_id": None, "staff": details.get("staff") or "staff"}
        return compose(self.registry, content, pack=pack, **details)

    def run(
        self,
        work: Callable[[Client], Awaitable[T]],
        worker: WorkerWish = "as_it_was",
        *,
        upgrade: bool = True,
        standby: Standby | None = None,
    ) -> T:
        """Start the services if need be, and do `work` with a client."""
        registry = self.registry  # a mistake in a skill is reported before anything starts
        if worker == "up_to_date" and self.services.worker.process():
            with self.services.database() as url:
                asyncio.run(self._migrate_beside_the_worker(url))
        addresses = self.services.start(worker)
        if not self.settings.database_url:
            standby = None  # `up` is waiting for this worker, and should say at once what is wrong

        async def connected() -> T:
            async with connect(
                self.settings,
                registry,
                addresses,
                upgrade=upgrade,
                standby=standby,
                plugins=temporal_plugins(),
            ) as client:
                self.settings = client.settings  # which now have the installation's time zone
                return await work(client)

        return asyncio.run(connected())

    async def _migrate_beside_the_worker(self, url: str) -> None:
        """Before it is replaced, so that a migration that fails leaves it running."""
        cache = self.settings.database_statement_cache
        async with await open_pool(url, size=1, statement_cache=cache) as pool:
            if not await is_to_be_taken_over(pool):
                await migrate(pool, self.registry.migrations)

    def emit(self, value: object) -> None:
        """The command's result, if it was asked for as JSON."""
        if self.as_json:
            print_json(value)


def print_json(value: object) -> None:
    sys.stdout.buffer.write(to_json(value) + b"\n")
    sys.stdout.flush()


def open_session(ctx: typer.Context, as_json: bool = False) -> Session:
    """It lasts until the command ends, and turns the command's errors into exit codes."""
    return ctx.with_resource(_session(ctx.obj, as_json))


@contextlib.contextmanager
def _session(hooks: Hooks, as_json: bool) -> Iterator[Session]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that cannot show ✓ or Chinese
    logging.basicConfig(format="%(message)s")
    logging.getLogger("deskhand").setLevel(logging.INFO)
    logging.getLogger("asyncpg").setLevel(logging.ERROR)  # no traceback for each retry
    try:
        yield Session(hooks, as_json)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        raise  # the reader has left, as `head` does; Typer ends quietly
    except Exception as error:
        message = clean(_explain(error))
        print(f"Error: {message}", file=sys.stderr)
        if as_json:
            print_json({"error": message})
        sys.exit(2 if isinstance(error, InvalidInput) else 1)


def _explain(error: Exception) -> str:
    if isinstance(error, DeskhandError):
        return str(error)
    if isinstance(error, RPCError):
        return f"Temporal refused the call: {error.message}. Check `deskhand status`."
    if isinstance(error, OSError) and error.filename:
        return f"Cannot use {error.filename}: {error.strerror}. Check the path."
    if is_outage(error) or isinstance(error, asyncpg.PostgresError):
        return f"Postgres failed: {error}. Check `deskhand status`, and DATABASE_URL if it is set."
    raise error
