"""Holding the connectors' file against what its backends really offer."""

import asyncio
from collections.abc import AsyncIterator, Iterable

from deskhand.connectors import Connectors
from deskhand.connectors.backend import Operation
from deskhand.connectors.link import Link
from deskhand.core.checks import Check
from deskhand.core.tools import NotSent
from deskhand.sdk.tools import Tool, WriteTool

PATIENCE_SECONDS = 30
_MOST_LISTED = 30


async def examined(connectors: Connectors, name: str) -> AsyncIterator[Check]:
    backend, title = connectors.backend(name), f"backend {name}"
    links = {tool: link for tool, link in connectors.links.items() if link.config.backend == name}
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await backend.probe()
            offered = await backend.operations()
    except NotSent as error:
        yield Check(title, "failed", str(error).removeprefix(f"{name}: "))
    except TimeoutError:
        yield Check(title, "failed", f"no answer within {PATIENCE_SECONDS} s; check its settings")
    else:
        used = {offered[link.call].name for link in links.values() if link.call in offered}
        spare = {one.name: one for one in offered.values() if one.name not in used}
        yield Check(title, "ok", f"answers{_also(spare.values())}")
        for tool, link in links.items():
            yield _checked(connectors.tools[tool], link, await _problem(link))
    finally:
        await backend.close()


def _also(spare: Iterable[Operation]) -> str:
    calls = [
        f"{one.name}({', '.join(p if p in one.required else f'{p}?' for p in one.parameters)})"
        for one in spare
    ]
    more = f" and {len(calls) - _MOST_LISTED} more" if calls[_MOST_LISTED:] else ""
    return f"; not in use: {', '.join(calls[:_MOST_LISTED])}{more}" if calls else ""


async def _problem(link: Link) -> str | None:
    try:
        await link.backend.operation(link.call, link.sent)
    except NotSent as error:
        return str(error)
    return None


def _checked(tool: Tool | WriteTool, link: Link, problem: str | None) -> Check:
    name = f"tool {tool.name}"
    audience = "for staff only" if tool.for_staff or tool.desk_only else "for customers"
    if problem:
        return Check(name, "failed", problem)
    config = link.config
    if (
        config.owner
        and not link.backend.config.openapi
        and not (config.not_found_if or config.refused_if)
    ):
        remedy = "Say in `not_found_if` how the server reports a record that does not exist."
        return Check(
            name, "warning", f"a read, {audience}. Any error counts as an outage. {remedy}"
        )
    if not tool.writes:
        return Check(name, "ok", f"a read, {audience}")
    what = f"a write, {audience}{', always with a supervisor' * link.config.supervisor}"
    if link.takes_key:
        return Check(name, "ok", what)
    remedy = "If the backend takes an idempotency key, `send` it $action.key."
    return Check(name, "warning", f"{what}. A lost reply will need a person. {remedy}")
