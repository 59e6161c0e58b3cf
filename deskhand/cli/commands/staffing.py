"""`approvals`, `handoffs` and `preferences`."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from typing import Annotated

import typer
from babel.dates import format_timedelta
from pydantic import ValidationError
from rich.panel import Panel
from rich.table import Column, Table

from deskhand.cli.display import printable
from deskhand.cli.options import AsJson, By, Note, Reads
from deskhand.cli.session import Session, open_session
from deskhand.core.actions import UNDER_WAY, Decision
from deskhand.core.errors import DeskhandError, InvalidInput, explain
from deskhand.core.events.views import ActionView
from deskhand.core.messages import checked_customer, identifier
from deskhand.core.model import Json
from deskhand.core.text import clean_json
from deskhand.db import preferences
from deskhand.db.staff import acting, is_vouched_for
from deskhand.desk.approvals import Decidable, Staff, Waiting
from deskhand.desk.handovers import Handover, Handovers
from deskhand.runtime.client import Client, checked_language

# A decision stands with no worker at all, so its outcome is waited for only briefly.
OUTCOME_SECONDS = 3

commands = typer.Typer()
approvals = typer.Typer(help="The supervisor's queue.", no_args_is_help=True)
commands.add_typer(approvals, name="approvals")
handoffs = typer.Typer(help="Conversations that were handed to staff.", no_args_is_help=True)
commands.add_typer(handoffs, name="handoffs")
preferences_commands = typer.Typer(
    help="What customers have said of their tastes.", no_args_is_help=True
)
commands.add_typer(preferences_commands, name="preferences")

Whose = Annotated[str, typer.Option(metavar="ID", help="The customer.")]


@approvals.command("list")
def list_approvals(ctx: typer.Context, language: Reads = None, as_json: AsJson = False) -> None:
    """Show what awaits approval, oldest first, with its evidence."""
    here = open_session(ctx, as_json)
    reads = checked_language(language)

    async def read(client: Client) -> list[Decidable]:
        staff = Staff(client, reads)
        return await staff.with_proofs(await staff.queue())

    queue = here.run(read)
    here.emit(queue)
    for entry in queue:
        here.console.print(_card(entry))
        # Outside the card and unwrapped, so that it can be copied whole.
        here.console.print(entry.signal_command + "\n", style="dim", soft_wrap=True)
    here.console.print(f"Awaiting approval: {len(queue)}")
    if queue:
        here.console.print(
            "Decide with `deskhand approvals approve ID --by NAME` or `reject`, or send the signal "
            "under its card in your own name. Temporal's UI takes the same input."
        )


@approvals.command()
def approve(
    ctx: typer.Context,
    action_id: str,
    by: By,
    note: Note = None,
    at_once: Annotated[
        bool, typer.Option("--at-once", help="Let the customer keep the goods.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Approve an action. Exits 1 if it is too late."""
    here = open_session(ctx, as_json)
    _decide(here, action_id, approve=True, by=by, note=note, at_once=at_once)


@approvals.command()
def reject(
    ctx: typer.Context, action_id: str, by: By, note: Note = None, as_json: AsJson = False
) -> None:
    """Reject an action. Exits 1 if it is too late."""
    here = open_session(ctx, as_json)
    _decide(here, action_id, approve=False, by=by, note=note)


@handoffs.command("list")
def list_handoffs(ctx: typer.Context, language: Reads = None, as_json: AsJson = False) -> None:
    """Show the conversations that are with staff, oldest first."""
    here = open_session(ctx, as_json)
    reads = checked_language(language)
    handovers = here.run(lambda client: Handovers(client, reads).oldest())
    here.emit(handovers)
    table = Table(
        Column("Conversation", no_wrap=True),
        "Customer",
        "Waiting",
        "Summary",
        "Last message",
        box=None,
    )
    for one in handovers:
        said = [line.in_full for line in one.transcript if line.speaker == "customer"] or [""]
        waiting = _span(datetime.now(UTC) - (one.since or datetime.now(UTC)))
        who, summary = one.who, one.summary or ""
        table.add_row(*map(printable, (one.conversation_id, who, waiting, summary, said[-1][:200])))
    here.console.print(table if handovers else "No conversation is with staff.")


