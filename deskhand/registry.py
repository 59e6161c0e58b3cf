"""Finding the packs and their skills, and joining each pack with its settings."""

import asyncio
import pkgutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from typing import Any

from deskhand.core.contracts import Caller
from deskhand.core.errors import InvalidInput
from deskhand.core.model import Json
from deskhand.core.react import REACT_STEP
from deskhand.core.routing.classifier import Classifier
from deskhand.core.routing.mentions import masked, normalise
from deskhand.core.routing.reading import Reading, read
from deskhand.core.skills import Skill
from deskhand.core.text import Language
from deskhand.core.validation import Toolbox
from deskhand.core.voice import Phrases, Voice
from deskhand.db.connection import Queryable
from deskhand.files import read_yaml
from deskhand.pack import Context, Pack, Tool, WriteTool
from deskhand.settings import Settings
from deskhand.skill_files import load_skills

ENGINE_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Desk:
    """A pack, ready to serve."""

    pack: Pack
    tools: Mapping[str, Tool | WriteTool]
    skills: Mapping[str, Skill]
    phrases: Phrases
    examples: list[Json]
    settings: Settings
    classifier: Classifier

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
        return Voice(self.phrases, language, self.settings.timezone)

    def context(self, db: Queryable, caller: Caller | None = None) -> Context:
        say = self.voice(caller.language if caller else self.settings.language)
        customer_id, staff = (caller.customer_id, caller.staff) if caller else (None, None)
        return Context(db, customer_id, staff, datetime.now(UTC), self.settings, say)

    async def read(self, message: str, db: Queryable | None = None) -> Reading:
        """Route a message with no model. With no database, things are known by their shape."""
        text = normalise(message)
        mentions = await self.pack.recognise(text, db) if self.pack.recognise else []
        # In a thread, because the first message that needs the classifier trains it.
        return await asyncio.to_thread(read, text, mentions, self.skills.values(), self.classifier)

    async def warm(self) -> None:
        """Train the classifier now, so that no customer waits for it."""
        await asyncio.to_thread(self.classifier.warm)


class Registry:
    def __init__(
        self, settings: Settings, packs: Iterable[Pack] = (), skills: Iterable[Skill] = ()
    ) -> None:
        """The built-in packs and skills, the user's skills, and any given here."""
        all_packs = [*built_in_packs(), *packs]
        all_skills = [*load_skills(all_packs, settings.skills, settings.pack), *skills]
        self.desks = {pack.name: _open_desk(pack, all_skills, settings) for pack in all_packs}

    def __getitem__(self, pack: str) -> Desk:
        if pack not in self.desks:
            raise InvalidInput(f"There is no pack {pack!r}. Use one of: {', '.join(self.desks)}.")
        return self.desks[pack]

    @property
    def migrations(self) -> dict[str, Path]:
        return {name: desk.pack.folder / "migrations" for name, desk in self.desks.items()}


def engine_phrases() -> Phrases:
    return _phrases(ENGINE_FOLDER)


def built_in_packs() -> list[Pack]:
    found = pkgutil.iter_modules([str(ENGINE_FOLDER / "packs")])
    return [import_module(f"deskhand.packs.{module.name}").PACK for module in found]


def _open_desk(pack: Pack, skills: Iterable[Skill], settings: Settings) -> Desk:
    if pack.check_settings:
        pack.check_settings(settings)
    writers = {tool.name for tool in pack.tools if tool.writes}
    skills = [
        skill.model_copy(
            update={"writes": skill.recipe.withdraw or not writers.isdisjoint(skill.tools)}
        )
        for skill in skills
        if skill.pack == pack.name
    ]
    return Desk(
        pack=pack,
        tools={tool.name: tool for tool in pack.tools},
        skills={skill.name: skill for skill in skills},
        phrases={**engine_phrases(), **_phrases(pack.folder)},
        examples=optional_yaml(pack.folder / "examples.yaml") or [],
        settings=settings,
        classifier=Classifier(
            skills,
            optional_yaml(pack.folder / "unrouted.yaml"),
            mask=lambda examples: asyncio.run(_masked(pack, examples)),
        ),
    )


async def _masked(pack: Pack, examples: Sequence[str]) -> list[str]:
    return [
        masked(text, await pack.recognise(text, None) if pack.recognise else [], 0, len(text))
        for text in map(normalise, examples)
    ]


def _phrases(folder: Path) -> Phrases:
    return {
        f"{group}.{name}": text
        for path in sorted(folder.glob("wording/*.yaml"))
        for group, phrases in read_yaml(path).items()
        for name, text in phrases.items()
    }


def optional_yaml(path: Path) -> Any:
    return read_yaml(path) if path.exists() else None
