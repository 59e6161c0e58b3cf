"""The commands for erasure and webhooks. As in `app`, imports are late."""

from typing import Annotated

import typer

from deskhand.cli.staff_app import AsJson, Whose

webhooks = typer.Typer(help="Webhooks that are not yet delivered.", no_args_is_help=True)


def erase(
    ctx: typer.Context,
    customer: Whose,
    yes: Annotated[
        bool, typer.Option("--yes", help="Do not ask first, even in a terminal.")
    ] = False,
    wait: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, help="For replies under way, and Temporal.")
    ] = 180,
    as_json: AsJson = False,
) -> None:
    """Erase a customer's conversations, memory and histories for good."""
    from deskhand.cli import housekeeping
    from deskhand.cli.session import session

    if not yes and housekeeping.can_ask():
        typer.confirm(f"Erase customer {customer}? It cannot be undone.", abort=True, err=True)
    with session(ctx.obj, as_json) as here:
        housekeeping.erase_customer(here, customer, wait)


@webhooks.command("list")
def list_webhooks(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Show the webhooks that wait or were given up, oldest first."""
    from deskhand.cli import housekeeping
    from deskhand.cli.session import session

    with session(ctx.obj, as_json) as here:
        housekeeping.show_webhooks(here)


@webhooks.command()
def retry(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Send again, now, every webhook that has failed."""
    from deskhand.cli import housekeeping
    from deskhand.cli.session import session

    with session(ctx.obj, as_json) as here:
        housekeeping.retry_webhooks(here)
