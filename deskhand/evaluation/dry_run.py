"""Keeping an evaluation from reaching out of its scratch database."""

from dataclasses import replace
from typing import NoReturn

from deskhand.core.model import Json
from deskhand.runtime.client import Client
from deskhand.sdk.tools import Sender, Tool, WriteTool


def rehearsing(client: Client) -> Client:
    """It sends no webhook, no mail, no write and nothing to Chatwoot. Backends are still read."""
    return replace(
        client,
        settings=client.settings.model_copy(
            update={"webhook_url": None, "smtp_url": None, "imap_url": None, "chatwoot_url": None}
            | {"drafts": ""}  # it is the agent's own replies that are judged
        ),
        registry=client.registry.with_tools(_disarmed),
    )


def without_sources(client: Client) -> Client:
    """The demo's customers and orders are in its own tables, and a live shop knows none of them."""
    sources = client.registry.sources().values()
    if not sources:
        return client
    return _unset(client, *(name for one in sources for name in getattr(one, "variables", ())))


def with_default_policy(client: Client) -> Client:
    """For cases whose amounts and verdicts were written for the default terms."""
    return _unset(client, "policy")


def _unset(client: Client, *names: str) -> Client:
    settings = client.settings.model_copy(update=dict.fromkeys(names))
    return replace(client, settings=settings, registry=client.registry.loaded_with(settings))


def _disarmed(tool: Tool | WriteTool) -> Tool | WriteTool:
    if isinstance(tool, WriteTool) and tool.sender:
        return replace(tool, sender=Sender(_send_nothing, _send_nothing, takes_key=True))
    if isinstance(tool, WriteTool) and tool.find:  # its own code writes outside our database
        return replace(tool, commit=_refuse, find=None)
    return tool


async def _send_nothing(*_: object) -> Json:
    return {}


async def _refuse(*_: object) -> NoReturn:
    raise RuntimeError("An evaluation makes no write outside its database")
