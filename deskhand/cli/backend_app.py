"""`doctor`, and the commands for writes to live backends. As in `app`, imports are late."""

from enum import StrEnum
from typing import Annotated

import typer

from deskhand.cli.staff_app import AsJson, By, Note

actions = typer.Typer(help="Writes that may or may not have been made.", no_args_is_help=True)


class Outcome(StrEnum):
    done = "done"
    failed = "failed"


def doctor(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Check the services, the model and the connectors, and say what to fix."""
    from deskhand.cli import backends
    from deskhand.cli.session import session

    with session(ctx.obj, as_json) as here:
        backends.show_checks(here)


@actions.command()
def unknown(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Show the writes that somebody must look up in their backend, oldest first."""
    from deskhand.cli import backends
    from deskhand.cli.session import session

    with session(ctx.obj, as_json) as here:
        backends.show_in_doubt(here)


@actions.command()
def settle(
    ctx: typer.Context,
    action_id: str,
    outcome: Annotated[Outcome, typer.Argument(help="done if the backend made it; else failed.")],
    by: By,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Record what you found in the backend. The customer is told; nothing is sent again."""
    from deskhand.cli import backends
    from deskhand.cli.session import session

    with session(ctx.obj, as_json) as here:
        backends.settle(here, action_id, was_made=outcome == Outcome.done, by=by, note=note)
