"""What staff's searches match, and the names to show beside customers' ids."""

from collections.abc import Iterable

from deskhand.core.errors import InvalidInput
from deskhand.core.text import clean
from deskhand.db import conversations, search
from deskhand.db.conversations import Listed
from deskhand.db.search import Match
from deskhand.runtime.client import Client

MOST_CHARACTERS = 300

_MOST_CUSTOMERS = 20_000
_MOST_PARTS = 6  # of a name


async def match_for(client: Client, text: str) -> Match:
    """Conversations by their id, their customer's id or name, an order or any words."""
    text = searched(text)
    return await search.match(client.pool, text, await _customers(client, text))


async def match_for_customer(client: Client, text: str) -> Match:
    return await search.match(client.pool, "", await _customers(client, searched(text)))


async def _customers(client: Client, text: str) -> list[str]:
    """By id, or by any part of the name that a pack knows them by."""
    found, parts = await search.customers_with_id(client.pool, text), text.split()
    is_one_letter = len(text) == 1 and text.isascii()
    if 0 < len(parts) <= _MOST_PARTS and not is_one_letter:
        for agent in client.registry.agents.values():
            if find := agent.pack.find_customers:
                found += await find(agent.context(client.pool), parts, _MOST_CUSTOMERS)
    return found


async def latest_requests(client: Client, text: str, before: str | None, most: int) -> list[Listed]:
    """An exact id gives only its own requests, and not those that mention it."""
    about: str | Match | None = None
    if searched(text):
        is_an_id = await conversations.is_an_id(client.pool, clean(text))
        about = clean(text) if is_an_id else await match_for(client, text)
    return await conversations.latest_requests(client.pool, about=about, before=before, most=most)


async def names_of(client: Client, customer_ids: Iterable[str | None]) -> dict[str, str]:
    """By id, for those whose name a pack knows."""
    ids, names = set(filter(None, customer_ids)), dict[str, str]()
    for agent in client.registry.agents.values():
        if agent.pack.customer_names and (unnamed := ids - names.keys()):
            names |= await agent.pack.customer_names(agent.context(client.pool), unnamed)
    return names


def searched(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise InvalidInput(f"A search may have at most {MOST_CHARACTERS} characters. Shorten it.")
    return clean(text).strip()
