"""`demo`: each pack's tour, sent through the same door as any customer's message."""

from deskhand.cli import display
from deskhand.cli.asking import as_object, watch
from deskhand.cli.session import Session
from deskhand.client import Client
from deskhand.core.errors import DeskhandError
from deskhand.core.model import Written
from deskhand.core.views import RequestView
from deskhand.registry import optional_yaml

WAIT_SECONDS = 900


class Stop(Written, frozen=True):
    title: str
    customer: str | None = None
    message: str


def take(here: Session) -> None:
    here.run(lambda client: _tour(here, client), "up_to_date")


async def _tour(here: Session, client: Client) -> None:
    await client.load_demo()
    views = [
        await _visit(here, client, name, Stop(**stop))
        for name, desk in client.registry.desks.items()
        for stop in optional_yaml(desk.pack.folder / "demo" / "tour.yaml") or ()
    ]
    here.emit([as_object(view, client) for view in views])
    here.console.rule("Over to you")
    here.console.print(
        'Ask your own:   deskhand ask "..." --customer ID\n'
        f"See a timeline: deskhand trace {views[0].request_id}\n"
        "Stop it all:    deskhand down"
    )


async def _visit(here: Session, client: Client, pack: str, stop: Stop) -> RequestView:
    here.console.rule(stop.title)
    here.console.print(f"{stop.customer or 'guest'}> {stop.message}\n", style="bold")
    request_id = await client.submit(here.compose(stop.message, pack, customer_id=stop.customer))
    view = await watch(here, client, request_id, WAIT_SECONDS)
    if view.status == "failed":
        raise DeskhandError(f"The demo failed: {view.error}")
    display.print_reply(here.console, view, client.link_to(view.workflow_id))
    here.console.print()
    return view
