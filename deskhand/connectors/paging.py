"""Reading a list to its end, or knowing that it is cut."""

import time
from dataclasses import replace
from typing import Any, NamedTuple

from deskhand.connectors.backend import Backend, Operation
from deskhand.connectors.config import Pages
from deskhand.connectors.page_signs import Next, Page
from deskhand.connectors.refusals import Refusal
from deskhand.core.model import Json
from deskhand.core.text import digest, size_of
from deskhand.core.tools import Unavailable

MOST_BYTES = 20_000_000


class Answer(NamedTuple):
    body: Any
    is_cut: bool = False


async def read_pages(
    backend: Backend, operation: Operation, arguments: Json, config: Pages, seconds: float
) -> Answer:
    """The first page, with the others' entries added to its list. None is begun after `seconds`."""
    deadline = time.monotonic() + seconds
    first = page = Page(await backend.call(operation.name, arguments), operation, arguments, config)
    body, entries, ahead = page.reply.body, page.entries, page.next()
    seen, size = {digest(entries)}, 0
    for _ in range(config.most - 1):
        if ahead is None or entries is None or size > MOST_BYTES or time.monotonic() > deadline:
            break
        if (turned := await _turn(backend, page, ahead)) is None:
            return Answer(body, is_cut=not ahead.is_a_guess)
        page = replace(turned, before=len(entries), was_linked=bool(ahead.url))
        # A backend that ignores what was asked for gives the same page again.
        if page.entries is None or (page.entries and digest(page.entries) in seen):
            return Answer(body, is_cut=not ahead.is_a_guess)
        ahead = page.next()
        entries += page.entries
        first.lead_on_as(page)
        seen.add(digest(page.entries))
        size += size_of(page.entries)
    return Answer(body, is_cut=ahead is not None)


async def _turn(backend: Backend, page: Page, ahead: Next) -> Page | None:
    name, arguments = page.operation.name, page.arguments
    try:
        if ahead.url:
            reply = await backend.follow(name, arguments, ahead.url)
        elif ahead.arguments:
            arguments = {**arguments, **page.operation.arguments(ahead.arguments)}
            reply = await backend.call(name, arguments)
        else:
            return None
    except Refusal as refusal:
        if ahead.is_a_guess:  # many APIs refuse a page past the last
            return None
        raise Unavailable(f"{backend.name} refused a later page: {refusal}") from None
    return Page(reply, page.operation, arguments, page.config) if reply else None
