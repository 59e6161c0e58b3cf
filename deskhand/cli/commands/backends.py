"""`doctor` and `actions`."""

import asyncio
import logging
import sys
import time
from enum import StrEnum
from typing import Annotated

import typer
from pydantic import ValidationError
from rich.table import Table
from rich.text import Text

from deskhand.cli.commands.staffing import OUTCOME_SECONDS
from deskhand.cli.display import printable
from deskhand.cli.options import AsJson, By, Note
from deskhand.cli.session import Session, open_session
from deskhand.core.actions import Finding
from deskhand.core.errors import InvalidInput, explain
from deskhand.core.events.views import ActionView
from deskhand.core.model import Json
from deskhand.core.text import clean_json
from deskhand.db.staff import acting
from deskhand.desk import unknown_outcomes
from deskhand.desk.approvals import Staff
from deskhand.runtime.client import Client

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}

commands = typer.Typer()
actions = typer.Typer(help="Writes that may or may not have been made.", no_args_is_help=True)
commands.add_typer(actions, name="actions")


class Outcome(StrEnum):
    done = "done"
    failed = "failed"


@commands.command()
def doctor(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Check the services, the model and the connectors, and say what to fix."""
    here = open_session(ctx, as_json)
    report = examined(here)
    here.emit(report)
    if not report["ok"]:
        sys.exit(1)


def examined(here: Session) -> Json:
    """Prints what `doctor` finds, and returns it."""
    from deskhand.ops.doctor import examine  # slow to import, for the model's library

    logging.getLogger("deskhand.connectors").setLevel(logging.WARNING)  # servers' own chatter
    checks = asyncio.run(examine(here.settings, here.services))
    failed = sum(check.status == "failed" for check in checks)
    table = Table.grid(padding=(0, 2))
    for style in (None, "bold", None):
        table.add_column(style=style, overflow="fold")
    for check in checks:
        status = Text(check.status, _COLOURS[check.status])
        table.add_row(status, printable(check.name), printable(check.detail))
    here.console.print(table)
    counts = {"To fix": failed, "Warnings": sum(check.status == "warning" for check in checks)}
    summary = ". ".join(f"{name}: {count}" for name, count in counts.items() if count)
    here.console.print(f"\n{summary or 'Nothing to fix'}.")
    return {"ok": not failed, "checks": [clean_json(vars(check)) for check in checks]}


@actions.command()
def unknown(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Show the writes that somebody must look up in their backend, oldest first."""
    here = open_session(ctx, as_json)
    waiting = here.run(unknown_outcomes.in_doubt)
    here.emit(waiting)
    for action in waiting:
        since = action.since.astimezone(here.settings.timezone)
        here.console.print(f"{action.id}  {action.tool}, since {since:%F %T %Z}", style="bold")
        lines = [
            f"For {action.customer_id or 'staff'}: {action.summary}",
            f"Cause: {action.reason}",
            f"Conversation: {action.conversation_id}",
        ]
        here.console.print("".join(f"  {printable(line)}\n" for line in lines))
    here.console.print(
        "Look each one up in its backend. If only a part was made, such as a cancellation's "
        "refund, finish the rest there.\nThen: deskhand actions settle ID done|failed --by NAME"
        if waiting
        else "No write is in doubt."
    )


@actions.command()
def settle(
    ctx: typer.Context,
    action_id: str,
    outcome: Annotated[Outcome, typer.Argument(help="done if the backend made it; else failed.")],
    by: By,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Record what you found in the backend. The customer is told the outcome."""
    here = open_session(ctx, as_json)
    _settle(here, action_id, was_made=outcome == Outcome.done, by=by, note=note)


def _settle(here: Session, action_id: str, **fields: object) -> None:
    try:
        finding = Finding(**clean_json(fields))
    except ValidationError as error:
        raise InvalidInput("--" + "; --".join(explain(error))) from None

    async def record(client: Client) -> ActionView:
        await acting(client.pool, finding.by, "decide")
        action = await unknown_outcomes.settle(client, action_id, finding)
        staff, deadline = Staff(client), time.monotonic() + OUTCOME_SECONDS
        while time.monotonic() < deadline:
            if await staff.is_told(action.id):
                break
            await asyncio.sleep(0.05)
        return await staff.action(action.id)

    action = here.run(record)
    here.emit(action)
    outcome = "done" if finding.was_made else "failed"
    if not finding.was_made and action.state != "failed":
        outcome = f"not made, so it has carried on, and is now {action.state}"
    elif finding.was_made and action.state == "unknown":
        outcome = "made, but not finished yet (see `deskhand actions unknown`)"
    here.console.print(printable(f"Recorded as {outcome}: {action.summary}."))
    here.console.print(
        printable(
            "The conversation stays with staff until you run: "
            f"deskhand handoffs give-back {action.conversation_id} --by NAME"
        ),
        soft_wrap=True,
    )
