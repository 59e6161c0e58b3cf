"""The commands for the HTTP API. As in `app`, imports are late."""

from typing import Annotated

import typer

from deskhand.cli.staff_app import AsJson


def serve(
    ctx: typer.Context,
    port: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, max=65535, help="By default 8000, or a free one if it is taken."
        ),
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
) -> None:
    """Serve the HTTP API and the pages."""
    from deskhand.cli import serving
    from deskhand.cli.session import session

    with session(ctx.obj, as_json=False) as here:
        serving.serve(here, host, port)


def token(
    ctx: typer.Context,
    customer: Annotated[str | None, typer.Option(metavar="ID", help="For this customer.")] = None,
    staff: Annotated[
        str | None, typer.Option(metavar="NAME", help="For this member of staff.")
    ] = None,
    expires: Annotated[
        str, typer.Option(metavar="PERIOD", help="How long it lasts: 90s, 15m, 12h, 30d.")
    ] = "12h",
    as_json: AsJson = False,
) -> None:
    """Print a bearer token for the HTTP API and the pages."""
    from deskhand.cli import serving
    from deskhand.cli.session import session

    with session(ctx.obj, as_json) as here:
        serving.print_token(here, customer, staff, expires)
