"""A skill: when it applies, what it needs to know, and the steps that carry it out."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from deskhand.core.language.mentions import compiled
from deskhand.core.model import Written
from deskhand.core.plans.plan import Step
from deskhand.core.text import Translated


def _compiles(pattern: str) -> str:
    if "\b" in pattern:
        raise ValueError("in double quotes, \\b is a backspace; put the pattern in single quotes")
    try:
        compiled(pattern)
    except re.error as error:
        raise ValueError(
            f"not a regular expression: {error}; a plain ( [ * + or ? needs a \\ before it"
        ) from None
    return pattern


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _is_a_kind(kind: str) -> str:
    if not re.fullmatch("[a-z][a-z0-9_]*", kind):
        raise ValueError(f"{kind!r} is not a kind of mention; write one such as owned_product")
    return kind


Pattern = Annotated[str, AfterValidator(_compiles)]
Patterns = Annotated[list[Pattern], BeforeValidator(_listed)]
Words = Annotated[list[str], BeforeValidator(_listed)]
Kind = Annotated[str, AfterValidator(_is_a_kind)]
Kinds = Annotated[list[Kind], BeforeValidator(_listed)]


class Slot(Written, frozen=True):
    """One argument of a skill. It is required if it has a question to `ask`."""

    description: str
    type: Literal["text", "number", "flag", "list"] = "text"
    mentions: Kinds = Field(default_factory=list)  # the kinds that can fill it, best first
    or_else: Kinds = Field(default_factory=list)  # kinds to use when the message has no other
    cues: Patterns = Field(default_factory=list)  # the words that raise a flag
    quotes: bool = False  # it takes the customer's own words
    unless: str | None = None  # another slot that, if filled, makes this one optional
    each: bool = False  # several mentions run the skill once for each
    ask: Translated | None = None


class YesOrNo(Written, frozen=True):
    """The yes or no that a skill finds out, so that "if not, …" can follow it."""

    field: str
    affirmed_by: Patterns
    denied_by: Patterns


class Recipe(Written, frozen=True):
    examples: Words = Field(default_factory=list)  # what the classifier learns from
    rules: Patterns = Field(default_factory=list)
    unless: Patterns = Field(default_factory=list)
    priority: int = 0
    cautious: bool = False  # a look-up that asks first, as a write does, if words are unexplained
    only_alone: bool = False  # dropped from a message that asks for anything else
    includes: Words = Field(default_factory=list)  # skills that add nothing beside it
    whole_message: bool = False  # its rules and slots take the message uncut
    by_default: bool = False  # with `whole_message`: it gets what no skill fits
    claims: Kind | None = None  # a kind of mention that starts this skill if no other wants it
    recognises: dict[Kind, Pattern] = Field(default_factory=dict)  # kinds of mention of its own
    slots: dict[str, Slot] = Field(default_factory=dict)
    steps: list[Step] = Field(default_factory=list)
    gives: dict[str, str] = Field(default_factory=dict)  # kind of mention → field of the result
    answer: YesOrNo | None = None
    advice: bool = False
    cites: bool = False  # it answers from documents
    say: Translated | None = None
    hand_over: bool = False
    withdraw: bool = False


class Skill(Written, frozen=True):
    name: str
    description: str
    pack: str
    instructions: str = ""
    writes: bool = False
    recipe: Recipe = Field(default_factory=Recipe)
    tools: list[str] = Field(default_factory=list, validate_default=True)  # unlocked in ReAct

    @field_validator("tools")
    @classmethod
    def _with_those_of_its_steps(cls, listed: list[str], info: ValidationInfo) -> list[str]:
        steps = info.data["recipe"].steps if "recipe" in info.data else []
        return list(dict.fromkeys([*listed, *(step.tool for step in steps if step.tool)]))

    @property
    def mode(self) -> Literal["knowledge", "skill", "react"]:
        recipe = self.recipe
        if not (recipe.steps or recipe.say or recipe.hand_over or recipe.withdraw):
            return "react"
        return "knowledge" if recipe.cites else "skill"

    def missing(self, args: dict[str, Any]) -> list[str]:
        """The required slots that these arguments leave empty."""
        slots = self.recipe.slots.items()
        return [
            name
            for name, slot in slots
            if slot.ask and args.get(name) in (None, "", []) and not args.get(slot.unless or "")
        ]
