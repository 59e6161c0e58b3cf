"""`drafts`."""

import shlex
from collections.abc import Awaitable, Callable
from typing import Annotated

import typer
from rich.panel import Panel

from deskhand.cli.display import printable
from deskhand.cli.options import AsJson, By
from deskhand.cli.session import Session, open_session
from deskhand.db.staff import acting
from deskhand.desk.drafts import Drafts, DraftView
from deskhand.runtime.client import Client

commands = typer.Typer()
drafts = typer.Typer(help="Replies that the agent has drafted for staff.", no_args_is_help=True)
commands.add_typer(drafts, name="drafts")


@drafts.command("list")
def list_drafts(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Show the drafts that wait, oldest first."""
    here = open_session(ctx, as_json)
    waiting = here.run(with_questions)
    here.emit([one for one, _ in waiting])
    for one, question in waiting:
        text = "\n\n".join(filter(None, [question, one.text, one.closing]))
        title = printable(f"{one.id} · {one.channel} · {one.conversation_id}")
        here.console.print(Panel(printable(text), title=title, title_align="left"))
    if not waiting:
        here.console.print("No draft is waiting.")


async def with_questions(client: Client) -> list[tuple[DraftView, str]]:
    """Nobody can judge a reply without what it answers."""
    found = []
    for draft in await Drafts(client).waiting():
        log = await client.log(draft.request_id)
        found.append((draft, f"{log.caller.customer_id or 'A guest'} wrote: “{log.text}”"))
    return found


@drafts.command()
def send(
    ctx: typer.Context,
    draft_id: str,
    by: By,
    text: Annotated[str | None, typer.Option(help="Your words, in place of the draft's.")] = None,
    closing: Annotated[bool, typer.Option(help="Send its offers or choices too.")] = True,
    as_json: AsJson = False,
) -> None:
    """Send a draft, as it is or edited."""
    here = open_session(ctx, as_json)
    _decide(here, by, lambda desk: desk.send(draft_id, by, text, with_closing=closing))
    here.console.print("Sent.")


@drafts.command()
def discard(ctx: typer.Context, draft_id: str, by: By, as_json: AsJson = False) -> None:
    """Drop a draft, and take its conversation."""
    here = open_session(ctx, as_json)
    draft = _decide(here, by, lambda desk: desk.discard(draft_id, by))
    reply = f"deskhand handoffs reply {shlex.quote(draft.conversation_id)} TEXT --by NAME"
    here.console.print(printable(f"Discarded. The customer still waits: {reply}"))


def _decide(here: Session, by: str, deed: Callable[[Drafts], Awaitable[DraftView]]) -> DraftView:
    async def do(client: Client) -> DraftView:
        await acting(client.pool, by, "serve")
        return await deed(Drafts(client))

    draft = here.run(do)
    here.emit(draft)
    return draft
