"""`work list`, `work report` and `work stop`."""

import asyncio
import getpass
from typing import Annotated

import typer
from pydantic import ValidationError
from rich.table import Table

from deskhand.cli import display
from deskhand.cli.options import AsJson, By, Reads
from deskhand.cli.session import Session, open_session
from deskhand.core.actions import Report
from deskhand.core.errors import InvalidInput, explain
from deskhand.core.events.views import ActionView
from deskhand.core.text import clean_json
from deskhand.desk.approvals import Waiting
from deskhand.desk.work import at_rest, report_work, stop_work, waiting_work
from deskhand.runtime.client import Client, checked_language

# A report stands with no worker at all, so what comes of it is waited for only briefly.
OUTCOME_SECONDS = 8

commands = typer.Typer()
work = typer.Typer(
    help="What is waited for: returns, tasks, claims and repairs.", no_args_is_help=True
)
commands.add_typer(work, name="work")

Target = Annotated[
    str,
    typer.Argument(metavar="ID", help="An action's id, or an order, return or tracking number."),
]


@work.command("list")
def list_work(ctx: typer.Context, language: Reads = None, as_json: AsJson = False) -> None:
    """Show what awaits a report or its turn, oldest first."""
    here = open_session(ctx, as_json)
    reads = checked_language(language)
    waiting = here.run(lambda client: waiting_work(client, reads))
    here.emit(waiting)
    table = Table(box=None)
    for heading in ("Order", "Action", "Waiting for", "Outcomes"):
        table.add_column(heading, no_wrap=heading in ("Order", "Action"))
    for action in waiting:
        outcomes = ", ".join(action.awaits) if action.state == "awaiting_report" else "(queued)"
        table.add_row(*map(display.printable, (action.name, action.id, _what(action), outcomes)))
    here.console.print(table if waiting else "No work is waited for.")


@work.command()
def report(
    ctx: typer.Context,
    target: Target,
    outcome: Annotated[str, typer.Argument(help="One of those that `work list` shows.")],
    by: By,
    note: Annotated[str | None, typer.Option(help="What was found.")] = None,
    item: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="A unit that has come, or a repair to make. Repeat it."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Report how the work went. Exits 1 if no report is awaited."""
    here = open_session(ctx, as_json)
    _report(here, target, outcome=outcome, by=by, note=note, items=item or [])


@work.command()
def stop(
    ctx: typer.Context,
    target: Target,
    by: Annotated[
        str | None, typer.Option(metavar="NAME", help="Your name; by default your login's.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Stop waiting, and release what the order holds."""
    here = open_session(ctx, as_json)

    async def withdraw(client: Client) -> list[ActionView]:
        stopped = await stop_work(client, target, by or getpass.getuser())
        here.console.print(display.printable(f"Stopping {stopped[0].name}."))
        await _show_sequel(here, client, stopped[0])
        return stopped

    here.emit(here.run(withdraw))


def _report(here: Session, target: str, **fields: object) -> None:
    try:
        written = Report(**clean_json(fields))
    except ValidationError as error:
        raise InvalidInput("; ".join(explain(error))) from None

    async def record(client: Client) -> ActionView:
        action = await report_work(client, target, written)
        # What a parcel is worth is worked out after its report, so the summary may be out of date.
        is_parcel = action.receipt and not action.report
        what = (
            f"return {action.return_number}, of order {action.name}"
            if is_parcel
            else action.summary
        )
        here.console.print(display.printable(f"Recorded as {written.outcome}: {what}."))
        return await _show_sequel(here, client, action)

    here.emit(here.run(record))


def _what(action: Waiting) -> str:
    lines = [action.summary]
    if action.waits_for == "claim":
        said = (f"“{message[:200]}”" for message in action.messages)
        lines = [f"Claim by {action.customer_id}: {action.summary}", *said]
    elif action.waits_for == "goods":
        lines = [f"Return {action.return_number}, for {action.summary}"]
        lines += [f"{one.sku} × {one.count}" for one in action.goods]
        lines += [f"Tracking number {action.tracking_no}"] if action.tracking_no else []
    elif action.waits_for == "task":
        lines = [f"To do in the shop's system: {action.summary}"]
        if action.to_customer:
            verb = "Pay back" if action.to_customer > 0 else "Collect"
            way = f" ({action.settled_with})" if action.settled_with else ""
            lines.append(f"{verb} {abs(action.to_customer)} {action.currency}{way}")
    lines += [action.caution] if action.caution else []
    return "\n".join([*lines, *["Overdue"] * action.escalated])


async def _show_sequel(here: Session, client: Client, action: ActionView) -> ActionView:
    """Print the request's next word. Returns the action as it then stands."""
    try:
        view = await asyncio.wait_for(at_rest(client, action.request_id), OUTCOME_SECONDS)
    except TimeoutError:
        here.console.print(f"A worker will go on from there: deskhand trace {action.request_id}")
        return action
    if (await client.log(action.request_id)).has_unsent_news:
        here.console.print("The customer has not been told yet. See `deskhand drafts list`.")
    else:
        display.print_reply(here.console, view, client.link_to(view.workflow_id))
    return next(one for one in view.actions if one.id == action.id)
