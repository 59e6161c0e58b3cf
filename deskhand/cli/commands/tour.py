"""`demo`: each pack's tour, sent through the same door as any customer's message."""

import asyncio
from dataclasses import dataclass

import typer

from deskhand.cli import display
from deskhand.cli.commands.asking import as_object, watch
from deskhand.cli.commands.serving import invitation
from deskhand.cli.options import AsJson
from deskhand.cli.session import Session, open_session
from deskhand.core.actions import Decision, Report
from deskhand.core.errors import DeskhandError
from deskhand.core.events.views import RequestView
from deskhand.core.model import Written
from deskhand.desk.approvals import Staff
from deskhand.desk.work import at_rest, report_work, stop_work
from deskhand.packs.loading.agent import Agent
from deskhand.packs.loading.files import optional_yaml
from deskhand.runtime.client import Client

WAIT_SECONDS = 900

commands = typer.Typer()


class Stop(Written, frozen=True):
    """`{record}` in a message is a record that the pack makes afresh for this stop."""

    title: str
    customer: str | None = None
    message: str
    approved_after: str | None = None  # the customer's yes; then a supervisor approves
    answers: tuple[str, ...] = ()  # to what each reply asks
    reports: tuple[str, ...] = ()  # outcomes of outside work, which only a tour gives by itself
    check: str | None = None


@commands.command()
def demo(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Start everything with the demo shop, and take a short tour."""
    here = open_session(ctx, as_json)
    here.run(lambda client: _tour(here, client), "up_to_date")


async def _tour(here: Session, client: Client) -> None:
    await client.load_demo()
    agents = sorted(
        client.registry.agents.values(), key=lambda d: d.pack.name != here.settings.pack
    )
    visited = [
        await _Visit(here, client, agent, Stop(**stop)).make()
        for agent in agents
        for stop in optional_yaml(agent.pack.folder / "demo" / "tour.yaml") or ()
    ]
    views = [view for view in visited if view]
    here.emit([as_object(view, client) for view in views])
    if customer_id := (await client.log(views[0].request_id)).received.customer_id:
        here.console.rule("In a browser")
        here.console.print(await invitation(client, customer_id) + "\n", soft_wrap=True)
    here.console.rule("Over to you")
    here.console.print(
        'Ask your own:   deskhand ask "..." --customer ID\n'
        f"See a timeline: deskhand trace {views[0].request_id}\n"
        "Stop it all:    deskhand down"
    )


@dataclass(frozen=True)
class _Visit:
    here: Session
    client: Client
    agent: Agent
    stop: Stop

    async def make(self) -> RequestView | None:
        stop, new_record = self.stop, self.agent.pack.new_demo_record
        needs_one = "{record}" in stop.message
        record = (
            await new_record(self.agent.context(self.client.pool))
            if new_record and needs_one
            else ""
        )
        if needs_one and not record:
            return None  # the pack holds real data, which the tour leaves alone
        self.here.console.rule(stop.title)
        view = await self._say(stop.message.replace("{record}", record))
        if stop.approved_after and view.status == "needs_confirmation":
            view = await self._say(stop.approved_after, view.conversation_id)
        for answer in stop.answers:
            asked, view = view, await self._say(answer, view.conversation_id)
        if view.status == "awaiting_approval":
            await self._kill_and_replace_worker()
            view = await self._approve(view)
        if stop.reports:
            view = await self._report(asked if stop.answers else view)
        if stop.check:
            await self._say(stop.check.replace("{record}", record), view.conversation_id)
        return view

    async def _say(self, text: str, conversation_id: str | None = None) -> RequestView:
        message = self.here.compose(text, self.agent.pack.name, customer_id=self.stop.customer)
        speaker = message.customer_id or message.staff or "guest"
        self.here.console.print(f"{speaker}> {text}\n", style="bold")
        request_id = await self.client.submit(message, conversation_id)
        return self._shown(await watch(self.here, self.client, request_id, WAIT_SECONDS))

    async def _kill_and_replace_worker(self) -> None:
        self.here.console.print(
            "Killing the worker with SIGKILL, and starting another…\n", style="yellow"
        )
        await asyncio.to_thread(self.here.services.worker.kill)
        await asyncio.to_thread(self.here.services.start, "up_to_date")

    async def _approve(self, view: RequestView) -> RequestView:
        action_id = view.actions[0].id
        self.here.console.print(
            f"$ deskhand approvals approve {action_id} --by demo\n", style="bold"
        )
        await Staff(self.client).decide(action_id, Decision(approve=True, by="demo"))
        return self._shown(await self._at_rest(view))

    async def _report(self, view: RequestView) -> RequestView:
        """Play the people whom the request waits for. It is stopped rather than left in a queue."""
        for outcome in self.stop.reports:
            before, view = view, await self._at_rest(view)
            if (view.request_id, view.reply) != (before.request_id, before.reply):
                self._shown(view)
            last = view.actions[-1]
            if last.state == "queued":
                self.here.console.print(f"$ deskhand work stop {last.name}\n", style="bold")
                await stop_work(self.client, last.id, "demo")
            if last.state != "awaiting_report":
                break
            command = (
                f"$ deskhand work report {last.return_number or last.name} {outcome} --by demo\n"
            )
            self.here.console.print(command, style="bold")
            await report_work(self.client, last.id, Report(outcome=outcome, by="demo"))
        return self._shown(await self._at_rest(view))

    async def _at_rest(self, view: RequestView) -> RequestView:
        return await asyncio.wait_for(at_rest(self.client, view.request_id), WAIT_SECONDS)

    def _shown(self, view: RequestView) -> RequestView:
        if view.status == "failed":
            raise DeskhandError(f"The demo failed: {view.error}")
        display.print_reply(self.here.console, view, self.client.link_to(view.workflow_id))
        self.here.console.print()
        return view
