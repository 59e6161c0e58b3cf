"""Outside work, such as a technician's: what is waited for, and reporting how it went."""

import asyncio
from collections.abc import Sequence

from deskhand.client import Client
from deskhand.core.actions import Action, Report, reported, withdrawn
from deskhand.core.errors import InvalidInput
from deskhand.core.messages import identifier
from deskhand.core.text import clean_json
from deskhand.core.views import ActionView, RequestView, view_of
from deskhand.core.voice import headline
from deskhand.db import actions, log, procedures
from deskhand.staff import TooLate, wake

_POLL_SECONDS = 0.1


async def waiting_work(client: Client) -> list[ActionView]:
    """What awaits a report or its turn, oldest first."""
    found = await procedures.waiting(client.pool)
    return [ActionView.of(action, client.installation) for action in found]


async def report_work(client: Client, target: str, report: Report) -> ActionView:
    """The write in Postgres is the report, so it needs no worker. Sending it again is harmless.

    `target` is an action's id, or a name such as an order number if one action of that name awaits
    a report. Raises `InvalidInput` for a wrong target or outcome, and `TooLate` if nothing waits.
    """
    report = Report(**clean_json(report.model_dump()))
    action = await _meant(client, identifier(target, "id"))
    if action.state == "awaiting_report" and report.outcome not in action.verdict.awaits:
        raise InvalidInput(
            f"{report.outcome!r} is not an outcome of {headline(action.verdict.summary)}. "
            f"Use one of: {', '.join(action.verdict.awaits)}."
        )
    action, took = await actions.change(
        client.pool, action.id, lambda action, now: reported(action, report, now)
    )
    if took:
        await wake(client, action)
    elif action.report != report:
        raise TooLate(_what_stands(action))
    return ActionView.of(action, client.installation)


async def stop_work(client: Client, target: str) -> list[ActionView]:
    """Withdraw what waits under this id or name. Its procedure then releases what it holds."""
    stopped = []
    for action in await procedures.waiting(client.pool, identifier(target, "id")):
        action, took = await actions.change(client.pool, action.id, withdrawn)
        if took:
            await wake(client, action)
            stopped.append(ActionView.of(action, client.installation))
    if not stopped:
        raise TooLate(f"Nothing of {target} is waiting. See `deskhand work list`.")
    return stopped


async def at_rest(client: Client, request_id: str) -> RequestView:
    """The request, once it has ended or has said whom it waits for. It needs a worker."""
    while not (story := await log.story_of(client.pool, request_id)).is_at_rest:  # noqa: ASYNC110
        await asyncio.sleep(_POLL_SECONDS)
    return view_of(story, client.installation)


async def _meant(client: Client, target: str) -> Action:
    waiting = await procedures.waiting(client.pool, target)
    awaited = [action for action in waiting if action.state == "awaiting_report"]
    if awaited[1:]:
        raise InvalidInput(f"Several jobs of {target} await a report. {_choices(awaited)}")
    if found := awaited or await procedures.latest(client.pool, target):
        return found[0]
    raise InvalidInput(f"There is no work called {target!r}. See `deskhand work list`.")


def _choices(awaited: Sequence[Action]) -> str:
    named = (f"{action.id} ({headline(action.verdict.summary)})" for action in awaited)
    return f"Name one by its id: {'; '.join(named)}."


def _what_stands(action: Action) -> str:
    what = headline(action.verdict.summary)
    if report := action.report:
        stands = f"{report.by} has already reported {report.outcome!r} on {what}"
    else:
        stands = f"{what} is {action.state.replace('_', ' ')}"
    return f"No report is awaited now: {stands}. See `deskhand work list`."