@handoffs.command()
def show(
    ctx: typer.Context, conversation_id: str, language: Reads = None, as_json: AsJson = False
) -> None:
    """Show any conversation: what was said, the facts so far and its actions."""
    here = open_session(ctx, as_json)
    reads = checked_language(language)
    one = here.run(lambda client: Handovers(client, reads).get(conversation_id))
    here.emit(one)
    holder = "staff" if one.since else "the agent"
    here.console.print(printable(f"{one.who}; with {holder}"), style="bold")
    if one.summary:
        here.console.rule("Summary")
        here.console.print(printable(one.summary))
    sections = {
        "Transcript": [(line.speaker, line.whole_mail or line.in_full) for line in one.transcript],
        "Facts": [
            (f.subject, f"{f.field}: {f.value} ({f.source}, {f.as_of:%F %R %Z})") for f in one.facts
        ],
        "Actions": [(action.id, f"{action.state}: {action.summary}") for action in one.actions],
    }
    for title, rows in sections.items():
        if rows:
            here.console.rule(title)
            here.console.print(_grid(rows))


@handoffs.command()
def take(ctx: typer.Context, conversation_id: str, by: By, as_json: AsJson = False) -> None:
    """Take any conversation from the agent."""
    here = open_session(ctx, as_json)
    _attend(
        here,
        conversation_id,
        by,
        lambda staff: staff.take(conversation_id, by),
        "It is with staff.",
    )


@handoffs.command()
def reply(
    ctx: typer.Context, conversation_id: str, text: str, by: By, as_json: AsJson = False
) -> None:
    """Write to the customer."""
    here = open_session(ctx, as_json)
    _attend(
        here, conversation_id, by, lambda staff: staff.reply(conversation_id, text, by), "Sent."
    )


@handoffs.command()
def give_back(ctx: typer.Context, conversation_id: str, by: By, as_json: AsJson = False) -> None:
    """Let the agent answer again."""
    here = open_session(ctx, as_json)
    _attend(
        here, conversation_id, by, lambda staff: staff.give_back(conversation_id, by), "Given back."
    )


@preferences_commands.command("list")
def list_preferences(ctx: typer.Context, customer: Whose, as_json: AsJson = False) -> None:
    """Show a customer's saved preferences."""
    here = open_session(ctx, as_json)
    kept = here.run(lambda client: preferences.of_customer(client.pool, checked_customer(customer)))
    here.emit(kept)
    rows = [(one.value, f"{one.kind}, stated {one.stated_at:%F}") for one in kept]
    here.console.print(_grid(rows) if rows else "No preferences are saved.")


@preferences_commands.command()
def delete(
    ctx: typer.Context,
    customer: Whose,
    value: Annotated[str | None, typer.Argument(help="One of them; all if left out.")] = None,
    as_json: AsJson = False,
) -> None:
    """Delete a customer's saved preferences."""
    here = open_session(ctx, as_json)
    values = None if value is None else [identifier(value, "preference")]
    count = here.run(
        lambda client: preferences.forget(client.pool, checked_customer(customer), values)
    )
    here.emit({"deleted": count})
    here.console.print(f"Deleted: {count}")


def _decide(here: Session, action_id: str, **fields: object) -> None:
    try:
        decision = Decision(**clean_json(fields))
    except ValidationError as error:
        raise InvalidInput("--" + "; --".join(explain(error))) from None

    async def record(client: Client) -> ActionView:
        staff, deadline = Staff(client), time.monotonic() + OUTCOME_SECONDS
        await acting(client.pool, decision.by, "decide")
        verified = await is_vouched_for(client.pool, decision.by)
        action = await staff.decide(action_id, decision, verified=verified)
        while time.monotonic() < deadline:
            if await staff.is_told(action_id):
                break
            await asyncio.sleep(0.05)
        return await staff.action(action.id)

    action = here.run(record)
    if action.state == "failed":
        raise DeskhandError(
            f"It was approved, but the write failed ({action.reason}). See the worker's log."
        )
    here.emit(action)
    approved = f"Approved: {action.summary}. {_sequel(action)}"
    here.console.print(printable(approved if decision.approve else f"Rejected: {action.summary}."))


