"""Finding an installation's packs, and making an agent of each."""

import pkgutil
from collections.abc import Iterable, Set
from importlib import import_module
from pathlib import Path

from deskhand.connectors import Connectors, stamp_of_connectors
from deskhand.core.errors import InvalidInput
from deskhand.core.language.voice import Phrases
from deskhand.core.plans.skills import Recipe, Skill
from deskhand.packs.loading import translations
from deskhand.packs.loading.agent import Agent
from deskhand.packs.loading.files import ENGINE_FOLDER, optional_yaml
from deskhand.packs.loading.plugins import joined, outside_packs, stamp_of_packs
from deskhand.packs.loading.skills import Survey, survey
from deskhand.packs.loading.wording import engine_phrases, phrases_in
from deskhand.sdk.pack import Pack
from deskhand.settings import Settings, revealed, variable_for


class PackLoader:
    """The packs as this installation has them: built in, added from outside, and connected."""

    def __init__(self, settings: Settings, given: Iterable[Pack] = ()) -> None:
        self._settings = settings
        self._outside = outside_packs(settings.pack_path)
        self.parts = [*built_in_packs(), *given, *self._outside]
        self.connectors = Connectors(settings.connectors, settings.pack, joined(self.parts))
        self.packs = self.connectors.packs
        self.translations = translations.read_translations(settings.languages)

    def survey(self, folder: Path | None, *, strict: bool = False) -> Survey:
        own = {part.folder / "skills": part.extends or part.name for part in self._outside}
        present = {place: pack for place, pack in own.items() if place.is_dir()}
        return survey(self.packs, folder, self._settings.pack, present, strict=strict)

    def open_agent(self, pack: Pack, skills: Iterable[Skill]) -> Agent:
        parts = [pack, *(part for part in self.parts if part.extends == pack.name)]
        for part in parts:
            if part.settings:
                self._settings.of(part.settings)  # so that a mistake stops the command at once
            if part.check_settings:
                part.check_settings(self._settings)
        live = self.connectors.records[pack.name]
        adapt = pack.live.adapt or (lambda tool, *_: tool)
        fitted = [fit for tool in pack.tools if (fit := adapt(tool, live, self._settings))]
        tools = {tool.name: tool for tool in fitted if not tool.desk_only}
        lost = {tool.name for tool in pack.tools} - tools.keys()
        writers = {tool.name for tool in tools.values() if tool.writes}
        own = [_fitted(skill, writers, lost) for skill in skills if skill.pack == pack.name]
        phrases: Phrases = {
            **engine_phrases(),
            **self.connectors.phrases,
            **translations.phrases_of(own),
        }
        for part in parts:
            phrases = translations.with_shipped({**phrases, **phrases_in(part.folder)}, part.folder)
        phrases = translations.translated(phrases, self.translations, pack.name)
        own = [translations.in_all_languages(skill, phrases) for skill in own]
        return Agent(
            pack=pack,
            tools=tools,
            skills={skill.name: skill for skill in own},
            phrases=phrases,
            settings=self._settings,
            unrouted=optional_yaml(pack.folder / "unrouted.yaml") or {},
            live=live,
            desk_tools={tool.name: tool for tool in fitted if tool.desk_only},
        )


def stamp_of_additions(settings: Settings) -> dict[str, object]:
    """Changes with an outside pack, a pack's settings, a language file or the connectors."""
    return {
        **_settings_of_packs(settings),
        "your packs": stamp_of_packs(settings.pack_path),
        "your languages": translations.stamp_of_translations(settings.languages),
        "your connectors": stamp_of_connectors(settings.connectors),
    }


def _settings_of_packs(settings: Settings) -> dict[str, object]:
    try:
        parts = [*built_in_packs(), *outside_packs(settings.pack_path)]
        return {
            variable_for(name, part.settings): value
            for part in parts
            if part.settings
            for name, value in revealed(settings.of(part.settings)).items()
        }
    except InvalidInput as mistake:  # which must not keep `status` or the watchdog from their work
        return {"a mistake": str(mistake)}


def built_in_packs() -> list[Pack]:
    found = pkgutil.iter_modules([str(ENGINE_FOLDER / "packs")])
    names = (module.name for module in found if module.name != "loading")
    return [import_module(f"deskhand.packs.{name}").PACK for name in names]


def _fitted(skill: Skill, writers: Set[str], lost: Set[str]) -> Skill:
    """A skill whose tool cannot work with this shop's live backends goes to a person."""
    writes = skill.recipe.withdraw or not writers.isdisjoint(skill.tools)
    if any(step.tool in lost for step in skill.recipe.steps):
        routing = skill.recipe.model_dump(include={"examples", "rules", "unless", "priority"})
        slots = {n: s.model_copy(update={"ask": None}) for n, s in skill.recipe.slots.items()}
        recipe = Recipe(**routing, slots=slots, hand_over=True)
        return skill.model_copy(update={"recipe": recipe, "tools": [], "writes": True})
    return skill.model_copy(update={"writes": writes})
