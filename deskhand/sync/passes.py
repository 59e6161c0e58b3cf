"""The steps of a pass over all that a pack's source holds."""

import logging

from deskhand.core.contracts import SyncState
from deskhand.core.errors import DeskhandError
from deskhand.core.text import clean
from deskhand.core.tools import TurnedDown, Unavailable
from deskhand.db import stale, syncs
from deskhand.runtime.worker import Runtime
from deskhand.sdk.sync import Source

logger = logging.getLogger(__name__)

WEBHOOK_PATH = "/hooks/{pack}"
_NO_WEBHOOKS = "Webhooks could not be registered."


async def start_all(runtime: Runtime) -> None:
    for pack in runtime.registry.sources():
        # Webhooks get lost. This comes first, since a pass that is stuck would not begin again.
        await stale.mark_returns(runtime.pool, pack)
        await runtime.workflows.start_sync(pack)


async def begin(runtime: Runtime, pack: str) -> SyncState:
    """It subscribes before it reads, so that no change falls between the two."""
    source, notes = _source_of(runtime, pack), []
    await syncs.advance(runtime.pool, pack, 0, 0, is_finished=False, despite=None)
    if public_url := runtime.settings.public_url:
        try:
            await source.subscribe(public_url.rstrip("/") + WEBHOOK_PATH.format(pack=pack))
        except (Unavailable, TurnedDown) as error:
            notes.append(f"{_NO_WEBHOOKS} {clean(str(error))}")
            logger.warning("%s", notes[0])
    return SyncState(pack=pack, place={}, notes=notes)


async def step(runtime: Runtime, state: SyncState) -> SyncState:
    pack, pool = state.pack, runtime.pool
    source, ctx = _source_of(runtime, pack), runtime.registry.agents[pack].context(pool)
    try:
        batch = await source.sync(ctx, state.place or {})
    except Exception as error:
        await syncs.fail(pool, pack, cause_of(error))
        raise
    is_finished = batch.place is None
    lack = next((note for note in state.notes if note.startswith(_NO_WEBHOOKS)), None)
    await syncs.advance(pool, pack, batch.done, batch.total, is_finished=is_finished, despite=lack)
    for note in batch.notes:
        logger.warning("%s", note)
    notes = [*state.notes, *batch.notes]
    return SyncState(
        pack=pack, place=batch.place, done=batch.done, notes=notes, is_finished=is_finished
    )


def cause_of(error: Exception) -> str:
    """For the operator. The words of an error that nobody foresaw might quote a customer."""
    if isinstance(error, Unavailable | DeskhandError):
        return clean(str(error))
    return f"{type(error).__name__}. See the worker's log."


def _source_of(runtime: Runtime, pack: str) -> Source:
    if source := runtime.registry.sources().get(pack):
        return source
    raise DeskhandError("The worker has no shop in its settings. Run `deskhand up` to restart it.")
