"""For `doctor`: whether what has been synced is fresh."""

from datetime import UTC, datetime

from deskhand.core.checks import Check
from deskhand.db import stale, syncs
from deskhand.runtime.client import Client
from deskhand.settings import Settings


async def check_syncs(client: Client) -> list[Check]:
    checks = []
    for pack, source in client.registry.sources().items():
        standing = await syncs.standing(client.pool, pack)
        checks.append(_freshness(f"{source.name} sync", standing, client.settings))
        name = f"{source.name} changes"
        if not client.settings.public_url:
            remedy = "To hear of them at once, set DESKHAND_PUBLIC_URL and run `deskhand sync`."
            checks.append(Check(name, "warning", f"They wait for the next sync. {remedy}"))
        elif standing.failure and not standing.failures:
            checks.append(
                Check(name, "warning", f"They wait for the next sync. {standing.failure}")
            )
        for cause, count in (await stale.failures(client.pool, pack)).items():
            checks.append(Check(name, "warning", f"{count:,} will be tried again: {cause}"))
    return checks


def _freshness(name: str, standing: syncs.Standing, settings: Settings) -> Check:
    if standing.failure and standing.failures:
        return Check(name, "failed", standing.failure)
    if standing.finished_at is None:
        return Check(name, "warning", "None has finished yet. Run `deskhand sync`.")
    when = f"{standing.finished_at.astimezone(settings.timezone):%F %T %Z}"
    if datetime.now(UTC) - standing.finished_at > 3 * settings.sync_every:
        return Check(name, "warning", f"None has finished since {when}. Run `deskhand sync`.")
    return Check(name, "ok", f"finished at {when}")
