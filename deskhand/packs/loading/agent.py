"""A pack joined with its skills, wording and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from deskhand.core.actions import Action
from deskhand.core.contracts import Caller
from deskhand.core.language.voice import Phrases, Voice
from deskhand.core.plans.react import REACT_STEP
from deskhand.core.plans.skills import Skill
from deskhand.core.plans.validation import Toolbox
from deskhand.core.text import Language
from deskhand.core.visitors import is_visitor
from deskhand.db.connection import Queryable
from deskhand.sdk.pack import Pack
from deskhand.sdk.tools import Context, Tool, Write, WriteTool
from deskhand.settings import Settings
from deskhand.settings.shop import shop_for


@dataclass(frozen=True)
class Agent:
    """A pack, ready to serve."""

    pack: Pack
    tools: Mapping[str, Tool | WriteTool]
    skills: Mapping[str, Skill]
    phrases: Phrases
    settings: Settings
    unrouted: Mapping[str, Sequence[str]]  # examples of messages that ask for no skill
    live: Mapping[str, Tool]
    desk_tools: Mapping[str, Tool | WriteTool] = field(default_factory=dict)  # not among `tools`
    # For what is slow to make from the rest. A changed copy starts without it.
    memo: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    def write_tool(self, name: str, *, at_the_desk: bool) -> WriteTool | None:
        tool = self.tools.get(name) or (self.desk_tools.get(name) if at_the_desk else None)
        return tool if isinstance(tool, WriteTool) else None

    @property
    def toolbox(self) -> Toolbox:
        return Toolbox(
            tools={**self.tools, REACT_STEP.name: REACT_STEP},
            skills=self.skills,
            max_steps=max(self.settings.max_steps, self.pack.max_steps),
            timeout=self.settings.step_timeout,
            attempts=self.settings.step_attempts,
            stages=self.pack.procedure,
        )

    def voice(self, language: Language) -> Voice:
        return Voice(self.phrases, language, self.settings.timezone, shop_for(self.settings).name)

    def context(self, db: Queryable, caller: Caller | None = None) -> Context:
        say = self.voice(caller.language if caller else self.settings.language)
        customer_id, staff = (caller.customer_id, caller.staff) if caller else (None, None)
        if is_visitor(customer_id):
            customer_id = None  # to a pack they are a guest, whatever ids its records have
        now = datetime.now(UTC)
        return Context(
            db, customer_id, staff, now, self.settings, say, pack=self.pack.name, live=self.live
        )

    def write_context(self, db: Queryable, action: Action) -> Write:
        """For judging an action again, or committing it."""
        return Write(
            **vars(self.context(db, action.caller)),
            asked_at=action.asked_at,
            key=action.id,
            report=action.report,
            verdict=action.verdict,
            receipt=action.receipt,
            mandate=action.mandate,
        )

    async def mistakes(self, db: Queryable) -> Sequence[str]:
        """In its policy file, given its data."""
        check = self.pack.policy and self.pack.policy.check
        return await check(self.context(db)) if check else []
