"""`trace` and `replay`."""

import re
import sys
from typing import Annotated

import typer
from temporalio.service import RPCError, RPCStatusCode

from deskhand.cli import display
from deskhand.cli.commands.asking import as_object
from deskhand.cli.options import AsJson
from deskhand.cli.session import Session, open_session
from deskhand.core.errors import DeskhandError
from deskhand.runtime.client import Client

commands = typer.Typer()


@commands.command()
def trace(ctx: typer.Context, request_id: str, as_json: AsJson = False) -> None:
    """Show a request as it stands now, with a timeline of its steps."""
    here = open_session(ctx, as_json)
    here.run(lambda client: _trace(here, client, request_id))


@commands.command()
def replay(
    ctx: typer.Context,
    request_id: Annotated[
        str | None, typer.Argument(help="All that are kept, if left out.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Replay histories against this code; exit 1 on a mismatch."""
    here = open_session(ctx, as_json)
    here.run(lambda client: _replay(here, client, request_id), upgrade=False)


def cause_of(mismatch: Exception) -> str:
    """Temporal's core wraps its one sentence in a dump of the structure that held it."""
    quoted = re.search(r'message: "((?:[^"\\]|\\.)+)"', str(mismatch))
    sentence = quoted[1].replace('\\"', '"') if quoted else str(mismatch)
    return re.sub(
        r"(\w+) machine does not handle this event: HistoryEvent\(id: (\d+), (\w+)\)",
        r"event \2 of the history is \3, where this code asks for: \1",
        sentence,
    )


async def _trace(here: Session, client: Client, request_id: str) -> None:
    view = await client.view(request_id)
    display.print_trace(here.console, view, client.link_to(view.workflow_id))
    here.emit(as_object(view, client))


async def _replay(here: Session, client: Client, request_id: str | None) -> None:
    if request_id is None:
        runs = client.temporal.list_workflows(f"TaskQueue = '{client.installation.task_queue}'")
        workflow_ids = [run.id async for run in runs]
    else:
        view = await client.view(request_id)
        begun = [
            a.workflow_id for a in view.actions if await client.workflows.describe(a.workflow_id)
        ]
        workflow_ids = [view.workflow_id, *begun]
    mismatches = []
    for workflow_id in workflow_ids:
        try:
            history = await client.temporal.get_workflow_handle(workflow_id).fetch_history()
        except RPCError as error:
            if error.status != RPCStatusCode.NOT_FOUND:
                raise
            raise DeskhandError(
                f"Temporal has no history of {workflow_id}. `deskhand trace` still shows the request."
            ) from None
        if failure := await here.hooks.replay(client, history):
            mismatches.append({"workflow_id": workflow_id, "error": cause_of(failure)})
            here.console.print(f"✗ {workflow_id}: {cause_of(failure)}", style="red")
    here.console.print(f"Replayed: {len(workflow_ids)}. Mismatches: {len(mismatches)}.")
    here.emit({"replayed": len(workflow_ids), "mismatches": mismatches})
    if mismatches:
        print(
            "Error: this code cannot resume those runs. Guard the change with `workflow.patched`.",
            file=sys.stderr,
        )
        sys.exit(1)
