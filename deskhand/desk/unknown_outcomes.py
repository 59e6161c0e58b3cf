"""What staff do about a write that a live backend may or may not have made."""

from deskhand.actions.dispatch import found
from deskhand.core.actions import Finding
from deskhand.core.events.views import ActionView
from deskhand.core.messages import identifier
from deskhand.core.text import Language
from deskhand.db import actions, dispatches
from deskhand.desk.approvals import TooLate, wake
from deskhand.runtime.client import Client


async def in_doubt(client: Client, language: Language | None = None) -> list[ActionView]:
    waiting = await dispatches.needing_a_person(client.pool)
    return [client.action_view(action, language) for action in waiting]


async def settle(client: Client, action_id: str, finding: Finding) -> ActionView:
    """The first finding stands. Only a restored write that was not made then goes to the backend."""
    action, took = await actions.change(
        client.pool, identifier(action_id, "action id"), lambda a, now: found(a, finding, now)
    )
    if not took:
        earlier = action.dispatch and action.dispatch.finding
        why = f"{earlier.by} has settled it" if earlier else f"it is {action.state}"
        raise TooLate(
            f"Action {action.id} is not waiting for a person: {why}. "
            "See `deskhand actions unknown`."
        )
    await wake(client, action)
    return client.action_view(action)
