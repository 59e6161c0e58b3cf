"""The agents of an installation, as staff and as customers may see them."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import replace

from deskhand.core.contracts import Caller
from deskhand.core.errors import InvalidInput
from deskhand.core.plans.skills import Skill
from deskhand.packs.loading import translations
from deskhand.packs.loading.agent import Agent
from deskhand.packs.loading.loader import PackLoader
from deskhand.sdk.pack import Pack
from deskhand.sdk.sync import Source
from deskhand.sdk.tools import Tool, WriteTool
from deskhand.settings import Settings
from deskhand.settings.drafts import check_names
from deskhand.settings.shop import read_shop


class Registry:
    """`agents` hold everything. `registry[pack]` is what a customer may see of one."""

    def __init__(
        self, settings: Settings, packs: Iterable[Pack] = (), skills: Iterable[Skill] = ()
    ) -> None:
        """The built-in packs and skills, the user's, and any given here."""
        read_shop(settings)
        self._packs, self._skills = tuple(packs), tuple(skills)
        loader = PackLoader(settings, self._packs)
        all_skills = [*loader.survey(settings.skills).skills(), *self._skills]
        self.connectors = loader.connectors
        self.agents = {pack.name: loader.open_agent(pack, all_skills) for pack in loader.packs}
        phrases = {name: agent.phrases for name, agent in self.agents.items()}
        translations.check_translations(loader.translations, phrases)
        check_names(settings.drafts, {s for agent in self.agents.values() for s in agent.skills})
        self.migrations = {part.name: part.folder / "migrations" for part in loader.parts}
        self._for_customers = {name: _for_customers(agent) for name, agent in self.agents.items()}

    def __getitem__(self, pack: str) -> Agent:
        return self.agent(pack, staff=None)

    def agent(self, pack: str, staff: str | None) -> Agent:
        if pack not in self.agents:
            raise InvalidInput(f"There is no pack {pack!r}. Use one of: {', '.join(self.agents)}.")
        return self.agents[pack] if staff else self._for_customers[pack]

    def agent_for(self, caller: Caller) -> Agent:
        return self.agent(caller.pack, caller.staff)

    def sources(self) -> dict[str, Source]:
        """The outside systems that packs keep in step with, by pack."""
        return {
            name: source
            for name, agent in self.agents.items()
            if agent.pack.source and (source := agent.pack.source(agent.settings))
        }

    def with_tools(self, change: Callable[[Tool | WriteTool], Tool | WriteTool]) -> "Registry":
        return self._with_agents(
            lambda agent: replace(agent, tools={name: change(t) for name, t in agent.tools.items()})
        )

    def with_settings(self, settings: Settings) -> "Registry":
        """For settings that name the same packs and files."""
        return self._with_agents(lambda agent: replace(agent, settings=settings))

    def loaded_with(self, settings: Settings) -> "Registry":
        """A new one, for settings that change what the packs' tools do."""
        return Registry(settings, self._packs, self._skills)

    def _with_agents(self, change: Callable[[Agent], Agent]) -> "Registry":
        def changed(agents: Mapping[str, Agent]) -> dict[str, Agent]:
            return {pack: change(agent) for pack, agent in agents.items()}

        other = copy(self)
        other.agents, other._for_customers = changed(self.agents), changed(self._for_customers)
        return other

    def open_backends(self) -> None:
        """Do now what is slow the first time, so that nobody waits for it."""
        for name in self.connectors.backend_names:
            self.connectors.backend(name)

    async def close(self) -> None:
        await self.connectors.close()


def _for_customers(agent: Agent) -> Agent:
    """Without the tools that are for staff, and without the skills that name one."""
    hidden = {name for name, tool in agent.tools.items() if tool.for_staff}
    if not hidden or agent.pack.for_staff:
        return agent
    skills = {name: skill for name, skill in agent.skills.items() if hidden.isdisjoint(skill.tools)}
    return replace(
        agent,
        tools={name: tool for name, tool in agent.tools.items() if name not in hidden},
        skills=skills,
    )
