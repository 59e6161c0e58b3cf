"""Loading skills. The built-in folder and a user's go through the same reading and checks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from deskhand.core.errors import InvalidInput
from deskhand.core.plans.skills import Skill
from deskhand.importing.yaml_source import Mistake
from deskhand.packs.loading.files import BUILT_IN_SKILLS
from deskhand.packs.loading.skills.checking import check, check_idle_names
from deskhand.packs.loading.skills.finding import find
from deskhand.packs.loading.skills.reading import read
from deskhand.sdk.pack import Pack


@dataclass(frozen=True)
class Loaded:
    skill: Skill
    path: Path
    is_built_in: bool
    replaces_built_in: bool


@dataclass(frozen=True)
class Survey:
    """The skills that are in order, and what is wrong with the rest."""

    loaded: list[Loaded]
    mistakes: list[Mistake]

    @property
    def complaint(self) -> str:
        count = f"{len(self.mistakes)} mistakes" if self.mistakes[1:] else "a mistake"
        return "\n".join([f"The skills have {count}:", *map(str, self.mistakes)])

    def skills(self) -> list[Skill]:
        """Raises `InvalidInput`, listing every mistake."""
        if self.mistakes:
            raise InvalidInput(self.complaint)
        return [one.skill for one in self.loaded]


def survey(
    packs: Iterable[Pack],
    folder: Path | None,
    default_pack: str,
    of_packs: Mapping[Path, str] | None = None,
    *,
    strict: bool = False,
) -> Survey:
    """The built-in skills, then the folders of outside packs, then the user's `folder`.

    A later skill replaces an earlier one of the same pack and name. Only a `strict` survey
    counts the slips that a skill can run with, since those must not stop a desk.
    """
    places = {BUILT_IN_SKILLS: default_pack, **(of_packs or {})}
    if folder:
        places.setdefault(folder, default_pack)
    by_name = {pack.name: pack for pack in packs}
    loaded: dict[tuple[str, str], Loaded] = {}
    mistakes: list[Mistake] = []
    drafts = {}
    for place, usual_pack in places.items():
        found, strays = find(place)
        mistakes += strays
        drafts[place] = [(files, read(files, usual_pack)) for files in found]
    every = [draft.skill for of_place in drafts.values() for _, draft in of_place]
    for place, of_place in drafts.items():
        taken: dict[str, Path] = {}
        for files, draft in of_place:
            check(draft, by_name)
            if strict:
                check_idle_names(draft, {one.name for one in every if one.pack == draft.skill.pack})
            name = draft.skill.name
            if name and taken.setdefault(name, files.main) != files.main:
                draft.header.report(("name",), f"{taken[name]} has the same name; rename one")
            mistakes += draft.mistakes
            if not draft.mistakes:
                key, is_built_in = (draft.skill.pack, name), place == BUILT_IN_SKILLS
                replaces = key in loaded and loaded[key].is_built_in
                loaded[key] = Loaded(draft.skill, files.main, is_built_in, replaces)
    return Survey(list(loaded.values()), mistakes)