def _sequel(action: ActionView) -> str:
    if action.state in UNDER_WAY:
        return "A worker will carry it out."
    if action.state != "awaiting_report":
        return f"It is {action.state}."
    awaited = (
        f"the goods of return {action.return_number}" if action.waits_for == "goods" else "staff"
    )
    return f"It now waits for {awaited}. See `deskhand work list`."


def _attend(
    here: Session,
    conversation_id: str,
    by: str,
    deed: Callable[[Handovers], Awaitable[None]],
    done: str,
) -> None:
    async def do(client: Client) -> Handover:
        await acting(client.pool, by, "serve")
        await deed(Handovers(client))
        return await Handovers(client).get(conversation_id)

    here.emit(here.run(do))
    here.console.print(done)


def _money_or_customer(entry: Waiting) -> tuple[str, str]:
    who = entry.customer_id or "staff"
    if not entry.to_customer:
        return "For", who
    way = "to" if entry.to_customer > 0 else "from"
    return "Amount", f"{abs(entry.to_customer)} {entry.currency or ''} {way} {who}"


def _asked(entry: Waiting) -> str:
    if mandate := entry.mandate:
        marks = {
            "As an exception to the policy": mandate.overrides,
            "With no goods to come back": mandate.waives_goods,
            "They say that the customer agreed to the charge": mandate.customer_agreed,
        }
        who = f"By {mandate.by}, for the customer: {mandate.reason}"
        return "\n".join([who, *(words for words, holds in marks.items() if holds)])
    return "\n".join(entry.messages) or "(a written plan)"


def _card(entry: Waiting) -> Panel:
    verdict = entry.verdict
    urgency = "; ESCALATED" if entry.escalated else "; reminder sent" if entry.reminded else ""
    left = f"; expires in {_span(entry.expires_at - datetime.now(UTC))}" if entry.expires_at else ""
    rule = f"{verdict['rule']} (policy {verdict['policy_version']})"
    rows = [
        ("Action", f"{entry.tool}: {entry.summary}"),
        _money_or_customer(entry),
        ("Asked", _asked(entry)),
        ("Verdict", f"{rule}: {entry.reason}" if entry.reason else rule),
        ("Caution", entry.caution),
        ("Files", ", ".join(file.name for file in entry.attachments)),
        ("Goods", _of_goods(entry)),
        ("Evidence", _evidence(verdict["inputs"])),
        ("Age", f"{_span(timedelta(seconds=entry.age_seconds))}{urgency}{left}"),
        ("Workflow", entry.workflow_id),
    ]
    return Panel(
        _grid([row for row in rows if row[1]]),
        title=entry.id,
        title_align="left",
        border_style="red" if entry.escalated else "dim",
    )


def _evidence(inputs: Json) -> str:
    """The short inputs run together. Then each object, such as one of the goods, has a line."""
    short, lines = {}, []
    for name, value in inputs.items():
        items = value if isinstance(value, list) else [value]
        if any(isinstance(item, dict) for item in items):
            lines += [_plainly({name: item}) for item in items]
        else:
            short[name] = value
    return "\n".join(filter(None, [_plainly(short), *lines]))


def _plainly(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case list():
            return ", ".join(map(_plainly, value))
        case dict():
            fields = {name.replace("_", " "): _plainly(one) for name, one in value.items()}
            return " · ".join(f"{name}: {text}" for name, text in fields.items() if text)
    return str(value)


def _of_goods(entry: Waiting) -> str:
    if receipt := entry.receipt:
        said = f"{receipt.by} reported {receipt.outcome}"
        return f"{said}: {receipt.note}" if receipt.note else said
    return "To come back first. With --at-once, the customer keeps them" if entry.goods else ""


def _grid(rows: list[tuple[str, str]]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold")
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    return table


def _span(length: timedelta) -> str:
    return format_timedelta(length, locale="en", threshold=1.5)
