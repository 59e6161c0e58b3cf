"""What is waited for outside: goods, a task, a claim or a repair; and reporting how it went."""

import asyncio
from dataclasses import replace
from functools import partial

import asyncpg

from deskhand.actions.waits import problem_with, reported, stopped, takes_a_report
from deskhand.core.actions import WAIVED, Action, Report
from deskhand.core.errors import Forbidden, InvalidInput, Missing
from deskhand.core.events.views import ActionView, RequestView, view_of
from deskhand.core.language.voice import headline
from deskhand.core.messages import identifier
from deskhand.core.staff import Member, Right
from deskhand.core.text import Language, clean_json
from deskhand.db import actions, event_log, procedures, staff
from deskhand.desk.approvals import Staff, TooLate, Waiting, wake
from deskhand.runtime.client import Client
from deskhand.sdk.tools import Write, WriteTool

_POLL_SECONDS = 0.1


async def waiting_work(
    client: Client, language: Language | None = None, member: Member | None = None
) -> list[Waiting]:
    """What awaits a report or its turn, oldest first."""
    waiting = await procedures.waiting(client.pool)
    own = [one for one in waiting if not member or await is_theirs(client, one, member)]
    return await Staff(client, language).entries(own)


async def is_theirs(client: Client, action: Action, member: Member) -> bool:
    """A technician has only the work that its pack gives them."""
    if member.may("serve"):
        return True
    match _tool_of(client, action):
        case WriteTool(is_for=is_for), write if is_for:
            return await is_for(write, action.verdict, member.name)
    return False


async def report_work(
    client: Client, target: str, report: Report, member: Member | None = None
) -> ActionView:
    """The write in Postgres is the report, so it needs no worker. Sending it again is harmless.

    `target` is an action's id, a return's number or tracking number, or a name such as an order
    number if one action of that name awaits a report. Raises `InvalidInput` for a wrong target or
    outcome, and `TooLate` if nothing waits. With no `member`, the role is that of the report's name.
    """
    report = Report(**clean_json(report.model_dump()))
    action = await _meant(client, identifier(target, "id"))
    report = _as_listed(report, action)
    member = member or await staff.acting(client.pool, report.by, "work")
    member.require(_right_to(report, action))
    if _is_only_its_last_step(action, target) and report != action.report:
        raise TooLate(
            f"Nothing of {target} awaits a report: it has stopped, has ended, or is between "
            "two steps. See `deskhand work list`."
        )
    if not await is_theirs(client, action, member):
        raise Forbidden(
            f"That is not {member.name}'s to report. A technician reports only their own jobs, "
            "and inspects only the work of others."
        )
    if report == action.receipt:  # a repeat, though the action may be at its next wait by now
        return client.action_view(action)
    if takes_a_report(action) and (problem := await _problem_with(client, report, action)):
        raise InvalidInput(f"For {client.action_view(action).summary}: {problem}")
    try:
        action, took = await actions.change(
            client.pool, action.id, lambda action, now: reported(action, report, now)
        )
    except asyncpg.UniqueViolationError:
        raise TooLate(
            f"{action.return_number} has expired, and the customer has asked again. "
            "Report the goods on that request once it is in `deskhand work list`."
        ) from None
    if took:
        await wake(client, action)
    elif report not in (action.report, action.receipt):
        remedy = await _instead(client, action)
        raise TooLate(f"{_what_stands(client.action_view(action))} {remedy}")
    return client.action_view(action)


async def stop_work(client: Client, target: str, by: str | None = None) -> list[ActionView]:
    """Withdraw what waits under this id or name. Its procedure then releases what it holds."""
    ended, stop = [], partial(stopped, by=by and identifier(by, "name"))
    for action in await procedures.waiting(client.pool, identifier(target, "id")):
        action, took = await actions.change(client.pool, action.id, stop)
        if took:
            await wake(client, action)
            ended.append(client.action_view(action))
    if not ended:
        for action in await procedures.latest(client.pool, target):
            if action.state in ("needs_confirmation", "awaiting_approval"):
                raise TooLate(
                    f"{target} waits for a yes or a no to {client.action_view(action).summary}. "
                    "Settle that first, and then stop any work that goes on."
                )
        raise TooLate(f"Nothing of {target} is waiting. See `deskhand work list`.")
    return ended


async def at_rest(client: Client, request_id: str) -> RequestView:
    """The request, once it has ended or has said whom it waits for. It needs a worker."""
    while not (log := await event_log.of_request(client.pool, request_id)).is_at_rest:  # noqa: ASYNC110
        await asyncio.sleep(_POLL_SECONDS)
    return view_of(log, client.installation, client.voice_for(log.caller))


def _as_listed(report: Report, action: Action) -> Report:
    """A SKU may be typed in any letter case, unless that is all that tells two apart."""
    skus = {one.sku for one in action.verdict.goods}

    def listed(item: str) -> str:
        alike = [sku for sku in skus if sku.casefold() == item.casefold()]
        return alike[0] if len(alike) == 1 else item

    return Report(**dict(report) | {"items": [listed(item) for item in report.items]})


def _right_to(report: Report, action: Action) -> Right:
    if action.verdict.waits_for == "work":
        return "work"
    return "decide" if report.outcome == WAIVED else "serve"  # that pays without the goods


async def _problem_with(client: Client, report: Report, action: Action) -> str | None:
    if (problem := problem_with(report, action)) or action.waits_for != "work":
        return problem
    match _tool_of(client, action):
        case WriteTool(check_report=check), write if check:
            problem = await check(write, action.verdict, report)
            return problem and headline(problem)
    return "It takes no items." if report.items else None


def _tool_of(client: Client, action: Action) -> tuple[WriteTool, Write] | None:
    agent = client.registry.agents.get(action.caller.pack)
    tool = agent.tools.get(action.tool) if agent else None
    if not (agent and isinstance(tool, WriteTool)):
        return None
    write = agent.write_context(client.pool, action)
    return tool, replace(write, say=agent.voice(client.settings.language))


async def _meant(client: Client, target: str) -> Action:
    waiting = await procedures.waiting(client.pool, target)
    awaited = [action for action in waiting if action.state == "awaiting_report"]
    if awaited[1:]:
        named = "; ".join(f"{one.id} ({client.action_view(one).summary})" for one in awaited)
        raise InvalidInput(f"Several jobs of {target} await a report. Name one by its id: {named}.")
    if found := awaited or await procedures.latest(client.pool, target):
        return found[0]
    raise Missing(f"There is no work called {target!r}. See `deskhand work list`.")


def _is_only_its_last_step(action: Action, target: str) -> bool:
    """How that step ended, and whose it was, would say nothing of the order that was named."""
    is_told_apart = action.is_open or action.return_number or action.verdict.waits_for == "task"
    return target != action.id and not is_told_apart


def _what_stands(action: ActionView) -> str:
    what = action.summary
    if report := action.report or action.receipt:
        stands = f"{report.by} has already reported {report.outcome!r} on {what}"
    else:
        stands = f"the state of {what} is {action.state}"
    return f"No report is awaited now: {stands}."


async def _instead(client: Client, action: Action) -> str:
    """A parcel may carry the number of a return that has been replaced, withdrawn or paid in part."""
    if not action.return_number:
        return "See `deskhand work list`."
    others = await procedures.waiting(client.pool, action.verdict.name)
    if numbers := [str(one.return_number) for one in others if one.waits_for == "goods"]:
        return f"Goods of that order are awaited under {', '.join(numbers)}."
    return (
        f"If you hold goods that are not paid for, have {action.caller.customer_id} ask to "
        "return them, and report them on that return."
    )
