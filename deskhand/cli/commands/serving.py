"""`serve` and `token`, and the links that `demo` ends with."""

import asyncio
import logging
import signal
from datetime import UTC, datetime, timedelta
from typing import Annotated

import typer
from pydantic import TypeAdapter, ValidationError

from deskhand.cli.desk_address import USUAL_PORT, on_record, url_of
from deskhand.cli.options import AsJson
from deskhand.cli.session import open_session
from deskhand.core.errors import InvalidInput
from deskhand.ops.embedded.daemons import LOOPBACK, free_ports
from deskhand.ops.telemetry import observed
from deskhand.runtime.client import Client
from deskhand.settings import Period
from deskhand.web.tokens import Bearer, Tokens

logger = logging.getLogger(__name__)

DEMO_LINKS_LAST = timedelta(hours=12)

commands = typer.Typer()


@commands.command()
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
    here = open_session(ctx)
    # Late, so that `token` and `demo` do not wait for FastAPI.
    from deskhand.web.server import allow_many_connections, listen, refusing, serving

    async def until_signalled(client: Client) -> None:
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        async with serving(client, listener):
            logger.info("Serving at %s", url_of(host, listener.getsockname()[1]))
            await stop.wait()

    allow_many_connections()
    with (
        observed(here.settings, "api"),
        listen(host, free_ports([USUAL_PORT])[0] if port is None else port) as listener,
        on_record(here.settings, host, listener.getsockname()[1], is_chosen=bool(port)),
    ):
        here.run(until_signalled, standby=refusing(listener))


@commands.command()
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
    here = open_session(ctx, as_json)
    if (customer is None) == (staff is None):
        raise InvalidInput("Give either --customer ID or --staff NAME.")
    try:
        period = TypeAdapter[timedelta](Period).validate_python(expires)
    except ValidationError:
        raise InvalidInput("--expires must be like 90s, 15m, 12h or 30d, up to a year.") from None
    until = datetime.now(UTC) + period
    bearer = Bearer("staff" if customer is None else "customer", customer or staff or "", until)
    secret = here.settings.token_secret
    tokens = Tokens(secret.get_secret_value()) if secret else here.run(Tokens.of)
    token = tokens.issue(bearer)
    here.emit({"token": token, "expires_at": bearer.expires_at.replace(microsecond=0)})
    here.console.print(token, soft_wrap=True)


async def invitation(client: Client, customer_id: str) -> str:
    """Each token is in the link's fragment, which a browser sends to no server."""
    tokens, [port] = await Tokens.of(client), free_ports([USUAL_PORT])
    until = datetime.now(UTC) + DEMO_LINKS_LAST
    links = {
        f"Chat, as {customer_id}": ("chat", Bearer("customer", customer_id, until)),
        "The desk, as a supervisor": ("inbox", Bearer("staff", "demo", until)),
    }
    return "\n\n".join(
        [
            f"Run `deskhand serve --port {port}`, then open these. They sign you in for 12 hours.",
            *(
                f"{title}:\nhttp://{LOOPBACK}:{port}/{page}#token={tokens.issue(bearer)}"
                for title, (page, bearer) in links.items()
            ),
        ]
    )
