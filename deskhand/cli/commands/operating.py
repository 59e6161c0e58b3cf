"""`up`, `down`, `status` and `worker`."""

import contextlib
import logging
from typing import Annotated

import typer
from rich.table import Table

from deskhand.cli.options import AsJson
from deskhand.cli.session import Session, open_session
from deskhand.core.errors import InvalidInput, unknown
from deskhand.core.model import Json
from deskhand.ops.telemetry import observed
from deskhand.runtime.client import Client

logger = logging.getLogger(__name__)

_NOT_RUNNING = {
    "stopped": "stopped",
    "starting": "starting",
    "restarting": "died, and is being restarted; see {log}",
    "dead": "died; see {log}, and run `deskhand up`",
}

commands = typer.Typer()


@commands.command()
def up(
    ctx: typer.Context,
    demo: Annotated[bool, typer.Option("--demo", help="Load the demo data.")] = False,
    no_worker: Annotated[bool, typer.Option("--no-worker", help="Start no worker.")] = False,
    as_json: AsJson = False,
) -> None:
    """Start Temporal, Postgres and a worker in the background."""
    here = open_session(ctx, as_json)
    if here.settings.pack not in (packs := here.registry.agents):
        raise InvalidInput(f"DESKHAND_PACK: {unknown('pack', here.settings.pack, packs)}")

    async def prepare(client: Client) -> None:
        if demo:
            await client.load_demo()
        for mistake in await client.mistakes():
            logger.warning("%s", mistake)

    here.run(prepare, "none" if no_worker else "up_to_date")
    _show_status(here)


@commands.command()
def down(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Stop the background services. Their data is kept."""
    here = open_session(ctx, as_json)
    here.services.stop()
    _show_status(here)


@commands.command()
def status(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Describe the background services."""
    here = open_session(ctx, as_json)
    _show_status(here)


@commands.command(hidden=True)
def revive(ctx: typer.Context) -> None:
    """Restart the services that have died. The watchdog runs it."""
    here = open_session(ctx)
    here.services.revive()


@commands.command()
def worker(ctx: typer.Context) -> None:
    """Run a worker in the foreground."""
    here = open_session(ctx)
    with observed(here.settings, "worker"):
        here.run(here.hooks.run_worker, "none", standby=contextlib.nullcontext())


def _show_status(here: Session) -> None:
    state = here.services.describe()
    here.emit(state)
    table = Table.grid(padding=(0, 2))
    table.add_row("Home", state["home"])
    for name in ("temporal", "postgres", "worker", "watchdog"):
        table.add_row(name.capitalize(), _describe(state[name]))
    if ui := state["temporal"].get("ui"):
        table.add_row("Temporal UI", ui)
    here.console.print(table)


def _describe(service: Json) -> str:
    if not service["embedded"]:
        return f"external, at {service['address']}"
    if service["state"] != "running":
        return _NOT_RUNNING[service["state"]].format(log=service["log"])
    if "address" in service:
        return f"running at {service['address']}"
    if "model" not in service:
        return "running"
    model = f"the model {service['model']}" if service["model"] else "no model"
    changes = ", ".join(service["changes"])
    warning = f"; outdated in {changes}: run `deskhand up`" if changes else ""
    return f"running with {model}{warning}"
