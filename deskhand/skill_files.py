"""Loading skills: a folder each, with SKILL.md and, where the steps are known, recipe.yaml."""

import re
from pathlib import Path

from pydantic import ValidationError

from deskhand.core.errors import InvalidInput, explain
from deskhand.core.skills import Recipe, Skill
from deskhand.files import parse_yaml, read_text, read_yaml

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)(.*)", re.DOTALL)


def load_skills(folder: Path) -> list[Skill]:
    return [_load_skill(path) for path in sorted(folder.glob("*/SKILL.md"))]


def _load_skill(path: Path) -> Skill:
    found = _FRONT_MATTER.match(read_text(path))
    header = parse_yaml(found[1], path, first_line=2) if found else None
    if not found or not isinstance(header, dict):
        raise InvalidInput(f"{path}:1: it must begin with front matter between two `---` lines.")
    try:
        return Skill(
            name=header.get("name", ""),
            description=header.get("description", ""),
            pack=header.get("metadata", {}).get("pack"),
            instructions=found[2].strip(),
            recipe=_load_recipe(path.with_name("recipe.yaml")),
        )
    except ValidationError as error:
        raise InvalidInput(f"{path}: {'; '.join(explain(error))}") from None


def _load_recipe(path: Path) -> Recipe:
    try:
        return Recipe.model_validate(read_yaml(path)) if path.exists() else Recipe()
    except ValidationError as error:
        raise InvalidInput(f"{path}: {'; '.join(explain(error))}") from None
