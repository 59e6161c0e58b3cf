"""Checking an installation. It starts no service, and calls none of a backend's tools."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator

import asyncpg
from temporalio.service import RPCError

from deskhand.channels.chatwoot.doctor import chatwoot_checks
from deskhand.channels.doctor import delivery_checks
from deskhand.channels.mail.doctor import mail_checks
from deskhand.connectors.doctor import examined
from deskhand.conversation.model_check import Unusable, try_out
from deskhand.core.checks import Check
from deskhand.core.errors import DeskhandError, InvalidInput, unknown
from deskhand.core.events.webhook_events import WHY_DISABLED
from deskhand.core.model import Json
from deskhand.db import allowances, dispatches, outbox
from deskhand.db.connection import Queryable, is_outage, open_pool
from deskhand.knowledge.embedder import EmbeddingFailure, embedder_for
from deskhand.knowledge.sites import remembered
from deskhand.llm.endpoint import Endpoint, endpoints_for
from deskhand.llm.failures import ModelFailure
from deskhand.ops.embedded.services import Services
from deskhand.ops.erasure import erasure_checks
from deskhand.packs.loading.agent import Agent
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import Client, connect
from deskhand.runtime.temporal import connect_temporal
from deskhand.settings import Settings, misspelt
from deskhand.sync.doctor import check_syncs

_SERVERS = ("temporal", "postgres")


async def examine(settings: Settings, services: Services) -> list[Check]:
    registry = None
    try:
        registry = Registry(settings)
        packs = (f"{name} ({len(agent.skills)} skills)" for name, agent in registry.agents.items())
        files = [Check("packs", "ok", ", ".join(packs)), *_settings(settings, registry)]
    except InvalidInput as error:
        files = [Check("packs", "failed", str(error))]
    parts = [_services(settings, services, registry), _models(settings, registry)]
    parts += [chatwoot_checks(settings), mail_checks(settings)]
    if registry:
        parts += [examined(registry.connectors, name) for name in registry.connectors.backend_names]
    found = await asyncio.gather(*map(_all, parts))
    return [*files, *(check for part in found for check in part)]


def _settings(settings: Settings, registry: Registry) -> Iterator[Check]:
    """The mistakes that only the loaded packs can show."""
    if settings.pack not in registry.agents:
        yield Check("DESKHAND_PACK", "failed", unknown("pack", settings.pack, registry.agents))
    of_packs = [agent.pack.settings for agent in registry.agents.values() if agent.pack.settings]
    for variable, meant in misspelt(of_packs).items():
        yield Check(variable, "warning", f"It is no setting. Did you mean {meant}?")


async def _all(checks: AsyncIterator[Check]) -> list[Check]:
    return [check async for check in checks]


async def _services(
    settings: Settings, services: Services, registry: Registry | None
) -> AsyncIterator[Check]:
    state = services.describe()
    servers = [await _server(name, state[name], settings, services) for name in _SERVERS]
    for check in servers:
        yield check
    if registry is None or any(check.status == "failed" for check in servers):
        return
    try:
        # A registry of its own, since closing a client closes the backends that are being checked.
        async with connect(settings, Registry(settings), services.addresses) as client:
            await client.workflows.check_namespace()
            is_heard = await client.has_worker()
            in_doubt = len(await dispatches.needing_a_person(client.pool))
            disabled_at = await outbox.disabled_since(client.pool)
            sites = await remembered(client.pool)
            of_writes = await write_checks(client.pool)
            of_channels = await delivery_checks(client.pool)
            of_erasures = await erasure_checks(client.pool)
            of_packs = [*await _packs(client), *await check_syncs(client)]
            visitors = await _visitors(client)
            mistakes = await client.mistakes()
    except RPCError as error:
        yield Check(
            "worker", "failed", f"Temporal says: {error.message}. Check TEMPORAL_NAMESPACE."
        )
    except Exception as error:
        if not (isinstance(error, DeskhandError | asyncpg.PostgresError) or is_outage(error)):
            raise
        yield Check("database", "failed", f"Its tables cannot be prepared: {error}")
    else:
        yield _worker(state["worker"], is_heard)
        yield Check("time zone", "ok", client.settings.timezone.key)
        yield visitors
        for mistake in mistakes:
            yield Check("policy", "warning", mistake)
        if in_doubt:
            remedy = "See `deskhand actions unknown`."
            yield Check("actions", "warning", f"{in_doubt} may or may not have been made. {remedy}")
        for check in of_writes:
            yield check
        if disabled_at:
            yield Check(
                "webhooks", "failed", f"Disabled since {disabled_at:%F %T %Z}. {WHY_DISABLED}"
            )
        for site in sites:
            if site.trouble:
                yield Check(f"help pages {site.url}", "warning", site.trouble)
        for check in (*of_erasures, *of_channels, *of_packs):
            yield check


async def write_checks(db: Queryable) -> list[Check]:
    if not (ids := await dispatches.held_up(db)):
        return []
    found = f"Writes that are overdue: {len(ids)}, beginning with {ids[0]}."
    remedy = "They are made once their backend takes them. The worker's log gives the cause."
    return [Check("writes", "warning", f"{found} {remedy}")]


async def _visitors(client: Client) -> Check:
    settings = client.settings
    if not settings.visitors:
        return Check("visitors", "ok", "get no session over HTTP")
    budget = allowances.of_all_visitors(settings.visitor_tokens_per_day)
    if settings.model and budget.most and await allowances.is_used_up(client.pool, [budget]):
        remedy = "If they are real, raise DESKHAND_VISITOR_TOKENS_PER_DAY."
        return Check("visitors", "warning", f"They have spent the day's model tokens. {remedy}")
    if not settings.smtp_url:
        return Check("visitors", "ok", "cannot be mailed a code without DESKHAND_SMTP_URL")
    return Check("visitors", "ok", "can sign in by a mailed code")


async def _packs(client: Client) -> list[Check]:
    return [
        check
        for agent in client.registry.agents.values()
        if agent.pack.doctor
        for check in await agent.pack.doctor(agent.context(client.pool), list(agent.tools.values()))
    ]


async def _server(name: str, state: Json, settings: Settings, services: Services) -> Check:
    if state["embedded"] and not state["running"]:
        return Check(name, "failed", "It is stopped. Run `deskhand up`.")
    try:
        if name == "temporal":
            await connect_temporal(state["address"], embedded=state["embedded"])
        else:
            given = settings.database_url
            url = given.get_secret_value() if given else services.postgres.url
            await (await open_pool(url, size=1, statement_cache=0)).close()
    except DeskhandError as error:
        return Check(name, "failed", str(error))
    return Check(name, "ok", f"answers at {state['address']}")


def _worker(state: Json, is_heard: bool) -> Check:
    if state.get("outdated"):
        changes = ", ".join(state["changes"])
        return Check("worker", "failed", f"It is outdated in {changes}. Run `deskhand up`.")
    if state["running"] and is_heard:
        return Check("worker", "ok", "runs in the background")
    if state["running"]:
        return Check("worker", "failed", f"It runs, but is not at work. See {state['log']}.")
    if state["state"] != "stopped":
        return Check("worker", "failed", f"It has died. See {state['log']}; run `deskhand up`.")
    if is_heard:
        return Check("worker", "ok", "one is running elsewhere")
    return Check("worker", "failed", "None is running. Run `deskhand up` or `deskhand worker`.")


async def _models(settings: Settings, registry: Registry | None) -> AsyncIterator[Check]:
    if not settings.model:
        yield Check("model", "ok", "none is set, so only skills and rules answer")
    agent = registry[settings.pack] if registry and settings.pack in registry.agents else None
    for endpoint in endpoints_for(settings):
        yield await _model(endpoint, agent)
    if embedder := embedder_for(settings):
        try:
            await embedder.embed(["hello"], settings.model_timeout)
        except EmbeddingFailure as failure:
            remedy = "Check the DESKHAND_EMBEDDING_ settings."
            yield Check("embedding model", "failed", f"{failure}. {remedy}")
        else:
            yield Check("embedding model", "ok", f"{settings.embedding_model} answers")


async def _model(endpoint: Endpoint, agent: Agent | None) -> Check:
    name, variables = "model", "DESKHAND_MODEL…, OPENAI_BASE_URL and OPENAI_API_KEY"
    if endpoint.is_fallback:
        name, variables = "fallback model", "DESKHAND_FALLBACK_…"
    began = time.monotonic()
    try:
        if agent is None:
            return Check(name, "warning", f"{endpoint.model} is tried once the packs are mended.")
        await try_out(endpoint, agent)
    except (ModelFailure, Unusable) as failure:
        return Check(name, "failed", f"{endpoint.model}: {failure} Its settings are {variables}.")
    finally:
        await endpoint.close()
    took = time.monotonic() - began
    return Check(name, "ok", f"{endpoint.model} made a plan and a checked reply in {took:.1f} s")
