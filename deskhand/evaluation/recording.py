"""Turning a conversation that took place into a case."""

from collections.abc import Iterator

import yaml

from deskhand.client import Client
from deskhand.core.actions import Action
from deskhand.core.errors import InvalidInput
from deskhand.core.events import Replied
from deskhand.core.messages import identifier
from deskhand.core.model import Json
from deskhand.core.story import Story
from deskhand.core.views import view_of
from deskhand.db import conversations
from deskhand.db.stories import stories_of


async def record(client: Client, conversation_id: str) -> str:
    """A file of one case, which expects what happened."""
    said = await conversations.said_in(client.pool, identifier(conversation_id, "conversation id"))
    asked = list(dict.fromkeys(entry.request_id for entry in said))
    stories = [
        story
        for story in await stories_of(client.pool, asked)
        if story.received.text and story.all(Replied)
    ]
    if not stories:
        raise InvalidInput(
            f"There is no conversation {conversation_id!r} with an answered message."
        )
    opener, turns = stories[0].received, []
    decided: set[str] = set()
    for story in stories:
        turns.append(_turn(client, story))
        if story.all(Replied)[0].status == "awaiting_approval":
            turns += [_decision(action) for action in _newly_decided(story, decided)]
    case = {"name": conversation_id, "pack": opener.pack, "customer": opener.customer_id}
    written = {"cases": [_filled({**case, "turns": turns})]}
    return yaml.safe_dump(written, allow_unicode=True, sort_keys=False, width=100)


def _turn(client: Client, story: Story) -> Json:
    view, first = view_of(story, client.installation), story.all(Replied)[0]
    tools = client.registry[story.caller.pack].tools
    # Times move from one run to the next, and an action's facts are checked with its status.
    facts = (f for f in first.facts if f.source != "actions" and not f.field.endswith("_at"))
    return _filled(
        {
            "say": story.received.text,
            "confirmed": story.received.yes,
            "context": story.received.context,
            "skills": view.route.skills,
            "tools": {
                s.tool: s.args for s in view.steps if s.tool in tools and s.start_ms is not None
            },
            "facts": {f.field: f.value for f in facts if isinstance(f.value, str | int)},
            "status": first.status,
        }
    )


def _newly_decided(story: Story, seen: set[str]) -> Iterator[Action]:
    for action in story.actions.values():
        if action.decision and action.id not in seen:
            seen.add(action.id)
            yield action


def _decision(action: Action) -> Json:
    is_approved = action.decision and action.decision.approve
    return {
        "decide": "approve" if is_approved else "reject",
        "facts": {"action_state": action.state},
    }


def _filled(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}
