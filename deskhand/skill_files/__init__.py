"""Loading skills. The built-in folder and a user's go through the same reading and checks."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from deskhand.core.errors import InvalidInput
from deskhand.core.skills import Skill
from deskhand.pack import Pack
from deskhand.skill_files.checking import check
from deskhand.skill_files.finding import find
from deskhand.skill_files.reading import read
from deskhand.skill_files.source import Mistake

BUILT_IN_FOLDER = Path(str(resources.files("skills")))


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


def load_skills(packs: Iterable[Pack], folder: Path | None, default_pack: str) -> list[Skill]:
    """Raises `InvalidInput`, listing every mistake."""
    found = survey(packs, folder, default_pack)
    if found.mistakes:
        raise InvalidInput(found.complaint)
    return [one.skill for one in found.loaded]


def survey(packs: Iterable[Pack], folder: Path | None, default_pack: str) -> Survey:
    """The built-in skills, then those in a user's `folder`, which replace any of the same name."""
    by_name = {pack.name: pack for pack in packs}
    loaded: dict[str, Loaded] = {}
    mistakes: list[Mistake] = []
    for place in dict.fromkeys(filter(None, (BUILT_IN_FOLDER, folder))):
        found, strays = find(place)
        mistakes += strays
        taken: dict[str, Path] = {}
        for files in found:
            draft = read(files, default_pack)
            check(draft, by_name)
            name = draft.skill.name
            if name and taken.setdefault(name, files.main) != files.main:
                draft.header.report(("name",), f"{taken[name]} has the same name; rename one")
            mistakes += draft.mistakes
            if not draft.mistakes:
                is_built_in = place == BUILT_IN_FOLDER
                loaded[name] = Loaded(draft.skill, files.main, is_built_in, name in loaded)
    return Survey(list(loaded.values()), mistakes)
